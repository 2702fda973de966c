"""write_dataset(): many different mazes, one to a line, each with prompts and its answer."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import count as count_from
from pathlib import Path
from typing import Unpack

from cpmaze.batch.journal import Journal, Record
from cpmaze.batch.portable import compile_first, portable
from cpmaze.batch.runner import OnProgress, pick_workers, run_in_order
from cpmaze.datasets.dealing import lengths_in, levels_in, sizes_in
from cpmaze.datasets.lines import id_of, line_of
from cpmaze.datasets.pictures import PictureFolder
from cpmaze.datasets.prompt import answer_text
from cpmaze.datasets.recipe import Draw, Recipe, digest
from cpmaze.errors import CpmazeError, check_whole, reading
from cpmaze.files.disk import PathLike, check_output
from cpmaze.files.ledger import guarding_inputs
from cpmaze.files.maze_json import VERSION, maze_from_record
from cpmaze.frontend.building import build
from cpmaze.frontend.inputs import puzzle_options
from cpmaze.generation.methods import check_method
from cpmaze.generation.options.puzzle import (
    BoardLike,
    CommonPuzzleKeywords,
    PuzzleOptions,
)
from cpmaze.generation.options.search import CommonSearchKeywords, SearchOptions
from cpmaze.generation.seeds import pick_seed
from cpmaze.options import takes
from cpmaze.puzzle.colors import ColorsLike
from cpmaze.puzzle.grid import SizeLike
from cpmaze.puzzle.route import Route
from cpmaze.reading.mazes import load_all
from cpmaze.reading.report import OnRead
from cpmaze.routes.maker import sized
from cpmaze.routes.options import CommonRouteKeywords, RouteOptions

MAX_MISSES = 200  # draws in a row that give nothing new
MAX_REFUSALS = 30  # of those, draws that give no maze at all


class DatasetKeywords(CommonPuzzleKeywords, CommonRouteKeywords, CommonSearchKeywords, total=False):
    size: SizeLike | range | None
    colors: ColorsLike | None
    difficulty: str | int | range
    length: int | str | range | None
    pattern: str | None
    board: BoardLike | None


@takes(PuzzleOptions, RouteOptions, SearchOptions)
@guarding_inputs()
def write_dataset(
    path: PathLike,
    count: int,
    *,
    seed: int | None = None,
    exclude: PathLike | Iterable[PathLike] | None = None,
    pictures: PathLike | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    on_read: OnRead | None = None,
    on_progress: OnProgress | None = None,
    **options: Unpack[DatasetKeywords],
) -> int:
    """Fill a JSON Lines file up to `count` mazes, and return how many it then holds.

    That is fewer only if a tiny grid runs out of different mazes. `size`, `length` and `difficulty`
    may be ranges, such as "7-9". No answer of the sets in `exclude` comes again. Line n, from 0,
    has the picture `pictures`/00000n.png. Without `seed`, a file that is resumed keeps its own.
    """
    check_whole("the count", count, 1, 10**9)
    check_output(path, (".jsonl",))
    others = [exclude] if isinstance(exclude, str | os.PathLike) else list(exclude or ())
    taken, jobs = (
        {answer_text(maze) for other in others for maze in load_all(other)},
        pick_workers(jobs, scheduler),
    )
    recipe = _recipe(options, digest(sorted(taken)) if taken else "", pick_seed(seed), on_read)
    folder, first, seen = PictureFolder(pictures, path), 0, set[str]()
    with Journal(Path(path), "cpmaze", VERSION) as journal:
        for record in journal.records():
            with reading(f"{path}: maze {len(seen) + 1}"):
                maze = maze_from_record(record)
                recipe, first = recipe.resumed(record, maze.size, not seen, any_seed=seed is None)
                folder.draw(record, len(seen))
                seen.add(id_of(maze))
        if len(seen) >= count:
            return len(seen)
        folder.check_free(len(seen))
        if scheduler is None:
            for puzzle in recipe.puzzles:
                compile_first(recipe.levels[0], puzzle)
        draws, facts = map(recipe.draw, count_from(first)), recipe.record()
        with closing(run_in_order(_make, draws, jobs, scheduler)) as made:
            for number, line in _fresh(enumerate(made, first), seen, taken):
                line |= {"picture": folder.name(len(seen)), "dataset": facts | {"draw": number}}
                journal.append(line)
                folder.draw(line, len(seen))  # if this is cut short, the next run draws it
                seen.add(line["id"])
                if on_progress:
                    on_progress(len(seen), count)
                if len(seen) == count:
                    break
    return len(seen)


def _recipe(options: DatasetKeywords, excluded: str, seed: int, on_read: OnRead | None) -> Recipe:
    given = {key: value for key, value in options.items() if value is not None}
    given["method"] = portable(options.get("method") or SearchOptions.method)
    levels = levels_in(given.get("difficulty", SearchOptions.difficulty))
    sizes = sizes_in(given["size"]) if "size" in given else [None]
    puzzles = [puzzle_options(given | {"size": size}, on_read) for size in sizes]
    lengths = lengths_in(given.pop("length")) if "length" in given else ()
    route = RouteOptions.of(given)
    longest = replace(route, length=lengths[-1] if lengths else None)
    searches = [SearchOptions.of(given | {"difficulty": level}) for level in levels]
    check_method(searches[0], puzzles[0])
    grids, any_size = [sized(puzzle, longest) for puzzle in puzzles], puzzles[0].size is None
    return Recipe(grids, searches, lengths, route, excluded, seed, any_size)


def _fresh(
    made: Iterable[tuple[int, Record | str]], seen: set[str], taken: set[str]
) -> Iterator[tuple[int, Record]]:
    """The new lines, until none has come for a long time."""
    misses = refusals = 0
    for number, line in made:
        refusals = refusals + 1 if isinstance(line, str) else 0
        if refusals == MAX_REFUSALS and not seen:
            raise CpmazeError(f"{refusals} draws in a row gave no maze: {line}")
        if isinstance(line, str) or line["id"] in seen or line["answer"] in taken:
            if (misses := misses + 1) == MAX_MISSES:
                return
        else:
            misses = 0
            yield number, line


def _make(draw: Draw) -> Record | str:
    """A line, or the reason why this draw gives none."""
    options, routes = draw.puzzle.keywords() | draw.search.keywords(), list[Route]()
    try:
        result = build(
            seed=draw.seed, jobs=1, on_route=routes.append, **options, **draw.route.changed()
        )
    except CpmazeError as error:
        if routes:  # another draw would do no better
            raise
        return str(error)
    if draw.route.length not in (None, len(result.route)):
        return "mending changed the route's length"
    return line_of(result.maze) if result.maze else str(result.reason)

"""write_dataset(): many different mazes, one to a line, each with prompts and its answer."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import count as count_from
from pathlib import Path

from cpmaze.batch.journal import Journal, Record
from cpmaze.batch.portable import compile_first, portable
from cpmaze.batch.ranges import lengths_in, levels_in, sizes_in
from cpmaze.batch.runner import OnProgress, run_in_order
from cpmaze.datasets.lines import id_of, line_of
from cpmaze.datasets.pictures import PictureFolder
from cpmaze.datasets.prompt import answer_text
from cpmaze.datasets.recipe import Draw, Recipe, digest
from cpmaze.errors import CpmazeError, check_whole, reading
from cpmaze.files.disk import PathLike, check_output
from cpmaze.files.maze_json import VERSION, maze_from_record
from cpmaze.generation.builder import build
from cpmaze.generation.clock import Clock
from cpmaze.generation.methods import MethodLike, find_method
from cpmaze.generation.options.puzzle import BoardLike, PinsLike, make_brief
from cpmaze.generation.options.search import Settings, pick_jobs, pick_seed
from cpmaze.generation.options.weights import WeightsLike
from cpmaze.generation.routing.maker import WINDING_SIZE, make_route
from cpmaze.puzzle.colors import ColorsLike
from cpmaze.puzzle.grid import SizeLike
from cpmaze.puzzle.tiles import TilesLike
from cpmaze.reading.mazes import load_all
from cpmaze.reading.report import OnRead

MAX_MISSES = 200  # draws in a row that give nothing new
MAX_REFUSALS = 30  # of those, draws that give no maze at all


def write_dataset(
    path: PathLike,
    count: int,
    *,
    size: SizeLike | range | None = None,
    length: int | str | range | None = None,
    difficulty: str | int | range = "hard",
    colors: ColorsLike | None = None,
    pattern: str | None = None,
    tiles: TilesLike | None = None,
    board: BoardLike | None = None,
    pins: PinsLike | None = None,
    fences: bool = False,
    mend: bool = False,
    method: MethodLike = "cpsat",
    hint: str = "auto",
    blocking: str = "lazy",
    exact: bool = False,
    weights: WeightsLike | None = None,
    budget: float = 1.0,
    time_limit: float | None = None,
    seed: int | None = None,
    exclude: PathLike | Iterable[PathLike] | None = None,
    pictures: PathLike | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    on_read: OnRead | None = None,
    on_progress: OnProgress | None = None,
) -> int:
    """Fill a JSON Lines file up to `count` mazes, and return how many it then holds.

    That is fewer only if a tiny grid runs out of different mazes. `size`, `length` and `difficulty`
    may be ranges, such as "7-9". No answer of the sets in `exclude` comes again. Line n, from 0,
    has the picture `pictures`/00000n.png. Without `seed`, a file that is resumed keeps its own.
    """
    check_whole("the count", count, 1, 10**9)
    check_output(path, (".jsonl",))
    method, jobs = portable(method), pick_jobs(jobs)
    levels = [
        Settings(method, level, blocking, budget, time_limit, hint, exact, weights)  # type: ignore[arg-type]
        for level in levels_in(difficulty)
    ]
    briefs = [
        make_brief(
            size=each, colors=colors, pattern=pattern, tiles=tiles, board=board, pins=pins,
            fences=fences, mend=mend, on_read=on_read,
        )
        for each in (sizes_in(size) if size is not None else [None if board else WINDING_SIZE])
    ]  # fmt: skip
    others = [exclude] if isinstance(exclude, str | os.PathLike) else list(exclude or ())
    taken = {answer_text(maze) for other in others for maze in load_all(other)}
    lengths = [] if length is None else lengths_in(length)
    recipe = Recipe(
        briefs, levels, lengths, digest(sorted(taken)) if taken else "", pick_seed(seed)
    )
    folder, first, seen = PictureFolder(pictures, path, others), 0, set[str]()
    with Journal(Path(path), "cpmaze", VERSION) as journal:
        for record in journal.records():
            with reading(f"{path}: maze {len(seen) + 1}"):
                maze = maze_from_record(record)
                recipe, first = recipe.resumed(record, not seen, any_seed=seed is None)
                folder.restore(record, len(seen))
                seen.add(id_of(maze))
        if len(seen) >= count:
            return len(seen)
        if scheduler is None:
            for brief in briefs:
                compile_first(recipe.levels[0], brief)
        draws, facts = map(recipe.draw, count_from(first)), recipe.record()
        with closing(run_in_order(_make, draws, jobs, scheduler)) as made:
            for number, line in _fresh(enumerate(made, first), seen, taken):
                picture = folder.add(line, len(seen))
                journal.append(line | {"picture": picture, "dataset": facts | {"draw": number}})
                seen.add(line["id"])
                if on_progress:
                    on_progress(len(seen), count)
                if len(seen) == count:
                    break
    return len(seen)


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
    puzzle, clock = draw.brief.keywords(), Clock(draw.settings.time_limit)
    try:
        quick = find_method(draw.settings.method).quick
        route = make_route(
            **puzzle, length=draw.length, seed=draw.seed, quick=quick, time_limit=clock.limit_left
        )
    except CpmazeError as error:
        return str(error)
    options = vars(replace(draw.settings, time_limit=clock.limit_left))
    result = build(route, **puzzle, **options, seed=draw.seed, jobs=1)
    if draw.length not in (None, len(result.route)):
        return "mending changed the route's length"
    return line_of(result.maze) if result.maze else str(result.reason)

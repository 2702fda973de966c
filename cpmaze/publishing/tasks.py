"""Make many mazes at once, and keep those that are done against an interruption."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, fields, is_dataclass
from functools import partial
from importlib.metadata import version
from itertools import count
from pathlib import Path
from typing import Any

from cpmaze.batch.journal import Journal, is_torn
from cpmaze.batch.runner import OnProgress, run_in_order
from cpmaze.errors import CpmazeError, reading
from cpmaze.files.disk import journal_lines, read_bytes, source_name
from cpmaze.files.maze_json import VERSION, maze_from_record, maze_record, tile_record
from cpmaze.frontend.building import build
from cpmaze.generation.options.puzzle import PuzzleOptions
from cpmaze.generation.options.search import SearchOptions
from cpmaze.generation.seeds import derived_seed
from cpmaze.generation.threads import pick_jobs
from cpmaze.puzzle.maze import Maze
from cpmaze.puzzle.route import Route
from cpmaze.routes.options import RouteOptions

TRIES = 5  # winding routes for one maze, where pins can make one impossible
# A fingerprint has these even at their defaults, and other options only when they are set.
ALWAYS_NAMED = {
    PuzzleOptions: ("size", "colors", "pattern", "tiles", "board", "pins", "fences", "mend"),
    RouteOptions: ("length", "start", "goal"),
    SearchOptions: ("difficulty", "budget"),
}


@dataclass(frozen=True)
class MazeTask:
    """All that decides one maze. `route` is a route, or the options for a winding one."""

    puzzle: PuzzleOptions
    route: Route | RouteOptions
    search: SearchOptions
    seed: int
    stand_in: Maze  # of the same size, rule, level and title, to try a layout with
    asked_route: Route | RouteOptions  # for a shape its options, since the seed draws its leads

    @property
    def order(self) -> str:
        """A digest of what was asked for, without the seed. Kept mazes are known by it, so an
        option must stay out of it while it is at its default."""
        puzzle, route = self.puzzle, self.asked_route
        way = route.cells if isinstance(route, Route) else route.changed()
        if isinstance(way, dict) and "picture" in way:
            with reading(source_name(way["picture"])):
                way["picture"] = read_bytes(way["picture"])
        rule = [puzzle.rule.colors, list(map(tile_record, puzzle.rule.tiles))]
        parts = [puzzle.changed(), rule, puzzle.holes, way, self.search.changed()]
        return _digest([*parts, self.stand_in.title])[:12]

    def could_give(self, maze: Maze) -> bool:
        """As far as a maze shows what was asked for."""
        asked, level = self.stand_in, maze.build.get("difficulty")
        return (
            (maze.title, maze.colors, maze.geometry) == (asked.title, asked.colors, asked.geometry)
            and maze.rule.sequence == asked.rule.sequence
            and self.puzzle.size in (None, maze.size)
            and level in (None, asked.build["difficulty"])
        )

    @property
    def fingerprint(self) -> str:
        parts = [self.puzzle, self.route, self.search, self.seed, self.stand_in.title]
        return _digest([version("cpmaze"), parts])[:24]


class UnfinishedBook:
    """The mazes so far: a data set that also holds the book's seed."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        records = list(journal.records())
        self._records = {str(record.get("order")): record for record in records}
        self.seed: int | None = records[-1].get("book_seed") if records else None

    def get(self, task: MazeTask) -> Maze | None:
        record = self._records.get(task.fingerprint)
        return maze_from_record(record) if record else None

    def put(self, task: MazeTask, maze: Maze) -> None:
        mark = {"order": task.fingerprint, "book_seed": self.seed}
        self._journal.append(maze_record(maze) | mark)


def unfinished_path(book: Path) -> Path:
    """The first such name that no other file has taken."""
    paths = (book.with_suffix(f".unfinished{f'-{n}' * (n > 1)}.jsonl") for n in count(1))
    return next(path for path in paths if not path.is_file() or _is_ours(path))


def _is_ours(path: Path) -> bool:
    """Every record has our mark, but for one that was cut short."""
    with reading(str(path)):
        return all(
            b'"book_seed"' in line or is_torn(line, "cpmaze") or not line.strip()
            for line in journal_lines(path)
        )


@contextmanager
def unfinished_book(book: Path) -> Iterator[UnfinishedBook]:
    """The file goes once the book is written."""
    with Journal(path := unfinished_path(book), "cpmaze", VERSION) as journal:
        yield UnfinishedBook(journal)
    path.unlink(missing_ok=True)


def make_all(
    tasks: Sequence[MazeTask],
    jobs: int | None,
    on_progress: OnProgress | None,
    kept: UnfinishedBook | None = None,
) -> list[Maze]:
    mazes = {i: maze for i, task in enumerate(tasks) if kept and (maze := kept.get(task))}
    missing, workers = [i for i in range(len(tasks)) if i not in mazes], pick_jobs(jobs)
    make = partial(_make, jobs=max(1, workers // max(1, len(missing))))
    workers, wanted = max(1, min(workers, len(missing))), [tasks[i] for i in missing]
    with closing(run_in_order(make, wanted, workers, None)) as made:
        for i, maze in zip(missing, made, strict=True):
            mazes[i] = maze
            if kept:
                kept.put(tasks[i], maze)
            if on_progress:
                on_progress(len(mazes), len(tasks))
    return [mazes[i] for i in range(len(tasks))]


def _make(task: MazeTask, jobs: int) -> Maze:
    route, options = task.route, task.puzzle.keywords() | task.search.keywords()
    given, winding = (route, {}) if isinstance(route, Route) else (None, route.changed())
    for attempt in range(1 if given else TRIES):
        seed = derived_seed(task.seed, attempt) if attempt else task.seed
        result = build(given, seed=seed, jobs=jobs, title=task.stand_in.title, **options, **winding)
        if result.maze is not None:
            return result.maze
    name = task.stand_in.title or f"a {task.stand_in.size} maze"
    raise CpmazeError(f"{name} could not be built: {result.reason}")


def _digest(parts: list[Any]) -> str:
    return hashlib.sha256(json.dumps(_plain(parts), sort_keys=True).encode()).hexdigest()


def _plain(value: Any) -> Any:
    """As JSON values, in an order that is the same in every run."""
    if isinstance(value, PuzzleOptions | RouteOptions | SearchOptions):
        value = value.changed() | {key: getattr(value, key) for key in ALWAYS_NAMED[type(value)]}
    if isinstance(value, Route):  # the book's own colours hold, whatever the route's file says
        value = value.cells, value.frame
    if isinstance(value, bytes):
        return hashlib.sha256(value).hexdigest()
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple | frozenset):
        return list(map(_plain, sorted(value) if isinstance(value, frozenset) else value))
    if is_dataclass(value):
        return [_plain(getattr(value, field.name)) for field in fields(value)]
    return value

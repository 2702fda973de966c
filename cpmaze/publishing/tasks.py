"""Make many mazes at once, and keep those that are done against an interruption."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, fields, is_dataclass, replace
from importlib.metadata import version
from pathlib import Path
from typing import Any

from cpmaze.batch.journal import Journal
from cpmaze.batch.runner import OnProgress, run_in_order
from cpmaze.errors import CpmazeError
from cpmaze.files.maze_json import VERSION, maze_from_record, maze_record
from cpmaze.generation.builder import build
from cpmaze.generation.options.search import derived_seed, pick_jobs
from cpmaze.generation.routing.maker import make_route
from cpmaze.puzzle.maze import Maze
from cpmaze.puzzle.route import Route

TRIES = 5  # winding routes for one maze, where pins can make one impossible


@dataclass(frozen=True)
class Order:
    """All that decides one maze. `route` is a route, or the keywords for a winding one."""

    puzzle: dict[str, Any]
    route: Route | dict[str, Any]
    search: dict[str, Any]
    seed: int
    stand_in: Maze  # of the same size, rule, level and title, to try a layout with

    @property
    def fingerprint(self) -> str:
        parts = [self.puzzle, self.route, self.search, self.seed, self.stand_in.title]
        text = json.dumps([version("cpmaze"), _plain(parts)], sort_keys=True)
        return hashlib.sha256(text.encode()).hexdigest()[:24]


class Shelf:
    """The mazes of an unfinished book: a data set that also holds the book's seed."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        records = list(journal.records())
        self._records = {str(record.get("order")): record for record in records}
        self.seed: int | None = records[-1].get("book_seed") if records else None

    def get(self, order: Order) -> Maze | None:
        record = self._records.get(order.fingerprint)
        return maze_from_record(record) if record else None

    def put(self, order: Order, maze: Maze) -> None:
        mark = {"order": order.fingerprint, "book_seed": self.seed}
        self._journal.append(maze_record(maze) | mark)


def shelf_path(book: Path) -> Path:
    return book.with_suffix(".unfinished.jsonl")


@contextmanager
def shelf_for(book: Path) -> Iterator[Shelf]:
    """The file goes once the book is written."""
    with Journal(shelf_path(book), "cpmaze", VERSION) as journal:
        yield Shelf(journal)
    shelf_path(book).unlink(missing_ok=True)


def make_all(
    orders: Sequence[Order],
    jobs: int | None,
    on_progress: OnProgress | None,
    shelf: Shelf | None = None,
) -> list[Maze]:
    mazes = {i: maze for i, order in enumerate(orders) if shelf and (maze := shelf.get(order))}
    missing, workers = [i for i in range(len(orders)) if i not in mazes], pick_jobs(jobs)
    each = max(1, workers // max(1, len(missing)))
    tasks = [(orders[i], each) for i in missing]
    with closing(run_in_order(_make, tasks, max(1, min(workers, len(tasks))), None)) as made:
        for i, maze in zip(missing, made, strict=True):
            mazes[i] = maze
            if shelf:
                shelf.put(orders[i], maze)
            if on_progress:
                on_progress(len(mazes), len(orders))
    return [mazes[i] for i in range(len(orders))]


def _make(task: tuple[Order, int]) -> Maze:
    order, jobs = task
    for attempt in range(1 if isinstance(order.route, Route) else TRIES):
        seed, route = derived_seed(order.seed, attempt) if attempt else order.seed, order.route
        if not isinstance(route, Route):
            route = make_route(**order.puzzle, **route, seed=seed)
        result = build(route, **order.puzzle, **order.search, seed=seed, jobs=jobs)
        if result.maze is not None:
            return replace(result.maze, title=order.stand_in.title)
    name = order.stand_in.title or f"a {order.stand_in.size} maze"
    raise CpmazeError(f"{name} could not be built: {result.reason}")


def _plain(value: Any) -> Any:
    """As JSON values, in an order that is the same in every run."""
    if isinstance(value, bytes):
        return hashlib.sha256(value).hexdigest()
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple | frozenset):
        return list(map(_plain, sorted(value) if isinstance(value, frozenset) else value))
    if is_dataclass(value):
        return [_plain(getattr(value, field.name)) for field in fields(value)]
    return value

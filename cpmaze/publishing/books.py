"""build_book(): from a plan to a PDF."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from cpmaze.batch.runner import OnProgress
from cpmaze.errors import reading
from cpmaze.files.disk import PathLike, check_output
from cpmaze.generation.seeds import pick_seed
from cpmaze.publishing.plan import BookPlan, read_book_plan
from cpmaze.publishing.series import MAX_COUNT, Series
from cpmaze.publishing.tasks import MazeTask, make_all, unfinished_book
from cpmaze.puzzle.maze import Maze
from cpmaze.puzzle.pattern import rule_keywords
from cpmaze.writing.books.pages import PageSetup, check_per_page
from cpmaze.writing.books.saving import Book, Section, check_book, write_book
from cpmaze.writing.options import OutputOptions

EXAMPLE = {"size": 6, "difficulty": "medium"}
# Called before any building, with the seed, stand-ins for the mazes, and how many are done already.
OnStart = Callable[[int, Sequence[Maze], int], None]


def build_book(
    plan: PathLike | Mapping[str, Any],
    path: PathLike,
    *,
    jobs: int | None = None,
    on_start: OnStart | None = None,
    on_progress: OnProgress | None = None,
    **overrides: Any,
) -> list[Maze]:
    """Build the mazes of a plan, which is a TOML file or its table, and write the book.

    Any key of a plan may be given as a keyword too, and then holds for every section. Until the
    book is written, its mazes are kept beside it, and the same call takes them up again.
    """
    wanted = read_book_plan(plan, overrides)
    check_output(path, (".pdf",))
    with unfinished_book(Path(path)) as kept:
        kept.seed = seed = pick_seed(wanted.settings.get("seed", kept.seed))
        tasks = _orders(wanted, seed)
        stand_ins = [[task.stand_in for task in part] for part in tasks]
        sample = _book(wanted, stand_ins)
        check_book(sample, path)
        flat = [task for part in tasks for task in part]
        if on_start:
            on_start(seed, sample.mazes, sum(kept.get(task) is not None for task in flat))
        made = iter(make_all(flat, jobs, on_progress, kept))
        book = _book(wanted, [[next(made) for _ in part] for part in tasks], arranged=True)
        write_book(book, path)
    return book.mazes


def _orders(plan: BookPlan, seed: int) -> list[list[MazeTask]]:
    """For each section, and last for the example, if the book shows one. A section's seeds follow
    from its number, so that a change to one leaves the others as they were."""
    tasks = []
    for number, section in enumerate(plan.sections):
        with reading(section.place):
            check_per_page(section.per_page)
            tasks.append(section.series.tasks(seed, number * MAX_COUNT))
    if not any(plan.settings.get(page, True) for page in ("title_page", "how_to_play")):
        return [*tasks, []]
    first = tasks[0][0]
    example = Series(
        EXAMPLE | rule_keywords(first.stand_in.rule) | {"budget": first.search.budget}, 1
    )
    return [*tasks, example.tasks(seed, -1)]


def _book(plan: BookPlan, mazes: list[list[Maze]], arranged: bool = False) -> Book:
    settings: dict[str, Any] = {"title_page": True, "how_to_play": True, **plan.settings}
    settings.pop("seed", None)
    style = OutputOptions.of({key: settings.pop(key, None) for key in OutputOptions.declared()})
    setup = PageSetup(style, settings.pop("gutter", None))
    sections = [
        Section(section.series.arranged(own) if arranged else own, section.per_page, section.title)
        for section, own in zip(plan.sections, mazes[:-1], strict=True)
    ]
    numbered = not any(section.series.pupils for section in plan.sections)
    return Book(sections, setup, numbered=numbered, example=next(iter(mazes[-1]), None), **settings)

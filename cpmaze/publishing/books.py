"""build_book(): from a plan to a PDF."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from cpmaze.batch.runner import OnProgress
from cpmaze.files.disk import PathLike, check_output
from cpmaze.generation.options.search import pick_seed
from cpmaze.publishing.plan import BookPlan, placed, read_book_plan
from cpmaze.publishing.series import MAX_COUNT, Series
from cpmaze.publishing.tasks import Order, make_all, shelf_for
from cpmaze.puzzle.maze import Maze
from cpmaze.puzzle.pattern import rule_keywords
from cpmaze.writing.books.pages import PageSetup, check_per_page
from cpmaze.writing.books.saving import Book, Section, check_book, write_book
from cpmaze.writing.options import Style

EXAMPLE_SIZE, EXAMPLE_LEVEL = 6, "medium"
STYLE = ("theme", "lang", "rule", "name_line")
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
    with shelf_for(Path(path)) as shelf:
        shelf.seed = seed = pick_seed(wanted.settings.get("seed", shelf.seed))
        orders = _orders(wanted, seed)
        stand_ins = [[order.stand_in for order in part] for part in orders]
        draft = _book(wanted, stand_ins)
        check_book(draft, path)
        flat = [order for part in orders for order in part]
        if on_start:
            on_start(seed, draft.mazes, sum(shelf.get(order) is not None for order in flat))
        made = iter(make_all(flat, jobs, on_progress, shelf))
        book = _book(wanted, [[next(made) for _ in part] for part in orders], arranged=True)
        write_book(book, path)
    return book.mazes


def _orders(plan: BookPlan, seed: int) -> list[list[Order]]:
    """For each section, and last for the example, if the book shows one. A section's seeds follow
    from its number, so that a change to one leaves the others as they were."""
    orders = []
    for number, section in enumerate(plan.sections):
        with placed(section.place):
            check_per_page(section.per_page)
            orders.append(section.series.orders(seed, number * MAX_COUNT))
    if not any(plan.settings.get(page, True) for page in ("title_page", "how_to_play")):
        return [*orders, []]
    rule, budget = rule_keywords(orders[0][0].stand_in.rule), plan.sections[0].series.budget
    example = Series(1, size=EXAMPLE_SIZE, difficulty=EXAMPLE_LEVEL, budget=budget, **rule)
    return [*orders, example.orders(seed, -1)]


def _book(plan: BookPlan, mazes: list[list[Maze]], arranged: bool = False) -> Book:
    settings: dict[str, Any] = {"title_page": True, "how_to_play": True, **plan.settings}
    settings.pop("seed", None)
    style = Style(**{key: settings.pop(key) for key in STYLE if key in settings})
    setup = PageSetup(settings.pop("paper", "a4"), settings.pop("gutter", None), style)
    sections = [
        Section(section.series.arranged(own) if arranged else own, section.per_page, section.title)
        for section, own in zip(plan.sections, mazes[:-1], strict=True)
    ]
    numbered = not any(section.series.pupils for section in plan.sections)
    return Book(sections, setup, numbered=numbered, example=next(iter(mazes[-1]), None), **settings)

"""build_book(): from a plan to a PDF."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from cpmaze.batch.runner import OnProgress
from cpmaze.errors import reading
from cpmaze.files.disk import PathLike, check_output
from cpmaze.files.ledger import guarding_inputs
from cpmaze.generation.seeds import pick_seed
from cpmaze.publishing.keeping import KeptMazes, Place
from cpmaze.publishing.plan import BookPlan, read_book_plan
from cpmaze.publishing.series import MAX_COUNT, Series
from cpmaze.publishing.tasks import MazeTask, make_all, unfinished_book
from cpmaze.puzzle.colors import MAX_COLORS, hex_code
from cpmaze.puzzle.maze import Maze
from cpmaze.puzzle.pattern import rule_keywords
from cpmaze.writing.books.arrangement import Entry, smallest_cell
from cpmaze.writing.books.pages import PageSetup, check_per_page
from cpmaze.writing.books.saving import Book, Section, check_book, write_book
from cpmaze.writing.graphics.paper import as_paper
from cpmaze.writing.options import OutputOptions

EXAMPLE_SIDES, EXAMPLE_LEVEL = (3, 6), "medium"  # the fewest and the most cells on a side
OF_THE_PAGES = ("answers", "title_page", "subtitle", "author", "copyright", "how_to_play")
# Called before any building, with the seed, stand-ins for the new mazes, and how many are done.
OnStart = Callable[[int, Sequence[Maze], int], None]


@guarding_inputs()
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
    book is written, its mazes are kept beside it, and the same call takes them up again. With
    `keep`, they stay in that folder, and only those that it lacks, or that the plan now asks for
    in another way, are built.
    """
    wanted = read_book_plan(plan, overrides)
    check_output(path, (".pdf",))
    given = wanted.settings.get("seed")
    with unfinished_book(Path(path)) as unfinished:
        tasks = _tasks(wanted, seed := pick_seed(unfinished.seed if given is None else given))
        folder = KeptMazes(wanted.settings["keep"]) if "keep" in wanted.settings else None
        kept = folder.take(tasks, seed, is_given=given is not None) if folder else {}
        # With the plan's own seed, a maze that was deleted would come back as it was.
        if given is not None and 0 < len(kept) < len(tasks):
            tasks = _tasks(wanted, seed := pick_seed(unfinished.seed))
        tasks, unfinished.seed = {at: task for at, task in tasks.items() if at not in kept}, seed
        check_book(_book(wanted, kept | {place: t.stand_in for place, t in tasks.items()}), path)
        if on_start:
            done = sum(unfinished.get(task) is not None for task in tasks.values())
            on_start(seed, [task.stand_in for place, task in tasks.items() if place[0]], done)
        built = make_all(list(tasks.values()), jobs, on_progress, unfinished)
        made = _arranged(wanted, dict(zip(tasks, built, strict=True)))
        if folder:
            folder.put(made)
        write_book(book := _book(wanted, kept | made), path)
    return book.mazes


def _places(plan: BookPlan) -> list[Place]:
    """Those of the new mazes, and last that of the example."""
    counts = [section.series.maze_count() if section.series else 0 for section in plan.sections]
    places = [(s, m) for s, count in enumerate(counts, 1) for m in range(1, count + 1)]
    shows = any(plan.settings.get(page, True) for page in ("title_page", "how_to_play"))
    return places + [(0, 1)] * shows


def _tasks(plan: BookPlan, seed: int) -> dict[Place, MazeTask]:
    """A section's seeds follow from its number, so that a change to one leaves the others as they
    were."""
    tasks: list[MazeTask] = []
    for number, section in enumerate(plan.sections):
        with reading(section.place):
            check_per_page(section.per_page)
            tasks += section.series.tasks(seed, number * MAX_COUNT) if section.series else []
    if len(places := _places(plan)) > len(tasks):
        first = next(iter(plan.sections[0].chosen), None) or tasks[0].stand_in
        example = {"size": _example_side(first, _style(plan)), "difficulty": EXAMPLE_LEVEL}
        budget = {"budget": tasks[0].search.budget} if tasks else {}
        tasks += Series(
            example | {"geometry": first.geometry} | _rule_of_example(first) | budget, 1
        ).tasks(seed, -1)
    return dict(zip(places, tasks, strict=True))


def _rule_of_example(first: Maze) -> dict[str, Any]:
    """A maze from elsewhere may have colours that a build does not know."""
    is_ours = first.tiles or (all(map(hex_code, first.colors)) and len(first.colors) <= MAX_COLORS)
    return rule_keywords(first.rule) if is_ours else {}


def _example_side(first: Maze, style: OutputOptions) -> int:
    """Long words need large cells, and the example must fit beside its solution."""
    room = 0.38 * as_paper(style.paper).width / smallest_cell(Entry(first.puzzle, ""), style)
    return max(EXAMPLE_SIDES[0], min(int(room), EXAMPLE_SIDES[1]))


def _by_section(mazes: Mapping[Place, Maze]) -> dict[int, dict[Place, Maze]]:
    sections: dict[int, dict[Place, Maze]] = defaultdict(dict)
    for place in sorted(mazes):
        sections[place[0]][place] = mazes[place]
    return sections


def _arranged(plan: BookPlan, mazes: dict[Place, Maze]) -> dict[Place, Maze]:
    arranged, grouped = dict(mazes), _by_section(mazes)
    for number, section in enumerate(plan.sections, 1):
        if section.series:
            own = grouped[number]
            arranged.update(zip(own, section.series.arranged(list(own.values())), strict=True))
    return arranged


def _style(plan: BookPlan) -> OutputOptions:
    return OutputOptions.of(plan.settings)


def _book(plan: BookPlan, mazes: Mapping[Place, Maze]) -> Book:
    settings = {"title_page": True, "how_to_play": True, **plan.settings}
    sections, grouped = [], _by_section(mazes)
    for number, section in enumerate(plan.sections, 1):
        own = section.chosen or list(grouped[number].values())
        sections.append(Section(own, section.per_page, section.title, section.rule))
    return Book(
        sections,
        PageSetup(_style(plan), settings.get("gutter")),
        numbered=not any(section.series and section.series.pupils for section in plan.sections),
        example=mazes.get((0, 1)),
        **{key: value for key, value in settings.items() if key in OF_THE_PAGES},
    )

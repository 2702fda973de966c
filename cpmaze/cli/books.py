"""The command that makes books and class sets."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

import cpmaze
from cpmaze.cli import options as o
from cpmaze.cli.console import counting, tell
from cpmaze.cli.groups import OUTPUT, Flags, flag
from cpmaze.cli.outputs import OutputFlags
from cpmaze.errors import CpmazeError
from cpmaze.frontend.ranges import RISING
from cpmaze.generation.options.puzzle import PuzzleOptions
from cpmaze.generation.options.search import SearchOptions
from cpmaze.puzzle.maze import Maze
from cpmaze.routes.options import RouteOptions
from cpmaze.shell import matching


def _output(name: str, metavar: str, help: str) -> Any:
    return flag(name, metavar=metavar, help=help, panel=OUTPUT)


@dataclass(frozen=True, kw_only=True)
class NewMazes:
    """What is not given, here and below, is left to the plan or the default."""

    count: Annotated[int | None, flag("--count", metavar="N", help="Build so many.")] = None
    names: Annotated[
        str | None, flag("--names", metavar="FILE", help="A class list: one maze for each name.")
    ] = None
    name_column: Annotated[
        str | None,
        flag("--name-column", metavar="HEAD|N", help="The list's column with the names."),
    ] = None
    as_written: Annotated[
        bool | None, flag("--as-written", help="Spell the names so, and not in capitals.")
    ] = None
    keep: Annotated[
        str | None,
        flag("--keep", metavar="FOLDER", help="Keep the mazes there, and use them again."),
    ] = None
    puzzle: Annotated[o.Keywords, Flags(PuzzleOptions, ranges=("size",))]
    route: Annotated[o.Keywords, Flags(RouteOptions, ranges=("length",))]
    search: Annotated[o.Keywords, Flags(SearchOptions, ranges=("difficulty",))]
    seed: o.Seed = None


@dataclass(frozen=True, kw_only=True)
class Pages:
    per_page: Annotated[int | None, _output("--per-page", "N", "1, 2, 4 or 6.")] = None
    answers: Annotated[
        str | None, _output("--answers", "WHERE", "back, none, or a PDF of its own.")
    ] = None
    gutter: Annotated[
        str | None, _output("--gutter", "LENGTH", "The inner margin, such as 0.75in.")
    ] = None
    look: OutputFlags


def book(
    series: NewMazes,
    pages: Pages,
    files: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PLAN.toml | MAZE...]", help="A plan, or maze files or data sets."),
    ] = None,
    rising: Annotated[
        bool, flag("--rising", help="Go from easy to hard; maze files are sorted.")
    ] = False,
    jobs: o.Jobs = None,
    output: Annotated[Path, o.output("The PDF.")] = Path("book.pdf"),
) -> None:
    """Make a PDF book with an answer key: from a plan, a class list, maze files or new mazes.

    A range such as --size 8-20 rises through the book.
    """
    from cpmaze.publishing.plan import ANSWERS

    files = [found for name in files or [] for found in matching(name)]
    look, new = _given(pages), _given(series)
    if rising and new.setdefault("difficulty", RISING) != RISING:
        raise CpmazeError(
            "--rising goes through all ten levels, so drop it or --difficulty; "
            "a range such as --difficulty 2-6 rises too"
        )
    if any(name.lower().endswith(".toml") for name in files):
        if len(files) > 1:
            raise CpmazeError("a plan is the whole book; give no other file with it")
        _build(files[0], output, jobs, new | look)
    elif bool(files) == ("count" in new or "names" in new):
        raise CpmazeError(
            "give either a plan, maze files, --names FILE, or --count N for new mazes"
        )
    elif files:
        _bind(files, output, look, new)
    else:
        _build({"title_page": False, "how_to_play": False}, output, jobs, new | look)
    own_key = pages.answers is not None and pages.answers not in ANSWERS
    tell(f"Wrote {output}" + f" and {pages.answers}" * own_key)


def _given(flags: NewMazes | Pages) -> o.Keywords:
    given: o.Keywords = {}
    for key, value in vars(flags).items():
        if value is not None:
            given |= value if isinstance(value, dict) else {key: value}
    return given


def _build(plan: Any, output: Path, jobs: int | None, options: dict[str, Any]) -> None:
    from cpmaze.publishing.tasks import unfinished_path

    def on_start(seed: int, mazes: Sequence[Maze], kept: int) -> None:
        names = ", ".join(maze.title for maze in mazes if maze.title)
        count = f"{len(mazes)} maze" + "s" * (len(mazes) != 1)
        tell(f"Building {count}, seed {seed}" + f", for {names}" * bool(names))
        if kept:
            tell(f"Taking up {kept} from {unfinished_path(output)}")

    try:
        with counting("Building") as on_progress:
            cpmaze.build_book(
                plan, output, jobs=jobs, on_start=on_start, on_progress=on_progress, **options
            )
    except KeyboardInterrupt:
        if unfinished_path(output).exists():
            tell(
                f"The mazes so far are in {unfinished_path(output)}; run the same command to go on."
            )
        raise


def _bind(files: list[str], output: Path, look: dict[str, Any], new: dict[str, Any]) -> None:
    """A book of finished mazes."""
    from cpmaze.publishing.finished import load_unique
    from cpmaze.publishing.plan import ANSWERS, flag_of
    from cpmaze.publishing.series import by_effort

    rising = new.get("difficulty") == RISING
    if unused := new.keys() - {"tiles", "difficulty" * rising}:
        raise CpmazeError(f"{flag_of(min(unused))} is for new mazes, not for maze files")
    mazes = load_unique(files)
    key = look.pop("answers", "back")
    cpmaze.save_book(
        by_effort(mazes) if rising else mazes, output, answers=ANSWERS.get(key, key),
        tiles=new.get("tiles"), **look,
    )  # fmt: skip

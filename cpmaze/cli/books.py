"""The command that makes books and class sets."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

import cpmaze
from cpmaze.cli import options as o
from cpmaze.cli.console import counting, tell
from cpmaze.cli.outputs import NameLine, RuleText, check_apart
from cpmaze.cli.requests import PuzzleOptions
from cpmaze.errors import CpmazeError, reading
from cpmaze.puzzle.maze import Maze

ANSWERS = {"back": True, "none": False}


def _output(name: str, metavar: str, help: str) -> Any:
    return o.option(name, metavar=metavar, help=help, panel=o.OUTPUT)


@dataclass(frozen=True)
class SeriesOptions:
    """Which new mazes to build. None, here and below, leaves it to the plan or the default."""

    count: Annotated[int | None, o.option("--count", metavar="N", help="Build so many.")] = None
    names: Annotated[
        str | None,
        o.option("--names", metavar="FILE", help="A class list: one maze for each name."),
    ] = None
    difficulty: Annotated[
        str | None,
        o.option("--difficulty", metavar="LEVEL", help="easy, medium, hard, 1 to 10, or 2-6."),
    ] = None
    shape: o.Shape = None
    length: o.Length = None
    seed: o.Seed = None
    budget: Annotated[
        float | None, o.option("--budget", metavar="X", help="A multiple of the default work.")
    ] = None


@dataclass(frozen=True)
class PageOptions:
    per_page: Annotated[int | None, _output("--per-page", "N", "1, 2, 4 or 6.")] = None
    answers: Annotated[
        str | None, _output("--answers", "WHERE", "back, none, or a PDF of its own.")
    ] = None
    title: o.Title = None
    theme: Annotated[str | None, _output("--theme", "NAME", "color, or bw.")] = None
    paper: Annotated[
        str | None, _output("--paper", "SIZE", "a4, letter, or a trim size: 6x9in, 210x210mm.")
    ] = None
    gutter: Annotated[
        str | None, _output("--gutter", "LENGTH", "The inner margin, such as 0.75in.")
    ] = None
    font: o.Font = None
    lang: Annotated[
        str | None, _output("--lang", "CODE", "en-GB, en-US, es, fr, de, pt or zh.")
    ] = None
    rule: RuleText = None
    name_line: NameLine = False


def book(
    puzzle: PuzzleOptions,
    series: SeriesOptions,
    pages: PageOptions,
    files: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PLAN.toml | MAZE...]", help="A plan, or maze files or data sets."),
    ] = None,
    rising: Annotated[
        bool, o.option("--rising", help="Go from easy to hard; maze files are sorted.")
    ] = False,
    jobs: o.Jobs = None,
    output: Annotated[
        Path, o.option("-o", "--output", metavar="FILE", help="The PDF.", panel=o.OUTPUT)
    ] = Path("book.pdf"),
) -> None:
    """Make a PDF book with an answer key: from a plan, a class list, maze files or new mazes.

    A range such as --size 8-20 rises through the book.
    """
    files, look = files or [], _given(asdict(pages))
    new = _given(puzzle.keywords() | asdict(series))
    rising = rising or series.difficulty == "rising"
    check_apart([output], [*files, series.names])
    if any(name.lower().endswith(".toml") for name in files):
        if len(files) > 1:
            raise CpmazeError("a plan is the whole book; give no other file with it")
        _build(files[0], output, jobs, new | look, rising)
    elif bool(files) == ("count" in new or "names" in new):
        raise CpmazeError(
            "give either a plan, maze files, --names FILE, or --count N for new mazes"
        )
    elif files:
        _bind(files, output, look, new, rising)
    else:
        _build({"title_page": False, "how_to_play": False}, output, jobs, new | look, rising)
    own_key = pages.answers is not None and pages.answers not in ANSWERS
    tell(f"Wrote {output}" + f" and {pages.answers}" * own_key)


def _given(options: dict[str, Any]) -> dict[str, Any]:
    return {
        key: value for key, value in options.items() if value is not None and value is not False
    }


def _build(
    plan: Any, output: Path, jobs: int | None, options: dict[str, Any], rising: bool
) -> None:
    from cpmaze.publishing.tasks import shelf_path

    def on_start(seed: int, mazes: Sequence[Maze], kept: int) -> None:
        names = ", ".join(maze.title for maze in mazes if maze.title)
        count = f"{len(mazes)} maze" + "s" * (len(mazes) > 1)
        tell(f"Building {count}, seed {seed}" + f", for {names}" * bool(names))
        if kept:
            tell(f"Taking up {kept} from {shelf_path(output)}")

    options |= {"difficulty": "rising"} if rising else {}
    try:
        with counting("Building") as on_progress:
            cpmaze.build_book(
                plan, output, jobs=jobs, on_start=on_start, on_progress=on_progress, **options
            )
    except KeyboardInterrupt:
        if shelf_path(output).exists():
            tell(f"The mazes so far are in {shelf_path(output)}; run the same command to go on.")
        raise


def _bind(
    files: list[str], output: Path, look: dict[str, Any], new: dict[str, Any], rising: bool
) -> None:
    """A book of finished mazes."""
    from cpmaze.publishing.series import by_effort

    # The other options for new mazes have always been let pass.
    if unused := new.keys() - {"tiles", "size", "colors", "difficulty", "seed", "budget"}:
        flag = min(unused).replace("pins", "pin")
        raise CpmazeError(f"--{flag} is for new mazes, not for maze files")
    mazes = [maze for name in files for maze in _load_any(name)]
    key = look.pop("answers", "back")
    cpmaze.save_book(
        by_effort(mazes) if rising else mazes, output, answers=ANSWERS.get(key, key),
        tiles=new.get("tiles"), **look,
    )  # fmt: skip


def _load_any(name: str) -> list[Maze]:
    mazes = list(cpmaze.load_all(name)) if name.lower().endswith(".jsonl") else [cpmaze.load(name)]
    for number, maze in enumerate(mazes, 1):
        with reading(name if len(mazes) == 1 else f"{name}: maze {number}"):
            if not cpmaze.solve(maze).unique:
                raise CpmazeError("it does not have exactly one solution; see cpmaze verify")
    return mazes

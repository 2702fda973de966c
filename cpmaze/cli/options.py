"""The options that several commands share."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Any

import typer

from cpmaze.cli.groups import OUTPUT, ROUTE, SEARCH, Flags, flag
from cpmaze.errors import CpmazeError
from cpmaze.generation.options.puzzle import PuzzleOptions
from cpmaze.generation.options.search import SearchOptions
from cpmaze.routes.options import RouteOptions

Keywords = dict[str, Any]
PuzzleFlags = Annotated[Keywords, Flags(PuzzleOptions)]
RouteFlags = Annotated[Keywords, Flags(RouteOptions)]
SearchFlags = Annotated[Keywords, Flags(SearchOptions)]
GeometryFlag = Annotated[Keywords, Flags(PuzzleOptions, only=("geometry",))]
EndFlags = Annotated[Keywords, Flags(RouteOptions, only=("start", "goal"))]

MazeFile = Annotated[str, typer.Argument(metavar="MAZE", help="A file, or - for standard input.")]
ColorOrder = Annotated[
    str | None,
    flag("--colors", "--colours", metavar="NAMES", help="A plain grid's colour order."),
]
Seed = Annotated[
    int | None, flag("--seed", metavar="N", help="The same seed gives the same result.")
]
RouteFile = Annotated[
    str | None,
    flag(
        "--route",
        metavar="FILE",
        help="Cells, moves or a drawing; - reads standard input.",
        panel=ROUTE,
    ),
]
OneBased = Annotated[bool, flag("--one-based", help="The file's cells count from 1.", panel=ROUTE)]
Xy = Annotated[bool, flag("--xy", help="The file gives the column first.", panel=ROUTE)]
Jobs = Annotated[
    int | None, flag("--jobs", metavar="N", help="Cores to use; all by default.", panel=SEARCH)
]
Scheduler = Annotated[
    str | None,
    flag("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.", panel=SEARCH),
]
Verbose = Annotated[
    bool, flag("--verbose", "-v", help="Show each round's rivals, cuts and measures.", panel=SEARCH)
]
Json = Annotated[bool, flag("--json", help="Print one JSON value.", panel=OUTPUT)]


def check_no_convention(one_based: bool, xy: bool, option: str = "--route") -> None:
    """For a command that was given no file of cells."""
    if one_based or xy:
        raise CpmazeError(
            f"--one-based and --xy say how to read a {option} file, and none is given"
        )


def output(help: str, metavar: str = "FILE") -> Any:
    return flag("-o", "--output", metavar=metavar, help=help, panel=OUTPUT)


Pictures = Annotated[list[Path] | None, output(".svg, .png or .pdf; may be repeated.")]

"""Options that several commands share."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Any

import typer

PUZZLE, ROUTE, SEARCH, OUTPUT = "Puzzle", "Route", "Search", "Output"


def option(*names: str, help: str, metavar: str | None = None, panel: str | None = None) -> Any:
    """With no `metavar` it is a flag, for which Typer would show a type."""
    return typer.Option(*names, help=help, metavar=metavar or "", rich_help_panel=panel)


MazeFile = Annotated[str, typer.Argument(metavar="MAZE", help="A file, or - for standard input.")]
Size = Annotated[
    str | None, option("--size", metavar="N|ROWSxCOLS", help="The grid, up to 200x200.")
]
Colors = Annotated[
    str | None,
    option(
        "--colors",
        "--colours",
        metavar="N|NAMES",
        help="2 to 8, or the order: red,yellow,#0055aa. 4 by default.",
    ),
]
Pattern = Annotated[
    str | None,
    option(
        "--pattern", metavar="AAB", help="The order, with A for the first colour.", panel=PUZZLE
    ),
]
Tiles = Annotated[
    str | None,
    option(
        "--tiles",
        metavar="SET|LIST",
        help="shapes, fruit, animals, A-Z, 2,4,...,20, or your labels, emoji or picture files.",
        panel=PUZZLE,
    ),
]
Board = Annotated[
    str | None,
    option(
        "--board",
        metavar="FILE|SHAPE",
        help="A text grid with holes (#) and pins, a picture or a shape.",
        panel=PUZZLE,
    ),
]
Pins = Annotated[
    list[str] | None,
    option(
        "--pin", metavar="ROW,COL=COLOR", help="Fix a cell's colour; may be repeated.", panel=PUZZLE
    ),
]
Fences = Annotated[
    bool, option("--fences", help="Make an impossible route possible with thin walls.", panel=ROUTE)
]
Mend = Annotated[
    bool, option("--mend", help="Change an impossible route as little as it takes.", panel=ROUTE)
]
Difficulty = Annotated[
    str,
    option("--difficulty", metavar="LEVEL", help="1 to 10, or easy (1), medium (3), hard (10)."),
]
Seed = Annotated[
    int | None, option("--seed", metavar="N", help="The same seed gives the same result.")
]

RouteFile = Annotated[
    str | None,
    option(
        "--route",
        metavar="FILE",
        help="Cells, moves or a drawing; - reads standard input.",
        panel=ROUTE,
    ),
]
Shape = Annotated[
    str | None,
    option(
        "--shape",
        metavar="NAME",
        help="heart, star, circle, diamond, moon, house, tree, arrow, spiral or snake.",
        panel=ROUTE,
    ),
]
Text = Annotated[
    str | None, option("--text", metavar="WORD", help="Write A-Z and 0-9.", panel=ROUTE)
]
Picture = Annotated[
    str | None, option("--picture", metavar="FILE", help="Trace a silhouette.", panel=ROUTE)
]
Length = Annotated[
    int | None, option("--length", metavar="CELLS", help="A random route's length.", panel=ROUTE)
]
Start = Annotated[str | None, option("--start", metavar="ROW,COL", help="The start.", panel=ROUTE)]
Goal = Annotated[str | None, option("--goal", metavar="ROW,COL", help="The goal.", panel=ROUTE)]
OneBased = Annotated[
    bool, option("--one-based", help="The file's cells count from 1.", panel=ROUTE)
]
Xy = Annotated[bool, option("--xy", help="The file gives the column first.", panel=ROUTE)]

Method = Annotated[
    str,
    option(
        "--method",
        metavar="NAME",
        help="cpsat, anneal, greedy, repair, repair-best, or your own module:function.",
        panel=SEARCH,
    ),
]
Hint = Annotated[
    str,
    option(
        "--hint",
        metavar="NAME",
        help="CP-SAT's start: anneal, greedy, none, or auto, which anneals only above 12x12.",
        panel=SEARCH,
    ),
]
Exact = Annotated[
    bool, option("--exact", help="Solve one whole model, and give its bound.", panel=SEARCH)
]
Weights = Annotated[
    str | None,
    option(
        "--weights",
        metavar="LIST",
        help="Of a whole model: coverage=1,traps=2,lures=0.",
        panel=SEARCH,
    ),
]
Blocking = Annotated[
    str, option("--blocking", metavar="MODE", help="lazy, eager or paths.", panel=SEARCH)
]
Budget = Annotated[
    float,
    option("--budget", metavar="X", help="A multiple of the default amount of work.", panel=SEARCH),
]
TimeLimit = Annotated[
    float | None,
    option(
        "--time-limit",
        metavar="SECONDS",
        help="Stop a build then, and keep its best maze.",
        panel=SEARCH,
    ),
]
Jobs = Annotated[
    int | None, option("--jobs", metavar="N", help="Cores to use; all by default.", panel=SEARCH)
]
Scheduler = Annotated[
    str | None,
    option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.", panel=SEARCH),
]

Outputs = Annotated[
    list[Path] | None,
    option(
        "-o",
        "--output",
        metavar="FILE",
        help=".json .txt .csv .svg .png .pdf .html .tmx; may be repeated.",
        panel=OUTPUT,
    ),
]
Pictures = Annotated[
    list[Path] | None,
    option(
        "-o", "--output", metavar="FILE", help=".svg, .png or .pdf; may be repeated.", panel=OUTPUT
    ),
]
Solution = Annotated[bool, option("--solution", help="Show the solution.", panel=OUTPUT)]
Title = Annotated[str | None, option("--title", metavar="TEXT", help="A heading.", panel=OUTPUT)]
Theme = Annotated[
    str, option("--theme", metavar="NAME", help="color, or bw for photocopies.", panel=OUTPUT)
]
Paper = Annotated[
    str,
    option(
        "--paper", metavar="NAME", help="a4, letter, or a size: 6x9in, 210x210mm.", panel=OUTPUT
    ),
]
Font = Annotated[
    Path | None,
    option("--font", metavar="FILE", help="A TrueType font for PDF and PNG.", panel=OUTPUT),
]
Json = Annotated[bool, option("--json", help="Print one JSON value.", panel=OUTPUT)]

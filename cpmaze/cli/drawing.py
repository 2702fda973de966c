"""The command that draws a route in a browser."""

from __future__ import annotations

import sys
import webbrowser
from pathlib import Path
from typing import Annotated

import cpmaze
from cpmaze.cli import options as o
from cpmaze.cli.console import tell
from cpmaze.errors import CpmazeError
from cpmaze.formats.files import real_path

Browser = Annotated[bool, o.option("--open/--no-open", help="Open it, when run in a terminal.")]


def draw(
    size: o.Size = None,
    colors: o.Colors = None,
    route: o.RouteFile = None,
    one_based: o.OneBased = False,
    xy: o.Xy = False,
    output: Annotated[Path, o.option("-o", "--output", metavar="FILE", help="The page.")] = Path(
        "draw.html"
    ),
    browser: Browser = True,
) -> None:
    """Write an offline web page on which to draw or change a route."""
    from cpmaze.formats.drawn_route import drawn_colors

    drawn = None
    if route is not None:
        drawn = cpmaze.read_route(route, size=size, one_based=one_based, xy=xy)
    elif one_based or xy:
        raise CpmazeError("--one-based and --xy say how to read a --route file, and none is given")
    noted = drawn_colors(route) if route and route != "-" and colors is None else None
    cpmaze.save_drawing_page(output, size=size, colors=noted or colors, route=drawn)
    tell(f"Wrote {output}. Open it in a browser; it shows the command that makes the maze.")
    _open(real_path(output).as_uri(), browser)


def _open(address: str, wanted: bool) -> None:
    if wanted and sys.stdout.isatty():
        webbrowser.open(address)

"""The command that draws a route in a browser."""

from __future__ import annotations

import sys
import webbrowser
from pathlib import Path
from typing import Annotated

import cpmaze
from cpmaze.cli import options as o
from cpmaze.cli.console import tell


def draw(
    size: o.Size = None,
    colors: o.Colors = "4",
    output: Annotated[Path, o.option("-o", "--output", metavar="FILE", help="The page.")] = Path(
        "draw.html"
    ),
    browser: Annotated[
        bool, o.option("--open/--no-open", help="Open it, when run in a terminal.")
    ] = True,
) -> None:
    """Write a web page on which to draw a route with mouse, touch or keys."""
    cpmaze.save_drawing_page(output, size=size or 10, colors=colors)
    tell(f"Wrote {output}. Open it in a browser, draw, and save r.txt.")
    if browser and sys.stdout.isatty():
        webbrowser.open(output.resolve().as_uri())

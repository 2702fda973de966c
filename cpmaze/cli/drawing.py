"""The commands that work in a browser: studio and draw."""

from __future__ import annotations

import sys
import threading
import webbrowser
from pathlib import Path
from typing import Annotated

import cpmaze
from cpmaze.cli import options as o
from cpmaze.cli.console import say, tell
from cpmaze.cli.groups import Flags, flag
from cpmaze.cli.read_notes import ReadNotes
from cpmaze.errors import CpmazeError
from cpmaze.files.disk import real_path
from cpmaze.generation.options.puzzle import PuzzleOptions

# A browser keeps the studio's work by port, so the port should be the same each time.
USUAL_PORT = 8629

Browser = Annotated[bool, flag("--open/--no-open", help="Open it, when run in a terminal.")]


def studio(
    port: Annotated[
        int | None,
        flag("--port", metavar="N", help=f"{USUAL_PORT} if it is free; 0 takes any."),
    ] = None,
    browser: Browser = True,
) -> None:
    """Go from an idea to a PDF in the browser: draw, build, play and download."""
    from cpmaze.studio.server import listen, serve

    try:
        listener = listen(USUAL_PORT if port is None else port)
    except CpmazeError:
        if port is not None:
            raise
        listener = listen(0)
        tell(
            f"Port {USUAL_PORT} is taken, perhaps by another studio. This one has a port of its "
            "own, and will not show the work that the browser keeps for that one."
        )

    def announce(address: str) -> None:
        say(address)
        sys.stdout.flush()
        tell("The studio is at that address until you press Ctrl-C.")
        # A text browser would not return until it was closed.
        threading.Thread(target=_open, args=(address, browser), daemon=True).start()

    serve(listener, announce)


def draw(
    grid: Annotated[o.Keywords, Flags(PuzzleOptions, only=("size", "colors", "geometry"))],
    route: o.RouteFile = None,
    one_based: o.OneBased = False,
    xy: o.Xy = False,
    output: Annotated[Path, o.output("The page.")] = Path("draw.html"),
    browser: Browser = True,
) -> None:
    """Write an offline web page on which to draw or change a route."""
    size, colors, drawn = grid.get("size"), grid.get("colors"), None
    geometry = grid.get("geometry")
    if route is not None:
        drawn = cpmaze.read_route(
            route,
            size=size,
            one_based=one_based,
            xy=xy,
            geometry=geometry,
            on_read=ReadNotes(route),
        )
    else:
        o.check_no_convention(one_based, xy)
    colors = drawn.colors if drawn and colors is None else colors
    cpmaze.save_drawing_page(output, size=size, colors=colors, route=drawn, geometry=geometry)
    tell(f"Wrote {output}. Open it in a browser; it shows the command that makes the maze.")
    _open(real_path(output).as_uri(), browser)


def _open(address: str, wanted: bool) -> None:
    if wanted and sys.stdout.isatty():
        webbrowser.open(address)

"""Self-contained web pages: their frame, and the page on which to draw a route."""

from __future__ import annotations

import json
import secrets
from collections.abc import Sequence
from html import escape
from pathlib import Path
from string import Template

from cpmaze.files.text import plain_text
from cpmaze.puzzle.colors import COLOR_COUNTS, PALETTE
from cpmaze.puzzle.geometry import Geometry
from cpmaze.puzzle.grid import MAX_BUILD_SIDE, Cell, Size
from cpmaze.puzzle.route import is_shortcut
from cpmaze.writing.web.geometries import geometry_records
from cpmaze.writing.web.modules import joined

ASSETS = Path(__file__).with_name("assets")


def page(title: str, body: str, kind: str = "report") -> str:
    """A page of text under a heading, in the styles of assets/KIND.css."""
    heading = f'<h1 dir="auto">{escape(plain_text(title))}</h1>\n'
    return document(title, heading + body, kind, [ASSETS / f"{kind}.css"])


def draw_page(size: Size, colors: Sequence[str], geometry: Geometry, route: Sequence[Cell]) -> str:
    named = {} if geometry.is_usual else {"geometry": geometry}
    data = {
        "drawing": {**size._asdict(), "colors": colors, "route": route, **named},
        "geometries": geometry_records(),
        # By this the page knows that it was written again, and shows the route, not stored work.
        **({"stamp": secrets.token_hex(4)} if route else {}),
        "maxSide": MAX_BUILD_SIDE,
        "palette": PALETTE,
        # For each count of colours, the remainders of the gaps at which a touch is a shortcut.
        "shortcutGaps": {
            count: [gap for gap in range(count) if is_shortcut(range(count), 0, 2 * count + gap)]
            for count in COLOR_COUNTS
        },
    }
    body = filled(ASSETS / "draw/draw.html", editor=editor()) + scripts(ASSETS / "draw", data)
    styles = [ASSETS / "editor/editor.css", ASSETS / "draw/draw.css"]
    return document("Draw a route", body, "draw", styles)


def editor(tools: str = "") -> str:
    """The editor's markup, with more `tools` at the front of its toolbar."""
    return filled(ASSETS / "editor/editor.html", tools=tools)


def document(title: str, body: str, kind: str, styles: Sequence[Path], lang: str = "en-GB") -> str:
    sheets = [ASSETS / "shared/page.css", *styles]
    return filled(
        ASSETS / "shared/page.html",
        title=escape(plain_text(title)),
        style="\n".join(sheet.read_text(encoding="utf-8") for sheet in sheets),
        body=body,
        kind=kind,
        lang=lang,
    )


def filled(template: Path, **markup: object) -> str:
    return Template(template.read_text(encoding="utf-8")).substitute(markup)


def scripts(folder: Path, data: object) -> str:
    """The folder's main.js with all that it imports, and the data that they read."""
    # With no "<" left in the data, no text can end its script element.
    payload = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    return (
        f'<script type="application/json" id="data">{payload}</script>\n'
        f'<script type="module">\n{joined(folder / "main.js")}\n</script>'
    )

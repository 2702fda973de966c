"""The studio's one page, with the choices that the engine offers."""

from __future__ import annotations

import secrets
from pathlib import Path

from cpmaze.puzzle.grid import MAX_BUILD_SIDE
from cpmaze.puzzle.maze import MAX_INSTRUCTION
from cpmaze.puzzle.tiles import MAX_LABEL, SETS
from cpmaze.routes.shapes import FIGURES, SHAPES
from cpmaze.studio.guard import MAX_FILE, TOO_LARGE
from cpmaze.writing.web import pages
from cpmaze.writing.web.geometries import geometry_records

ASSETS = Path(__file__).with_name("assets")


def studio_page() -> str:
    data = {
        "run": secrets.token_hex(8),  # another run may have another engine
        "maxSide": MAX_BUILD_SIDE,
        "geometries": geometry_records(),
        "maxFile": MAX_FILE,
        "tooLarge": TOO_LARGE,
        "maxWords": {"rule": MAX_INSTRUCTION, "start": MAX_LABEL, "goal": MAX_LABEL},
        "shapes": list(SHAPES),
        "outlines": list(FIGURES),
        "tileSets": list(SETS),
    }
    body = pages.filled(
        ASSETS / "studio.html",
        editor=pages.editor(pages.filled(ASSETS / "tools.html")),
        route_cards=pages.filled(ASSETS / "route-cards.html"),
        maze_cards=pages.filled(ASSETS / "maze-cards.html"),
    )
    styles = [pages.ASSETS / "editor/editor.css", ASSETS / "studio.css"]
    return pages.document("cpmaze studio", body + pages.scripts(ASSETS, data), "studio", styles)

"""Page sizes, and the margins that a printer asks for."""

from __future__ import annotations

import re
from typing import NamedTuple

from cpmaze.errors import CpmazeError, quote
from cpmaze.writing.graphics.scene import Group, Scene

INCH, MM = 72.0, 72 / 25.4
UNITS = {"in": INCH, "inch": INCH, "inches": INCH, '"': INCH, "mm": MM, "cm": 10 * MM, "pt": 1.0}
PAPERS = {
    "a3": (841.89, 1190.55), "a4": (595.28, 841.89), "a5": (419.53, 595.28),
    "letter": (612.0, 792.0), "legal": (612.0, 1008.0),
}  # fmt: skip
SHORTEST, LONGEST = 3 * INCH, 200 * INCH  # a PDF page can be no longer
EDGE = 0.42 * INCH
# The inner margin for books of up to so many pages: a thicker one opens less flat.
GUTTERS = {23: EDGE, 150: 0.55 * INCH, 300: 0.675 * INCH, 500: 0.8 * INCH, 700: 0.925 * INCH}
WIDEST_GUTTER = 1.05 * INCH
_NUMBER, _UNIT = r"(\d{1,5}(?:[.,]\d{1,9})?|\.\d{1,9})\s*", f"({'|'.join(UNITS)})"


class Paper(NamedTuple):
    width: float
    height: float


def as_paper(value: object) -> Paper:
    """Take a name, or a trim size such as 6x9in or 210x210mm."""
    text = str(value).strip().lower()
    if text in PAPERS:
        return Paper(*PAPERS[text])
    found = re.fullmatch(rf"{_NUMBER}{_UNIT}?\s*[x×]\s*{_NUMBER}{_UNIT}", text)
    if not found:
        raise CpmazeError(
            f"unknown paper {quote(value)}; choose from {', '.join(PAPERS)}, "
            "or give a size with its unit, such as 6x9in or 210x210mm"
        )
    paper = Paper(_points(found[1], found[2] or found[4]), _points(found[3], found[4]))
    if min(paper) < SHORTEST or max(paper) > LONGEST:
        raise CpmazeError(f"the paper {quote(value)} must be 3 to 200 inches on each side")
    return paper


def as_gutter(value: object, paper: Paper) -> float:
    found = re.fullmatch(_NUMBER + _UNIT, str(value).strip().lower())
    if not found:
        raise CpmazeError(
            f"the gutter is a length with its unit, such as 0.75in or 20mm, not {quote(value)}"
        )
    gutter = _points(found[1], found[2])
    if gutter > paper.width / 3:
        raise CpmazeError(f"the gutter {quote(value)} is more than a third of the page's width")
    return gutter


def gutter_for(pages: int) -> float:
    return next((gutter for most, gutter in GUTTERS.items() if pages <= most), WIDEST_GUTTER)


def is_wide(scene: Scene) -> bool:
    """Whether it would print clearly larger in landscape."""
    return scene.width > 1.15 * scene.height


def on_paper(scene: Scene, name: str) -> Scene:
    """One picture on a page that prints as it is. Only named paper is turned for it."""
    paper = as_paper(name)
    if is_wide(scene) and name.strip().lower() in PAPERS:
        paper = Paper(paper.height, paper.width)
    scale = min((paper.width - 2 * EDGE) / scene.width, (paper.height - 2 * EDGE) / scene.height)
    x = (paper.width - scene.width * scale) / 2
    y = EDGE + (paper.height - 2 * EDGE - scene.height * scale) / 3
    page = Group("maze0", scene.shapes, x, y, scale)
    return Scene(*paper, [page], scene.title, thinnest=scene.thinnest)


def _points(number: str, unit: str) -> float:
    return float(number.replace(",", ".")) * UNITS[unit]

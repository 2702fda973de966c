"""Find the points of the compass in prose, where a move may have two parts."""

from __future__ import annotations

import re

from cpmaze.puzzle.geometry import Geometry
from cpmaze.reading.route_files.move_words import STEP_OF

WORDS = r"(?i:(?:up|down)-?(?:left|right)|(?:north|south)[- ]?(?:east|west))"
WORDS += r"|(?i:up|down|left|right|north|south|east|west)"
POINT = re.compile(rf"(?<![^\W\d])(?:{WORDS}|[NS][EW]|[UD][LR]|[NSEWUDLR])(?![^\W\dx]|'[a-z])")
PART = re.compile("up|down|left|right|north|south|east|west|[a-z]")
SIGN_OF_START = re.compile(r"(?i:\b(?:at|from|start),? \(?)$")


def points_in(text: str, geometry: Geometry) -> dict[int, str]:
    """By the place of each word: its move, or "" if it adds none. Those are a second part, a gloss
    as in `NE (north-east)`, the sign S, and the prompt's list of all moves."""
    points: dict[int, str] = {}
    listed = r"(?:,| and| or) ".join(geometry.names)
    skipped = {
        place
        for found in re.finditer(listed, text)
        if " and " in found[0] or " or " in found[0]
        for place in range(*found.span())
    }
    last, end = "", 0
    for found in POINT.finditer(text):
        parts = list(PART.finditer(found[0].lower()))
        point = "".join(STEP_OF[part[0]] for part in parts)
        is_gloss = point == last and text[end : found.start()] in ("(", " (")
        is_sign = found[0] == "S" and SIGN_OF_START.search(
            text[max(0, found.start() - 9) : found.start()]
        )
        points |= {found.start() + part.start(): "" for part in parts}
        if not (is_gloss or is_sign or found.start() in skipped):
            points[found.start()] = point
        last, end = point, found.end()
    return points

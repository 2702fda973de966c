"""A note beside a grid that says which sign is the wall, as in `1 = open, 0 = wall`."""

from __future__ import annotations

import re

from cpmaze.errors import quote
from cpmaze.reading.tokens.cells import GridRow
from cpmaze.reading.tokens.document import Document
from cpmaze.reading.tokens.statements import Statements

WALL = r"(?:wall|block(?:ed)?|obstacle|solid|closed)s?"
FLOOR = r"(?:floor|open|free|path|passage|empty|walkable|corridor|road)s?"
LINK = r"\W{0,2}?\s*+(?:=|:|->|-|\b(?:is|are|means|for|marks|as)\b)\s*+(?:an? |the )?\W?"
SIGN = r"(?<![\w.])([01])(?!\d|\.\d)s?"
PHRASES = re.compile(rf"{SIGN}{LINK}({WALL}|{FLOOR})\b|\b({WALL}|{FLOOR}){LINK}{SIGN}", re.I)
OPPOSITE = {"0": "1", "1": "0"}


def wall_in_legend(document: Document, statements: Statements, rows: list[GridRow]) -> str | None:
    """Only 0 and 1 are in doubt: both are in wide use for a wall."""
    claims = {statements["wall"].text.lower(): statements["wall"]} if "wall" in statements else {}
    claims = {sign: line for sign, line in claims.items() if len(sign) == 1}
    lines = [*document.remarks, *statements.as_lines("wall")]
    for line in lines if any("0" in row.cells or "1" in row.cells for row in rows) else []:
        for found in PHRASES.finditer(line.text):
            sign, meaning = found[1] or found[4], found[2] or found[3]
            claims[sign if re.fullmatch(WALL, meaning, re.I) else OPPOSITE[sign]] = line
    if len(claims) > 1:
        line = max(claims.values())
        raise line.error(
            f"{quote(line.text.strip())} leaves open which sign is the wall; give --wall"
        )
    for sign, line in claims.items():
        document.report.notes.append(f"{line.place} says that the walls are {quote(sign)}")
        return sign
    return None

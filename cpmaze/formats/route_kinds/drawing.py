"""Routes drawn in characters, from S along a line of marks to E or G."""

from __future__ import annotations

import re

from cpmaze.formats.route_kinds.listing import Listing
from cpmaze.formats.text import Line, fields, separator_of
from cpmaze.puzzle.grid import Cell, around, check_readable, show

MARKS = "#*xXoO+@1\u2588\u25a0\u25cf"
BLANKS = ". _-0\u00b7\u25a1"
ENDS = {"S": "start", "s": "start", "E": "goal", "e": "goal", "G": "goal", "g": "goal"}
ROW = re.compile(f'[{re.escape(MARKS + BLANKS + "".join(ENDS))},;\t"]*')


def read_drawing(lines: list[Line]) -> Listing | None:
    """None if the lines are not a drawing."""
    drawn = [line for line in lines if ROW.fullmatch(line.text)]
    signs = set("".join(line.text for line in drawn))
    prose = [line for line in lines if not ROW.fullmatch(line.text)]
    has_cells = any(re.search(r"^[^#]*\d\W+\d", line.text) for line in prose)
    if has_cells or not signs & set(ENDS):
        return None
    filled = [line for line in drawn if line.text.strip()]
    for line in prose:
        outside = not filled[0].number < line.number < filled[-1].number
        if not re.search(r"[^\W\d_]{3}", line.text) or not (outside or line.text.startswith("# ")):
            odd = next(char for char in line.text if not ROW.fullmatch(char))
            raise line.error(f"{odd!r} has no meaning in a drawing; use S, E, # and .")
    rows = _rows(drawn)
    listing = _follow(rows)
    listing.frame = check_readable(len(rows), max(len(cells) for _, cells in rows))
    return listing


def _rows(lines: list[Line]) -> list[tuple[Line, list[str]]]:
    filled = [line for line in lines if line.text.strip()]
    check_readable(len(filled), max(len(line.text) for line in filled) // 4 + 1)
    if separator := separator_of(filled):
        return [(line, fields(line, separator)) for line in lines if line.text.strip(" ")]
    spaced = all(len(word) == 1 for line in filled for word in line.text.split())
    dotted = any(char in BLANKS for line in filled for char in line.text.replace(" ", ""))
    if dotted:
        return [(line, line.text.split() if spaced else list(line.text.strip())) for line in filled]
    # Where spaces are the empty cells, empty lines above the route are rows too.
    above = [line for line in lines if line.number < filled[0].number]
    return [(line, list(line.text.rstrip("\t"))) for line in above + filled]


def _follow(rows: list[tuple[Line, list[str]]]) -> Listing:
    marked: dict[Cell, Line] = {}
    ends: dict[str, Cell] = {}
    for r, (line, signs) in enumerate(rows):
        for c, sign in enumerate(signs):
            if len(sign) > 1 or sign == "\t":
                raise line.error(
                    f"column {c} holds {sign[:20]!r}; a drawing has one sign in a cell"
                )
            if sign in ENDS and ends.setdefault(ENDS[sign], (r, c)) != (r, c):
                raise line.error(f"a second {ENDS[sign]} at {show((r, c))}")
            if sign not in BLANKS:
                marked[r, c] = line
    for end, letter in (("start", "S"), ("goal", "E")):
        if end not in ends:
            raise rows[0][0].error(f"the drawing has no {end}; mark it with {letter}")
    listing, cell = Listing(), ends["start"]
    while True:
        line = marked.pop(cell)
        listing.add(cell, line.place)
        onward = [near for near in around(cell) if near in marked]
        if cell == ends["goal"]:
            break
        if len(onward) > 1:
            raise line.error(
                f"the drawing forks at {show(cell)}, to {' and '.join(map(show, onward))}; "
                "numbering the cells 1, 2, 3... in a sheet settles the order"
            )
        if not onward:
            raise line.error(f"the drawing breaks off at {show(cell)}, before the goal")
        cell = onward[0]
    for cell, line in marked.items():
        raise line.error(f"{show(cell)} is marked, but is not on the way from start to goal")
    return listing

"""Routes drawn in characters, from S along a line of marks to E or G."""

from __future__ import annotations

import re

from cpmaze.errors import CpmazeError, Message, setting
from cpmaze.puzzle.geometry import SQUARE, Geometry
from cpmaze.puzzle.grid import Cell, check_readable, show
from cpmaze.reading.route_files.listing import Listing
from cpmaze.reading.tokens.cells import GridRow, split_rows
from cpmaze.reading.tokens.document import Document
from cpmaze.reading.tokens.lines import Line, separator_of
from cpmaze.reading.tokens.margins import without_headings
from cpmaze.reading.tokens.prose import (
    check_edge_rows,
    has_words,
    pass_over_prose,
    without_dividers,
    without_note,
)

MARKS = "#*xXoO+@1\u2588\u25a0\u25cf\u2b1b"
BLANKS = ". _-0\u00b7\u25a1\u2b1c"
ENDS = {"S": "start", "s": "start", "E": "goal", "e": "goal", "G": "goal", "g": "goal"}
SIGNS = MARKS + BLANKS + "".join(ENDS)
ROW = re.compile(f'[{re.escape(SIGNS)},;\t"|]*+|={{3,}}+')
# Everything else in a drawing could also be compass moves, as in `E, S` or `Sx2`.
SURE_MARK = re.compile(
    r"#(?!#*+ ?[^\W\d_]{2}|#*+ ?\d)|[\u2588\u25a0\u25cf\u2b1b]|,,|\. \.|(?<!\.)\.\.(?!\.)|^\.{3,}+$"
)
CELL = re.compile(r"^[^#]*?\d\W++\d|^\W*+[A-Z]{1,2}\d++\b")


def read_drawing(document: Document, geometry: Geometry, start: Cell | None) -> Listing | None:
    """None if the lines are not a drawing. In an answer, which has a `start`, `ES` is moves."""
    trial = Document("")  # the remarks count only if this is a drawing
    lines = [without_note(trial, line, _is_signs) for line in document.lines]
    drawn = [line for line in lines if _is_drawn(line)]
    prose = [line for line in lines if not _is_drawn(line)]
    has_cells = any(CELL.search(line.text[:300]) for line in prose if not _is_far_off(line))
    if has_cells or not set("".join(line.text for line in drawn)) & set(ENDS):
        return None
    try:
        listing = _read(trial, drawn, prose, geometry)
    except CpmazeError:
        if start is None or any(SURE_MARK.search(line.text) for line in lines):
            raise
        return None
    if (
        start is not None
        and len(listing.cells) == 2
        and not any("." in ln.text[:-1] for ln in drawn)
    ):
        return None
    for line in trial.remarks:
        document.pass_over(line)
    return listing


def _is_signs(word: str) -> bool:
    return set(word) <= set(SIGNS)


def _is_drawn(line: Line) -> bool:
    return bool(ROW.fullmatch(line.text)) and not re.fullmatch(r"\W*+(?:See|Go|So)\W*+", line.text)


def _is_far_off(line: Line) -> bool:
    """A date in a title is no cell."""
    return bool(re.search(r"[^\W\d_]{3}", line.text) and re.search(r"\b20\d\d\b", line.text))


def _read(document: Document, drawn: list[Line], prose: list[Line], geometry: Geometry) -> Listing:
    for line in prose:
        if not has_words(line.text, _is_signs):
            odd = next((char for char in line.text if not ROW.fullmatch(char)), line.text)
            raise line.error(f"{odd!r} has no meaning in a drawing; use S, E, # and .")
    rows = _rows(document, without_dividers(document, drawn, prose), prose)
    pass_over_prose(document, prose, [row for row in rows if row.line.text.strip()])
    listing = _follow(rows, geometry)
    listing.frame = check_readable(len(rows), max(len(cells) for _, cells in rows))
    return listing


def _rows(document: Document, lines: list[Line], prose: list[Line]) -> list[GridRow]:
    filled = [line for line in lines if line.text.strip()]
    check_readable(len(filled), max(len(line.text) for line in filled) // 4 + 1)
    titles = [line for line in prose if line.number < filled[0].number]
    if separator_of(filled):
        rows = without_headings(document, split_rows(lines))
        check_edge_rows(rows, titles)
        return rows
    if any(char in BLANKS for line in filled for char in line.text.replace(" ", "")):
        spaced = all(len(word) == 1 for line in filled for word in line.text.split())
        return [GridRow(ln, ln.text.split() if spaced else ln.text.strip()) for ln in filled]
    # Where spaces are the empty cells, empty lines above the route are rows too.
    above = [line for line in lines if line.number < filled[0].number]
    rows = [GridRow(line, line.text.rstrip("\t")) for line in above + filled]
    check_edge_rows(rows, titles)
    return rows


def _follow(rows: list[GridRow], geometry: Geometry) -> Listing:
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
    listing, cell = Listing("a drawing"), ends["start"]
    while True:
        line = marked.pop(cell)
        listing.add(cell, line.place)
        onward = [near for near in geometry.around(cell) if near in marked]
        if len(onward) == 2 and geometry.touch(*onward):  # a corner, which the line does not cut
            onward = [near for near in onward if SQUARE.touch(cell, near)] or onward
        if cell == ends["goal"]:
            break
        if len(onward) > 1:
            raise line.error(
                f"the drawing forks at {show(cell)}, to {' and '.join(map(show, onward))}; "
                "numbering the cells 1, 2, 3... in a sheet settles the order"
            )
        if not onward:
            others = [g for g in Geometry if not marked.keys().isdisjoint(g.around(cell))]
            advice = [Message("; it goes on with ", setting("geometry", g)) for g in others[:1]]
            raise CpmazeError(
                f"{line.place}: the drawing breaks off at {show(cell)}, before the goal", *advice
            )
        cell = onward[0]
    for cell, line in marked.items():
        raise line.error(f"{show(cell)} is marked, but is not on the way from start to goal")
    return listing

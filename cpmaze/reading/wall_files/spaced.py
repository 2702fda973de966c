"""Rows in which a space is floor, so that a cell is known only by its place in the line."""

from __future__ import annotations

import re

from cpmaze.puzzle.grid import Cell, check_readable
from cpmaze.reading.tokens.cells import GridRow, make_row, split_rows, unwrapped, with_blank_cells
from cpmaze.reading.tokens.lines import Line, separator_of
from cpmaze.reading.tokens.margins import SIZE_LINE, cropped
from cpmaze.reading.wall_files.alignment import aligned
from cpmaze.reading.wall_files.signs import FLOORS, WALLS

WRITTEN_FLOOR = "._·░□⬜o-"
WORDS = ("true", "false", "wall", "black", "white")


def split_wall_rows(
    lines: list[Line], ends: list[Cell], wall: str | None, quoted: bool = False
) -> list[GridRow]:
    """`ends` are the cells that were named as the start and the goal. In rows that are `quoted`,
    every space is meant."""
    given, lines = lines, [part for line in lines for part in unwrapped(line)]
    filled = [line for line in lines if line.text.strip()]
    sized = len(filled) > 1 and _is_size(filled[0].text, filled[1:], wall)
    body = filled[1:] if sized else filled
    drawing = _with_blank_rows(lines, body) if body else []
    texts = [
        text.lower().replace(wall, "#") if wall and len(wall) == 1 else text for _, text in drawing
    ]
    if not body or separator_of(body) or not _space_is_floor(texts):
        rows = [_without_grouping(row) for row in split_rows(lines)]
        return with_blank_cells(_without_margin(rows), FLOORS)
    if not (quoted or set(given).isdisjoint(body)):
        drawing = aligned(drawing, ends, wall or " ".join(WALLS).split())
    return [make_row(line, line.text.split()) for line in filled[:1] if sized] + _drawn(drawing)


def _is_size(text: str, rest: list[Line], wall: str | None) -> bool:
    """Among walls of 1, `11 111` is one more row."""
    sign = wall or "1"
    like_a_row = not text.strip(f"{sign} ") and any(sign in line.text for line in rest)
    is_height = sign == "1" and str(len(rest)) in text.split()
    return bool(SIZE_LINE.fullmatch(text)) and (not like_a_row or is_height)


def _with_blank_rows(lines: list[Line], body: list[Line]) -> list[Line]:
    """The lines of the body, and those next to it that have only spaces."""
    first, last = lines.index(body[0]), len(lines) - 1 - lines[::-1].index(body[-1])
    while first and lines[first - 1].text.isspace():
        first -= 1
    while last + 1 < len(lines) and lines[last + 1].text.isspace():
        last += 1
    return lines[first : last + 1]


def _space_is_floor(texts: list[str]) -> bool:
    whole = "".join(texts).lower()
    digits = set("01") & set(whole)
    written = any(sign in whole for sign in WRITTEN_FLOOR)
    if " " not in whole or len(digits) > (not written) or any(word in whole for word in WORDS):
        return False
    if not (written or digits):
        return True
    shapes = {tuple(map(len, text.split())) for text in texts if text.strip()}
    has_other_floor = written or "0" in digits
    is_packed = has_other_floor and all(len(shape) == 1 for shape in shapes)
    is_spaced = len(shapes) == 1 and set(min(shapes)) == {1}
    return not (is_spaced or (is_packed and (len(shapes) == 1 or "." in whole)))


def _without_grouping(row: GridRow) -> GridRow:
    """Long rows of digits are sometimes written in groups: `0101 1100`."""
    if isinstance(row.cells, str) or "," in row.line.text or not row.line.text:
        return row
    grouped = all(re.fullmatch("[01]{4,}", cell) for cell in row.cells[:-1]) and len(row.cells) > 1
    return make_row(row.line, "".join(row.cells)) if grouped else row


def _without_margin(rows: list[GridRow]) -> list[GridRow]:
    """A maze with a wall all round may stand anywhere on a sheet. What is outside is not floor."""
    inner = cropped(rows)
    if len(inner) < 3 or len({len(row.cells) for row in inner}) > 1:
        return rows
    sides = [cell for _, cells in inner[1:-1] for cell in (cells[0], cells[-1])]
    border = [*inner[0].cells, *inner[-1].cells, *sides]
    return inner if len(inner[0].cells) > 2 and border.count("") <= 2 else rows


def _drawn(lines: list[Line]) -> list[GridRow]:
    # Editors drop the trailing spaces that are open floor here.
    width = max(len(line.text) for line in lines)
    check_readable(len(lines), (width + 1) // 2)
    texts = _narrowed([line.text.ljust(width) for line in lines], lines[0])
    return [
        make_row(Line(line.number, line.text.ljust(width)), text)
        for line, text in zip(lines, texts, strict=True)
    ]


def _narrowed(texts: list[str], first: Line) -> list[str]:
    """Cells are often two characters wide, to look square: `# # #`, or `██` and two spaces."""
    left = [text[::2] for text in texts]
    right = [text[1::2].ljust(len(left[0])) for text in texts]
    border = left[0] + left[-1] + "".join(text[0] + text[-1] for text in left[1:-1])
    walled = min(len(left), len(left[0])) > 2 and border.count(" ") <= 2
    if not "".join(right).strip() and len(set(texts)) > 1:
        if not walled and any(re.search(r"(\S) \1 \1", text) for text in texts):
            raise first.error("are the spaces between the signs floor, or gaps? Write floor as .")
        return left if walled else texts
    pairs = (
        {a, b} for one, two in zip(left, right, strict=True) for a, b in zip(one, two, strict=True)
    )
    if walled and all(len(pair) == 1 or _is_marker(pair) for pair in pairs):
        marked = [
            [max(a, b) for a, b in zip(*both, strict=True)]
            for both in zip(left, right, strict=True)
        ]
        if "█" in border or left == right:
            return list(map("".join, marked))
    return texts


def _is_marker(pair: set[str]) -> bool:
    return " " in pair and max(pair) in "SEG"

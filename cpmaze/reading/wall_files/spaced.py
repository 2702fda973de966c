"""Rows in which a space is floor, so that a cell is known only by its place in the line."""

from __future__ import annotations

import re
from collections import Counter

from cpmaze.puzzle.grid import Cell, check_readable
from cpmaze.reading.tokens.cells import GridRow, make_row, split_rows, unwrapped, with_blank_cells
from cpmaze.reading.tokens.lines import Line, separator_of
from cpmaze.reading.tokens.margins import SIZE_LINE, cropped
from cpmaze.reading.wall_files.signs import FLOORS

WRITTEN_FLOOR = "._·░□⬜o-"
WORDS = ("true", "false", "wall", "black", "white")


def split_wall_rows(lines: list[Line], ends: list[Cell]) -> list[GridRow]:
    """`ends` are the cells that were named as the start and the goal."""
    lines = [part for line in lines for part in unwrapped(line)]
    filled = [line for line in lines if line.text.strip()]
    sized = len(filled) > 1 and _is_size(filled[0].text, filled[1:])
    body = filled[1:] if sized else filled
    drawing = [line for line in lines if body and body[0].number <= line.number <= body[-1].number]
    if not body or separator_of(body) or not _space_is_floor([line.text for line in drawing]):
        rows = [_without_grouping(row) for row in split_rows(lines)]
        return with_blank_cells(_without_margin(rows), FLOORS)
    return [make_row(line, line.text.split()) for line in filled[:1] if sized] + _drawn(
        drawing, body, ends
    )


def dedented(lines: list[Line]) -> list[Line]:
    width = min(len(text) - len(text.lstrip()) for _, text in lines if text.strip())
    return [Line(number, text[width:].rstrip()) for number, text in lines]


def _is_size(text: str, rest: list[Line]) -> bool:
    """Among walls of 1, `11 111` is one more row."""
    like_a_row = not text.strip("1 ") and any("1" in line.text for line in rest)
    return bool(SIZE_LINE.fullmatch(text)) and (not like_a_row or str(len(rest)) in text.split())


def _space_is_floor(texts: list[str]) -> bool:
    whole = "".join(texts).lower()
    digits = set("01") & set(whole)
    written = any(sign in whole for sign in WRITTEN_FLOOR)
    if " " not in whole or len(digits) > (not written) or any(word in whole for word in WORDS):
        return False
    if not (written or digits):
        return True
    shapes = {tuple(map(len, text.split())) for text in texts if text.strip()}
    is_packed = all(len(shape) == 1 for shape in shapes)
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


def _drawn(lines: list[Line], filled: list[Line], ends: list[Cell]) -> list[GridRow]:
    if len(lines) == 2 * len(filled) - 1 and lines[::2] == filled:
        lines = filled  # double spacing
    lines = _aligned(lines, filled, ends)
    # Editors drop the trailing spaces that are open floor here.
    width = max(len(line.text) for line in lines)
    check_readable(len(lines), (width + 1) // 2)
    texts = _narrowed([line.text.ljust(width) for line in lines], lines[0])
    return [
        make_row(Line(line.number, line.text.ljust(width)), text)
        for line, text in zip(lines, texts, strict=True)
    ]


def _aligned(lines: list[Line], filled: list[Line], ends: list[Cell]) -> list[Line]:
    """Padding a row with floor is right only if nothing slipped sideways. Between a top and a
    bottom wall, a row out of line is a slip; without those, it may well be meant."""
    bare = dedented(lines)
    open_left = [line for line in bare if not line.text[:1].strip()]
    longest = max(len(line.text.rstrip()) for line in filled)
    typed = {line.number for line in lines if len(line.text) >= longest}
    usual, count = Counter(len(line.text) for line in bare).most_common(1)[0]
    walled, width = _is_walled([line.text.strip() for line in filled]), max(len(t) for _, t in bare)
    blocked = any(
        c >= width or (r < len(bare) and bare[r].text[c : c + 1] in ("#", "█")) for r, c in ends
    )
    doubts = []
    if all(line.text[0].isspace() for line in filled) and (
        2 * len(open_left) >= len(bare) or (blocked and not walled)
    ):
        doubts.append((lines[0], "are the spaces before each row indentation, or floor?"))
        bare = [Line(number, text.rstrip()) for number, text in lines]
    elif len(bare) > 2 and all(line.text.startswith("  ") for line in bare[1:]):
        doubts.append((lines[0], "is this row meant to be indented less than all the others?"))
    for line in open_left if len(open_left) <= 2 < len(bare) - 2 else []:
        if not line.text and line.number not in typed:
            doubts.append((line, "is this empty line a row of floor?"))
    for line in bare if count > max(2, len(bare) / 2) and not doubts else []:
        if len(line.text) > usual:
            doubts.append((line, f"it has {len(line.text)} cells; should it have {usual}?"))
    for line, doubt in doubts[:1]:
        if walled:
            raise line.error(f"{doubt} Line the rows up, or write floor as .")
        line.warn(f"{doubt} Each space was read as floor; a dot for floor leaves no doubt")
    return bare


def _is_walled(texts: list[str]) -> bool:
    """The first and last rows are as long as most, and all wall but for one sign each."""
    width = Counter(map(len, texts)).most_common(1)[0][0]
    edges = [text if text[1::2].strip() else text[::2] for text in (texts[0], texts[-1])]
    return min(len(texts[0]), len(texts[-1])) >= width - 1 and all(
        max(Counter(edge).values()) >= max(3, len(edge) - 1) for edge in edges
    )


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

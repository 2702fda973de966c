"""Routes as a sheet in which the route's cells are numbered in order."""

from __future__ import annotations

from cpmaze.errors import quote
from cpmaze.formats.route_kinds.listing import Listing
from cpmaze.formats.route_kinds.pairs import is_title
from cpmaze.formats.text import COMMENT, Line, fields, separator_of, whole_number
from cpmaze.puzzle.grid import Cell, check_readable, show

EMPTY = ("", ".", "..", "-", "--", "_", "\u00b7", "nan", "NaN", "NA", "None")
Row = tuple[Line, list[str]]


def read_sheet(lines: list[Line]) -> Listing | None:
    """None if the lines are not such a sheet."""
    content = [
        line for line in lines if line.text.strip(" ") and not COMMENT.match(line.text.lstrip())
    ]
    separator = separator_of(content)
    rows = [(line, fields(line, separator)) for line in content if separator or line.text.strip()]
    titles = 0
    while titles < len(rows) and is_title(rows[titles][0]):
        titles += 1
    rows = _without_headings(rows[titles:])
    numbered = numbered_cells(rows)
    if numbered is None:
        return None
    if titles and all(field in EMPTY for field in rows[0][1]) and separator:
        raise rows[0][0].error(
            "is this empty row a gap under the title, or row 0 of the grid? Remove the title"
        )
    if separator is None and len({len(row) for _, row in rows}) > 1:
        raise rows[0][0].error("the rows differ in length; put a dot in each empty cell")
    return sheet_listing(rows, numbered)


def numbered_cells(rows: list[Row]) -> list[tuple[int, Cell]] | None:
    """Each number with its cell, if they look like 1, 2, 3... Pairs of coordinates never do,
    since neighbours share one."""
    words = [field for _, row in rows for field in row]
    has_gaps = any(word in EMPTY for word in words)
    values = [
        (value, (r, c))
        for r, (_, row) in enumerate(rows)
        for c, field in enumerate(row)
        if (value := whole_number(field)) is not None
    ]
    width = max((len(row) for _, row in rows), default=0)
    numbers = [value for value, _ in values]
    if not has_gaps and width > 2 and numbers.count(0) > 1:
        values = [item for item in values if item[0]]  # zeros stand for empty cells
        numbers = [value for value, _ in values]
    plausible = (
        len(numbers) > 1 + (len(rows) == 1)
        and (has_gaps or width > 2 or len(set(numbers)) == len(words) > 2)
        and len(set(numbers)) > 0.8 * len(numbers)
        and 0 <= min(numbers) <= 1
        and sorted(numbers)[-2] <= len(numbers) + 2
        and len(numbers) > 0.6 * sum(word not in (*EMPTY, "0") for word in words)
    )
    return sorted(values) if plausible else None


def sheet_listing(rows: list[Row], numbered: list[tuple[int, Cell]]) -> Listing:
    for r, (line, row) in enumerate(rows):
        for c, field in enumerate(row):
            if field not in EMPTY and whole_number(field) is None:
                raise line.error(f"{quote(field)} at {show((r, c))} is not a step's number")
    listing = Listing(frame=check_readable(len(rows), max(len(row) for _, row in rows)))
    for expected, (number, cell) in enumerate(numbered, numbered[0][0]):
        line = rows[cell[0]][0]
        if number != expected:
            fault = f"{number} comes twice" if number < expected else f"{expected} is missing"
            raise line.error(f"the sheet has {number} at {show(cell)}, and the number {fault}")
        listing.add(cell, line.place)
    return listing


def _without_headings(rows: list[Row]) -> list[Row]:
    """Drop a first row and column that only count the others, as pandas writes them."""
    if len(rows) < 2 or rows[0][1][:1] != [""]:
        return rows
    top, side = rows[0][1][1:], [row[0] if row else "" for _, row in rows[1:]]
    for first in (0, 1):
        if all(axis == [str(first + i) for i in range(len(axis))] for axis in (top, side)):
            return [(line, row[1:]) for line, row in rows[1:]]
    return rows

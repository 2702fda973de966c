"""Routes as a sheet in which the route's cells are numbered in order."""

from __future__ import annotations

import re
from itertools import pairwise

from cpmaze.errors import quote
from cpmaze.puzzle.grid import Cell, check_readable, show
from cpmaze.reading.route_files.listing import Listing
from cpmaze.reading.route_files.remarks import is_title
from cpmaze.reading.tokens.cells import MARKDOWN_DIVIDER, GridRow, without_outer_bars
from cpmaze.reading.tokens.document import DIVIDER, HASH_COMMENT, Document
from cpmaze.reading.tokens.lines import Line, fields, separator_of, whole_number
from cpmaze.reading.tokens.margins import counts
from cpmaze.reading.tokens.prose import check_edge_rows, not_understood

EMPTY = ("", ".", "..", "-", "--", "_", "\u00b7", "nan", "NaN", "NA", "None", "null")


def read_sheet(document: Document) -> Listing | None:
    """None if the lines are not such a sheet."""
    content = [
        line
        for line in document.lines
        if line.text.strip(" ")
        and not (HASH_COMMENT.match(line.text.lstrip()) or DIVIDER.fullmatch(line.text))
    ]
    wordy = [i for i, line in enumerate(content) if not _is_remark(line)]
    lines = content[wordy[0] : wordy[-1] + 1] if wordy else []
    rows = _without_headings(_rows([Line(n, re.split(r"\s#\s", text)[0]) for n, text in lines]))
    numbered = numbered_cells(rows)
    if numbered is None:
        return None
    remarks = content[: wordy[0]] + content[wordy[-1] + 1 :]
    for line in remarks:
        if _may_be_a_row(line, separator_of(lines)):
            raise not_understood(line)
    check_edge_rows(rows, content[: wordy[0]])
    if separator_of(lines) is None and len({len(row.cells) for row in rows}) > 1:
        raise rows[0].line.error("the rows differ in length; put a dot in each empty cell")
    if (
        len(lines) > 1
        and MARKDOWN_DIVIDER.fullmatch(lines[1].text)
        and rows[0].line.number == lines[0].number
        and not any(rows[0].cells)
    ):
        raise lines[0].error(
            "is this an empty header, or row 0 of the grid? Remove the line under it"
        )
    document.pass_over_all_but(lines)
    return sheet_listing(rows, numbered)


def _is_remark(line: Line) -> bool:
    return is_title(line) and not all(
        word in EMPTY or whole_number(word) is not None for word in re.split(r"[\s,;|]+", line.text)
    )


def _may_be_a_row(line: Line, separator: str | None) -> bool:
    """A title has its words first, and no more than one number that stands alone."""
    cells = [word in EMPTY or whole_number(word) is not None for word in fields(line, separator)]
    if separator:
        return cells[0] or any(word.isdigit() for word in fields(line, separator))
    return any(map(all, pairwise(cells)))


def _rows(lines: list[Line]) -> list[GridRow]:
    separator = separator_of(lines)
    if separator == "|":
        bare = without_outer_bars(
            [line for line in lines if not MARKDOWN_DIVIDER.fullmatch(line.text)]
        )
        kept = {line.number: line for line in lines}
        return [GridRow(kept[line.number], fields(line, separator)) for line in bare]
    return [
        GridRow(line, fields(line, separator)) for line in lines if separator or line.text.strip()
    ]


def numbered_cells(rows: list[GridRow]) -> list[tuple[int, Cell]] | None:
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


def sheet_listing(rows: list[GridRow], numbered: list[tuple[int, Cell]]) -> Listing:
    for r, (line, row) in enumerate(rows):
        for c, field in enumerate(row):
            if field not in EMPTY and whole_number(field) is None:
                raise line.error(f"{quote(field)} at {show((r, c))} is not a step's number")
    listing = Listing(
        "a sheet of numbered cells",
        frame=check_readable(len(rows), max(len(row) for _, row in rows)),
    )
    for expected, (number, cell) in enumerate(numbered, numbered[0][0]):
        line = rows[cell[0]][0]
        if number != expected:
            fault = f"{number} comes twice" if number < expected else f"{expected} is missing"
            raise line.error(f"the sheet has {number} at {show(cell)}, and the number {fault}")
        listing.add(cell, line.place)
    return listing


def _without_headings(rows: list[GridRow]) -> list[GridRow]:
    """Drop a first row and column that only count the others, as pandas writes them."""
    if len(rows) < 2 or list(rows[0].cells[:1]) != [""]:
        return rows
    top, side = rows[0].cells[1:], [cells[0] if cells else "" for _, cells in rows[1:]]
    if counts(top) and counts(side) and top[0] in ("A", side[0]):
        return [GridRow(line, cells[1:]) for line, cells in rows[1:]]
    return rows

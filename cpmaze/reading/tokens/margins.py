"""What stands at the edges of a table and is no part of it: its size, headings, empty cells."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence

from cpmaze.reading.tokens.cells import GridRow, make_row
from cpmaze.reading.tokens.document import Document

SIZE_LINE = re.compile(r"\s*+(\d{1,4})(?:(?:\s*+[xX\u00d7*,;]\s*+|\s++)(\d{1,4}))?[\s,;]*+")


def without_size_line(document: Document, rows: list[GridRow]) -> list[GridRow]:
    """Contest files begin with their size. A line that could be a row stays one."""
    found = SIZE_LINE.fullmatch(rows[0].line.text) if len(rows) > 1 else None
    if not found:
        return rows
    body = without_padding(rows[1:])
    if not body or sorted(map(int, found.groups(found[1]))) != sorted(
        [len(body), len(body[0].cells)]
    ):
        return rows
    first = [cell for cell in rows[0].cells if cell]
    if len(first) == len(body[0].cells) and not _cells_of(body) <= {"0", "1"} and _is_numeric(body):
        return rows
    if len(first) == len(body[0].cells) and set(first) <= {"0", "1"}:
        return rows
    document.pass_over(rows[0].line)
    return rows[1:]


def without_padding(rows: list[GridRow]) -> list[GridRow]:
    """Drop the empty rows and columns around a grid, unless it has empty cells of its own."""
    filled = [row for row in cropped(rows) if any(row.cells)]
    return filled if all(isinstance(cells, str) or all(cells) for _, cells in filled) else rows


def cropped(rows: list[GridRow]) -> list[GridRow]:
    """The smallest box around the cells that are not empty."""
    if all(isinstance(cells, str) or all(cells) for _, cells in rows):
        return rows
    used = [[c for c, cell in enumerate(cells) if cell] for _, cells in rows]
    filled = [r for r, columns in enumerate(used) if columns]
    if not filled:
        return []
    left, right = min(used[r][0] for r in filled), max(used[r][-1] for r in filled) + 1
    return [make_row(line, cells[left:right]) for line, cells in rows[filled[0] : filled[-1] + 1]]


def without_headings(
    document: Document, rows: list[GridRow], expected: Collection[str] = ()
) -> list[GridRow]:
    """Drop a first row and a first column that only count the others."""
    if len(rows) < 2 or not rows[0].cells:
        return rows
    top, body = list(rows[0].cells), rows[1:]
    side = [row.cells[0] if row.cells else "" for row in body]
    corner = top[0].strip() in ("", "\\", "/") or (top[0].isalpha() and len(top[0]) > 1)
    both = (corner and counts(top[1:])) or (len(top) == len(body[0].cells) - 1 > 1 and counts(top))
    if both and counts(side):
        document.pass_over(rows[0].line)
        return _without_first_column(document, body)
    if _is_heading(top, body, expected):
        document.pass_over(rows[0].line)
        rows = body
    if len(rows) > 2 and all(len(row.cells) > 1 for row in rows):
        side = [row.cells[0] for row in rows]
        if counts(side) and _is_heading(
            side, [GridRow(r.line, r.cells[1:]) for r in rows], expected
        ):
            return _without_first_column(document, rows)
    return rows


def counts(cells: Sequence[str]) -> bool:
    """Whether the cells are 0 1 2, 1 2 3, V1 V2 V3 or A B C."""
    if not cells:
        return False
    prefix = cells[0].rstrip("0123456789")
    if all(cell.upper() == chr(ord("A") + i) for i, cell in enumerate(cells)):
        return True
    return any(all(c == f"{prefix}{i}" for i, c in enumerate(cells, first)) for first in (0, 1))


def _is_heading(cells: Sequence[str], body: list[GridRow], expected: Collection[str]) -> bool:
    """They count, and cannot be cells like the others."""
    if len(cells) < 2 or not counts(cells):
        return False
    others = _cells_of(body)
    if cells[0] in ("A", "a"):
        return len(cells) > 2 and not any(len(cell) == 1 and cell in "ABCDabcd" for cell in others)
    if not cells[0].isdigit() or not _is_numeric(body):
        return not others & set(cells) or len(set(cells) - others) > 1
    others.update(expected)
    return len(set(cells) - others) > 2 or (others == {"0", "1"} and len(cells) > 2)


def _without_first_column(document: Document, rows: list[GridRow]) -> list[GridRow]:
    document.report.notes.append("the first column only numbers the rows, and was passed over")
    return [make_row(row.line, row.cells[1:]) for row in rows]


def _cells_of(rows: list[GridRow]) -> set[str]:
    return set[str]().union(*(row.cells for row in rows))


def _is_numeric(rows: list[GridRow]) -> bool:
    return any(cell.isdigit() for cell in _cells_of(rows))

"""The cells of one sheet, as a person sees them."""

from __future__ import annotations

import re
from collections import Counter
from datetime import date, time, timedelta
from itertools import product
from typing import Any

from openpyxl.cell.read_only import EMPTY_CELL, ReadOnlyCell
from openpyxl.utils import get_column_letter

from cpmaze.errors import CpmazeError
from cpmaze.files.disk import MAX_FILE_BYTES
from cpmaze.puzzle.colors import hex_code
from cpmaze.puzzle.grid import Cell
from cpmaze.reading.tokens.document import DATE
from cpmaze.reading.tokens.statements import NAMES
from cpmaze.reading.workbooks.fills import WHITE, FillNames, is_painted
from cpmaze.reading.workbooks.layout import COLUMNS, Layout
from cpmaze.reading.workbooks.limits import check_cells

# None is a cell that the sheet does not list, which has the fill of its row or column.
Rows = list[list[str | None]]
CELL_WORD = re.compile(f".|wall|{NAMES['start']}|{NAMES['goal']}")


def sheet_cells(
    sheet: Any, layout: Layout, fills: FillNames | None, most_rows: int
) -> list[list[str]]:
    """Rows of one length. With `fills`, an empty cell stands for its paint."""
    rows, typed = _listed(sheet, layout, fills, most_rows)
    if fills:
        _paint_lines(rows, typed, sheet, layout, fills)
    _fill_merged(rows, layout, is_grid=fills is not None)
    while rows and not any(rows[-1]):
        rows.pop()
    width = max((c + 1 for row in rows for c, text in enumerate(row) if text), default=0)
    check_cells(width * len(rows))
    return [[text or "" for text in row[:width]] + [""] * (width - len(row)) for row in rows]


def _listed(
    sheet: Any, layout: Layout, fills: FillNames | None, most_rows: int
) -> tuple[Rows, int]:
    """The cells that the sheet lists, and how many of them have a value."""
    sheet.reset_dimensions()  # some programs store wrong ones
    rows: Rows = []
    typed = length = shown = 0
    for cells in sheet.iter_rows():
        row: list[str | None] = []
        rows.append(row)
        for cell in cells:
            if cell is EMPTY_CELL:
                row.append(None)
            elif (
                cell.value is None
                and cell.data_type != "str"
                and cell.coordinate in layout.formulas
            ):
                raise CpmazeError(
                    f"line {cell.row}: the formula in {cell.coordinate} has no stored result; "
                    "open the workbook and save it again"
                )
            elif text := _text(cell.value):
                typed, length = typed + 1, length + len(text)
                row.append(text)
            else:
                row.append(fills.name(cell.fill, cell.coordinate) if fills else "")
            if length > MAX_FILE_BYTES:
                raise CpmazeError("its text is past the limit for files, 64 MB")
        shown += any(row) and len(rows) - 1 not in layout.hidden_rows
        if shown > most_rows:
            raise CpmazeError(f"it is past the limit of {most_rows} rows")
    return rows, typed


def _text(value: object) -> str:
    if isinstance(value, date | time | timedelta):
        return DATE
    return "" if value is None else " ".join(str(value).split())


def _fill_merged(rows: Rows, layout: Layout, is_grid: bool) -> None:
    """Each cell of a range gets its value, unless that is a title, which is only centred there."""
    counts = Counter(text for row in rows for text in row) if layout.merged else Counter()
    for lines, columns in layout.merged:
        top, left = lines[0], columns[0]
        if top < len(rows) and left < len(rows[top]) and (text := rows[top][left]):
            is_color = is_grid and (counts[text] > 1 or hex_code(text.lower()))
            spread = text if len(text) == 1 or text.isdigit() or is_color else ""
            _grow(rows, lines, columns.stop)
            for r in lines:
                rows[r][left : columns.stop] = [spread] * len(columns)
            rows[top][left] = text


def _paint_lines(rows: Rows, typed: int, sheet: Any, layout: Layout, fills: FillNames) -> None:
    """Fills that are set on whole rows and columns, within the box around all that is in use.

    Where most cells are typed, paint around them, and under the whole sheet, is decoration.
    """
    numbers = {*layout.row_styles.values(), *layout.column_styles.values()}
    styles = {n: ReadOnlyCell(sheet, 1, 1, None, style_id=n).fill for n in numbers}
    paints = {n: fill for n, fill in styles.items() if is_painted(fill)}
    if not paints:
        return
    titles = {r for r, row in enumerate(rows) if _is_title(row)}
    used = [
        (r, c) for r, row in enumerate(rows) for c, t in enumerate(row) if t and r not in titles
    ]
    ground = layout.column_styles.get(COLUMNS - 1)  # it has no edge to bound the box
    across, down = (
        [line for line, n in styled.items() if n in paints and n != ground]
        for styled in (layout.row_styles, layout.column_styles)
    )

    def painted(across: list[int], down: list[int]) -> dict[Cell, int]:
        lines, columns = (
            range(min(found, default=0), max(found, default=-1) + 1)
            for found in (across + [r for r, _ in used], down + [c for _, c in used])
        )
        _grow(rows, lines, columns.stop)
        return {
            (r, c): n
            for r, c in product(set(lines) - titles, columns)
            if rows[r][c] is None
            and (n := layout.row_styles.get(r, layout.column_styles.get(c, -1))) in paints
        }

    if len(used) + len(cells := painted(across, down)) <= 2 * typed:
        cells = {cell: n for cell, n in painted([], []).items() if n != ground}
    for (r, c), number in cells.items():
        name = fills.name(paints[number], f"{get_column_letter(c + 1)}{r + 1}")
        rows[r][c] = "" if name == WHITE else name


def _is_title(row: list[str | None]) -> bool:
    texts = [text.lower() for text in row if text]
    return len(texts) == 1 and not (hex_code(texts[0]) or CELL_WORD.fullmatch(texts[0]))


def _grow(rows: Rows, lines: range, width: int) -> None:
    check_cells(lines.stop * width)
    rows += [[] for _ in range(lines.stop - len(rows))]
    for r in lines:
        rows[r] += [None] * (width - len(rows[r]))

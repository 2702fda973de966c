"""The cells of one sheet, as a person sees them."""

from __future__ import annotations

from collections import Counter
from datetime import date, time, timedelta
from typing import Any

from openpyxl.cell.read_only import EMPTY_CELL, ReadOnlyCell
from openpyxl.utils import get_column_letter

from cpmaze.errors import CpmazeError
from cpmaze.files.disk import MAX_FILE_BYTES
from cpmaze.puzzle.colors import PALETTE
from cpmaze.reading.tokens.document import DATE
from cpmaze.reading.workbooks.fills import WHITE, FillNames, is_painted
from cpmaze.reading.workbooks.layout import COLUMNS, Layout
from cpmaze.reading.workbooks.limits import check_cells

# None is a cell that the sheet does not list, which has the fill of its row or column.
Rows = list[list[str | None]]


def sheet_cells(
    sheet: Any, layout: Layout, fills: FillNames | None, most_rows: int
) -> list[list[str]]:
    """Rows of one length. With `fills`, an empty cell stands for its paint."""
    rows, typed = _listed(sheet, layout, fills, most_rows)
    if fills:
        _paint_lines(rows, typed, sheet, layout, fills)
    counts = Counter(text for row in rows for text in row) if layout.merged else Counter()
    for lines, columns in layout.merged:
        top, left = lines[0], columns[0]
        text = (rows[top][left] if top < len(rows) and left < len(rows[top]) else "") or ""
        # A title is centred over several cells, and fills only one.
        is_cell = fills and (counts[text] > 1 or text.lower() in PALETTE or text.startswith("#"))
        spread = text if len(text) == 1 or text.isdigit() or is_cell else ""
        _grow(rows, *((lines.stop, columns.stop) if spread else (0, 0)))
        for row in rows[top : lines.stop]:
            row[left : columns.stop] = [spread] * len(row[left : columns.stop])
        if text:
            rows[top][left] = text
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


def _paint_lines(rows: Rows, typed: int, sheet: Any, layout: Layout, fills: FillNames) -> None:
    """Fills that are set on whole rows and columns, within the box around all that is in use.

    Where most cells are typed, such fills are only decoration.
    """
    numbers = {*layout.row_styles.values(), *layout.column_styles.values()}
    styles = {n: ReadOnlyCell(sheet, 1, 1, None, style_id=n).fill for n in numbers}
    across = [r for r, n in layout.row_styles.items() if is_painted(styles[n])]
    down = [c for c, n in layout.column_styles.items() if is_painted(styles[n])]
    if not (across or down):
        return
    used = [(r, c) for r, row in enumerate(rows) for c, text in enumerate(row) if text]
    ground = layout.column_styles.get(COLUMNS - 1)  # of the whole sheet, which has no edge
    across = [r for r in across if layout.row_styles[r] != ground]
    down = [c for c in down if layout.column_styles[c] != ground]
    lines, columns = (
        range(min(found, default=0), max(found, default=-1) + 1)
        for found in (across + [r for r, _ in used], down + [c for _, c in used])
    )
    _grow(rows, lines.stop, columns.stop)
    bare = {
        (r, c): styles[number]
        for r in lines
        for c in columns
        if rows[r][c] is None
        and (number := layout.row_styles.get(r, layout.column_styles.get(c))) is not None
        and is_painted(styles[number])
    }
    for (r, c), fill in bare.items() if len(used) + len(bare) > 2 * typed else ():
        name = fills.name(fill, f"{get_column_letter(c + 1)}{r + 1}")
        rows[r][c] = "" if name == WHITE else name


def _grow(rows: Rows, height: int, width: int) -> None:
    check_cells(height * width)
    rows += [[] for _ in range(height - len(rows))]
    for row in rows[:height]:
        row += [None] * (width - len(row))

"""An Excel workbook as CSV text, so that it is read like any other table."""

from __future__ import annotations

import csv
import io
import warnings
import zipfile
from typing import TYPE_CHECKING

from cpmaze.errors import CpmazeError, quote
from cpmaze.files.text import decode, warn
from cpmaze.reading.report import ReadReport
from cpmaze.reading.tokens.document import DATE
from cpmaze.reading.workbooks.limits import MAX_CELLS, check_archive

if TYPE_CHECKING:
    from cpmaze.reading.workbooks.layout import Layout

HIDDEN = "//"  # a comment, so that the other lines keep the numbers of their rows


def file_text(
    data: bytes, report: ReadReport, fills: bool = True, records: int | None = None
) -> str:
    """The text of a file, which may be a workbook.

    With `fills`, an empty cell that is painted is read as the name of its colour. A table of
    people has at most so many `records`, and dates in it need no warning.
    """
    if not data.startswith(b"PK\x03\x04"):
        return decode(data)
    try:
        with warnings.catch_warnings(action="ignore"):
            sheets = _sheets(data, fills, records or MAX_CELLS)
    except (CpmazeError, MemoryError):
        raise
    except Exception:  # openpyxl fails in many ways on a damaged file
        raise CpmazeError("this is not an .xlsx workbook; save it as CSV or plain text") from None
    if len(sheets) > 1:
        names = ", ".join(map(quote, list(sheets)[:5]))
        raise CpmazeError(f"several sheets are in use ({names}); keep one, or save it as CSV")
    out = io.StringIO()
    for name, (rows, layout) in sheets.items():
        report.notes.append(f"the lines are the rows of the sheet {quote(name)}")
        rows = _visible(rows, layout)
        dated = (number for number, row in enumerate(rows, 1) if DATE in row)
        if not records and (number := next(dated, None)):
            warn(
                f"line {number} has a date or a time, shown here as {DATE}; Excel makes those of "
                "entries such as 1-2, unless the cells are formatted as text"
            )
        csv.writer(out, lineterminator="\n").writerows(row if row != [""] else [] for row in rows)
    return out.getvalue()


def _sheets(data: bytes, fills: bool, most_rows: int) -> dict[str, tuple[list[list[str]], Layout]]:
    """The visible sheets that hold anything."""
    check_archive(archive := zipfile.ZipFile(io.BytesIO(data)))

    from openpyxl.reader.excel import ExcelReader
    from openpyxl.xml.constants import ARC_STYLE

    from cpmaze.reading.workbooks.fills import FillNames
    from cpmaze.reading.workbooks.layout import Layout
    from cpmaze.reading.workbooks.sheet import sheet_cells

    book = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    book.read_manifest()
    book.read_workbook()
    layouts = {
        sheet.name: Layout(archive.open(link.target))
        for sheet, link in book.parser.find_sheets()
        if link.target in book.valid_files
    }
    book.read()
    has_styles = ARC_STYLE in book.valid_files
    names = FillNames(archive.read(ARC_STYLE) if has_styles else b"<none/>") if fills else None
    return {
        sheet.title: (rows, layouts[sheet.title])
        for sheet in book.wb.worksheets
        if sheet.sheet_state == "visible"
        and (rows := sheet_cells(sheet, layouts[sheet.title], names, most_rows))
    }


def _visible(rows: list[list[str]], layout: Layout) -> list[list[str]]:
    lines = sorted(r for r in layout.hidden_rows if r < len(rows))
    columns = {c for c in layout.hidden_columns if c < len(rows[0])}
    for noun, hidden in (("rows", lines), ("columns", sorted(columns))):
        if hidden:
            shown = ", ".join(str(number + 1) for number in hidden[:8]) + ", ..." * (
                len(hidden) > 8
            )
            warn(f"hidden {noun} were left out: {shown}")
    return [
        [HIDDEN] if r in layout.hidden_rows else [t for c, t in enumerate(row) if c not in columns]
        for r, row in enumerate(rows)
    ]

"""An Excel workbook as CSV text, so that it is read like any other table."""

from __future__ import annotations

import csv
import io
import warnings
import zipfile
from typing import Any

from cpmaze.errors import CpmazeError, quote
from cpmaze.files.disk import MAX_FILE_BYTES
from cpmaze.files.text import decode
from cpmaze.puzzle.colors import PALETTE
from cpmaze.reading.report import ReadReport

MAX_CELLS = 2**21
# Where Excel's standard colours are nearer to another colour of ours than to their namesake.
STANDARD = {
    "#ff0000": "red", "#00ff00": "green", "#008000": "green", "#00b050": "green",
    "#92d050": "green", "#0000ff": "blue", "#0070c0": "blue", "#00b0f0": "blue",
    "#ffff00": "yellow", "#ffc000": "orange", "#7030a0": "purple", "#800080": "purple",
}  # fmt: skip


def file_text(data: bytes, report: ReadReport, fills: bool = True) -> str:
    """The text of a file, which may be a workbook.

    With `fills`, an empty cell that is painted is read as the name of its colour.
    """
    if not data.startswith(b"PK\x03\x04"):
        return decode(data)
    try:
        with warnings.catch_warnings(action="ignore"):
            sheets = _sheets(data, fills)
    except CpmazeError:
        raise
    except Exception:  # openpyxl fails in many ways on a damaged file
        raise CpmazeError("this is not an .xlsx workbook; save it as CSV or plain text") from None
    if len(sheets) > 1:
        names = ", ".join(map(quote, list(sheets)[:5]))
        raise CpmazeError(f"several sheets are in use ({names}); keep one, or save it as CSV")
    out = io.StringIO()
    for name, rows in sheets.items():
        report.notes.append(f"the lines are the rows of the sheet {quote(name)}")
        width = max(map(len, rows))
        csv.writer(out, lineterminator="\n").writerows(
            row + [""] * (width - len(row)) if width > 1 else [cell for cell in row if cell]
            for row in rows
        )
    return out.getvalue()


def _sheets(data: bytes, fills: bool) -> dict[str, list[list[str]]]:
    """The visible sheets that hold anything."""
    import openpyxl

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > 4 * MAX_FILE_BYTES:
            raise CpmazeError("unpacked, it is past the limit for workbooks, 256 MB")
    values, formulas = (
        openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=computed)
        for computed in (True, False)
    )
    visible = [sheet for sheet in values.worksheets if sheet.sheet_state == "visible"]
    return {s.title: rows for s in visible if (rows := _rows(s, formulas[s.title], fills))}


def _rows(sheet: Any, formulas: Any, fills: bool) -> list[list[str]]:
    rows: list[list[str]] = []
    names: dict[str, str] = {}
    width = 1
    for one in (sheet, formulas):
        one.reset_dimensions()  # some programs store wrong ones
    for cells, sources in zip(sheet.iter_rows(), formulas.iter_rows(values_only=True), strict=True):
        row = []
        for cell, source in zip(cells, sources, strict=True):
            if cell.value is None and source is not None and cell.data_type != "str":
                raise CpmazeError(
                    f"line {len(rows) + 1}: the formula {quote(source)} has no stored result; "
                    "open the workbook and save it again"
                )
            text = "" if cell.value is None else " ".join(str(cell.value).split())
            row.append(text or (_fill(cell, names) if fills else ""))
        while row and not row[-1]:
            row.pop()
        rows.append(row)
        width = max(width, len(row))
        if width * len(rows) > MAX_CELLS:
            raise CpmazeError(f"it is past the limit of {MAX_CELLS} cells in a sheet")
    while rows and not rows[-1]:
        rows.pop()
    return rows


def _fill(cell: Any, names: dict[str, str]) -> str:
    """The name of a cell's fill, or a space for white. Different fills get different names."""
    if getattr(cell.fill, "fill_type", None) != "solid":
        return ""
    color = cell.fill.fgColor
    if color.type == "rgb":
        code = "#" + color.rgb[-6:].lower()
    elif color.type == "theme" and color.theme in (0, 1):
        grey = round(255 * (max(0, color.tint) if color.theme else 1 + min(0, color.tint)))
        code = "#" + f"{grey:02x}" * 3
    else:
        raise CpmazeError(
            f"line {cell.row}: cell {cell.coordinate} is empty but has a theme colour; "
            "type a letter in it, or use a standard colour"
        )
    if code not in names:
        name = _nearest(code)
        names[code] = " " if code == "#ffffff" else code if name in names.values() else name
    return names[code]


def _nearest(code: str) -> str:
    named = {value: name for name, value in reversed(PALETTE.items())} | STANDARD

    def distance(other: str) -> int:
        return sum(
            (a - b) ** 2
            for a, b in zip(*(bytes.fromhex(c[1:]) for c in (code, other)), strict=True)
        )

    return named[min(named, key=distance)]

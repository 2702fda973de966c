"""What a sheet says of whole rows, columns and ranges. openpyxl leaves it out when it streams a
sheet, and otherwise makes an object for every cell of every range."""

from __future__ import annotations

from typing import IO
from xml.parsers import expat

from openpyxl.utils import get_column_letter, range_boundaries

from cpmaze.errors import CpmazeError
from cpmaze.reading.workbooks.limits import MAX_OTHER_ITEMS, check_cells

COLUMNS, ROWS = 2**14, 2**20  # the most that a sheet has
YES = ("1", "true")
OF_A_CELL = {"v", "is", "t", "r"}


class Layout:
    """Rows and columns count from 0, and styles are given by their numbers."""

    def __init__(self, sheet: IO[bytes]) -> None:
        self.hidden_rows: set[int] = set()
        self.hidden_columns: set[int] = set()
        self.row_styles: dict[int, int] = {}
        self.column_styles: dict[int, int] = {}
        self.merged: list[tuple[range, range]] = []
        self.formulas: set[str] = set()  # the names of the cells that have one
        self._row, self._name = -1, ""
        self._in_row = self._others = self._spanned = 0
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._take
        parser.ParseFile(sheet)

    def _take(self, tag: str, given: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        if tag == "c":
            self._name, self._in_row = given.get("r", ""), self._in_row + 1
        elif tag == "f":
            self.formulas.add(self._name or f"{get_column_letter(self._in_row)}{self._row + 1}")
        elif tag == "row":
            self._take_row(given)
        elif tag not in OF_A_CELL:
            self._others += 1
            self._take_range(tag, given)
        if self._in_row > COLUMNS or self._row >= ROWS or self._others > MAX_OTHER_ITEMS:
            raise CpmazeError(
                f"a sheet is past the limit of {ROWS} rows, {COLUMNS} columns or "
                f"{MAX_OTHER_ITEMS} ranges and formats"
            )

    def _take_row(self, given: dict[str, str]) -> None:
        self._span(range_boundaries(self._name)[0] if self._name else self._in_row)
        self._row, self._name, self._in_row = int(given.get("r", self._row + 2)) - 1, "", 0
        if given.get("hidden") in YES:
            self.hidden_rows.add(self._row)
        if given.get("customFormat") in YES:
            self.row_styles[self._row] = int(given.get("s", 0))

    def _take_range(self, tag: str, given: dict[str, str]) -> None:
        if tag == "mergeCell":
            left, top, right, bottom = range_boundaries(given["ref"])
            self.merged.append((range(top - 1, bottom), range(left - 1, right)))
            self._span((bottom - top + 1) * (right - left + 1))
        elif tag == "col":
            columns = range(int(given["min"]) - 1, min(int(given["max"]), COLUMNS))
            self._span(len(columns))
            self.hidden_columns.update(columns if given.get("hidden") in YES else ())
            self.column_styles |= dict.fromkeys(columns, int(given.get("style", 0)))

    def _span(self, cells: int) -> None:
        self._spanned += cells
        check_cells(self._spanned)

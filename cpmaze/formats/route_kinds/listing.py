"""Cells as a file lists them, before they are checked as a route."""

from __future__ import annotations

from dataclasses import dataclass, field

from cpmaze.errors import CpmazeError
from cpmaze.puzzle.grid import Cell, Size

MAX_CELLS = 2**18
AXIS_NAMES = (
    "row rows r y i line zeile reihe ligne fila riga linha rij wiersz rad строка 行 행",
    "col cols column columns c x j spalte colonne columna colonna coluna kolom "
    "kolumna столбец 列 열",
)


@dataclass(frozen=True)
class Convention:
    """How coordinates are written, where the file itself does not say."""

    one_based: bool = False
    xy: bool = False

    def cell(self, first: int, second: int, named: bool = False) -> Cell:
        """`named` says that the file has already put the row first."""
        row, col = (second, first) if self.xy and not named else (first, second)
        return row - self.one_based, col - self.one_based


@dataclass
class Listing:
    cells: list[Cell] = field(default_factory=list)
    places: list[str] = field(default_factory=list)
    frame: Size | None = None

    def add(self, cell: Cell, place: str) -> None:
        if len(self.cells) == MAX_CELLS:
            raise CpmazeError(f"{place}: past the limit of {MAX_CELLS} cells in a route")
        self.cells.append(cell)
        self.places.append(place)


def axis_of(name: str) -> int | None:
    """0 for a name of the row, 1 for a name of the column, as in "Row" or "col_index"."""
    words = "".join(char if char.isalpha() else " " for char in name.lower()).split()
    filler = {"index", "idx", "no", "nr", "number", "pos", "position", "coord", "cell", "based"}
    words = [word for word in words if word not in filler]
    found = [
        axis for axis, names in enumerate(AXIS_NAMES) if words and set(words) <= set(names.split())
    ]
    return found[0] if found else None

"""Cells as a file lists them, before they are checked as a route."""

from __future__ import annotations

from dataclasses import dataclass, field

from cpmaze.errors import CpmazeError
from cpmaze.puzzle.geometry import Geometry
from cpmaze.puzzle.grid import Cell, Size

MAX_CELLS = 2**18


@dataclass(frozen=True)
class Convention:
    """How coordinates and moves are written, where the file itself does not say."""

    one_based: bool = False
    xy: bool = False
    geometry: Geometry | None = None  # if nobody has named one, it is the usual one

    def cell(self, first: int, second: int, named: bool = False) -> Cell:
        """`named` says that the file has already put the row first."""
        row, col = (second, first) if self.xy and not named else (first, second)
        return row - self.one_based, col - self.one_based


@dataclass
class Listing:
    kind: str
    cells: list[Cell] = field(default_factory=list)
    places: list[str] = field(default_factory=list)
    frame: Size | None = None
    geometry: Geometry | None = None  # if the file names one

    def add(self, cell: Cell, place: str) -> None:
        if len(self.cells) == MAX_CELLS:
            raise CpmazeError(f"{place}: past the limit of {MAX_CELLS} cells in a route")
        self.cells.append(cell)
        self.places.append(place)

"""Cells, sizes and grids."""

from __future__ import annotations

import operator
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from cpmaze.errors import CpmazeError, Term, quote
from cpmaze.puzzle.geometry import SQUARE, Geometry

Cell = tuple[int, int]
Fence = tuple[Cell, Cell]  # two neighbours, the smaller first

MAX_BUILD_SIDE = 200
MAX_READ_SIDE = 4096


class Size(NamedTuple):
    """A grid's shape. Searches number its cells row by row."""

    rows: int
    cols: int

    def __str__(self) -> str:
        return f"{self.rows}x{self.cols}"

    @property
    def area(self) -> int:
        return self.rows * self.cols

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.rows and 0 <= cell[1] < self.cols

    def number(self, cell: Cell) -> int:
        return cell[0] * self.cols + cell[1]

    def cell(self, number: int) -> Cell:
        return divmod(number, self.cols)

    def cells(self) -> Iterator[Cell]:
        return ((row, col) for row in range(self.rows) for col in range(self.cols))


@dataclass(frozen=True)
class Grid:
    """Where a walker can step, whatever the colours: holes have no cell, and fences stop moves."""

    size: Size
    holes: frozenset[Cell] = frozenset()
    fences: frozenset[Fence] = frozenset()
    geometry: Geometry = SQUARE

    @property
    def area(self) -> int:
        return self.size.area - len(self.holes)

    def holds(self, cell: Cell) -> bool:
        return self.size.holds(cell) and cell not in self.holes

    def cells(self) -> Iterator[Cell]:
        return (cell for cell in self.size.cells() if cell not in self.holes)

    def neighbors(self, cell: Cell) -> list[Cell]:
        """The cells one step away, in the order of the geometry's steps."""
        return [
            near
            for near in self.geometry.around(cell)
            if self.holds(near) and fence_between(cell, near) not in self.fences
        ]

    def near(self, number: int) -> list[int]:
        """The same for a numbered cell."""
        if number in self._irregular:
            cell = self.size.cell(number)
            return [] if cell in self.holes else list(map(self.size.number, self.neighbors(cell)))
        rows, cols = self.size
        row, col = divmod(number, cols)
        return [
            number + down * cols + right
            for down, right in self.geometry.steps[row & 1]
            if 0 <= row + down < rows and 0 <= col + right < cols
        ]

    @cached_property
    def _irregular(self) -> set[int]:
        cells = [cell for hole in self.holes for cell in (hole, *self.geometry.around(hole))]
        cells += [cell for fence in self.fences for cell in fence]
        return set(map(self.size.number, filter(self.size.holds, cells)))


SizeLike = int | str | Sequence[int]


def fence_between(a: Cell, b: Cell) -> Fence:
    return (a, b) if a < b else (b, a)


def show(cell: Cell) -> Term:
    return Term(f"({cell[0]},{cell[1]})", "cell", cell)


def as_cell(value: object, what: str = "a cell") -> Cell:
    """Take a cell as a pair of whole numbers or as text such as "3,4"."""
    if isinstance(value, str):
        plain = unicodedata.normalize("NFKC", value)
        match = re.fullmatch(r"\s*[(\[]?\s*(\d{1,9})\s*[,; ]\s*(\d{1,9})\s*[)\]]?\s*", plain)
        if match:
            return int(match[1]), int(match[2])
    elif (pair := _whole_pair(value)) is not None:
        return pair
    raise CpmazeError(f"{what} must be two whole numbers, row and column, not {quote(value)}")


def as_size(value: SizeLike) -> Size:
    """Take the size of a build as N, "N", "ROWSxCOLS" or (rows, cols)."""
    pair = _whole_pair(value) or _whole_pair((value, value))
    if isinstance(value, str):
        match = re.fullmatch(r"\s*(\d{1,9})\s*(?:[xX\u00d7*]\s*(\d{1,9})\s*)?", value)
        pair = (int(match[1]), int(match[2] or match[1])) if match else None
    if pair is None:
        raise CpmazeError(f"the size must be N or ROWSxCOLS, such as 10 or 8x12: {quote(value)}")
    size = Size(*pair)
    if min(size) < 1 or size.area < 2:
        raise CpmazeError(f"the size {size} is too small: a maze needs two cells or more")
    if max(size) > MAX_BUILD_SIDE:
        raise CpmazeError(
            f"the size {size} is past the limit for builds, {MAX_BUILD_SIDE}x{MAX_BUILD_SIDE}"
        )
    return size


def check_readable(rows: int, cols: int) -> Size:
    if max(rows, cols) > MAX_READ_SIDE:
        raise CpmazeError(
            f"a grid of {rows}x{cols} is past the limit for reading, "
            f"{MAX_READ_SIDE}x{MAX_READ_SIDE}"
        )
    if min(rows, cols) < 1:
        raise CpmazeError("the grid is empty")
    return Size(rows, cols)


def check_inside(size: Size, cell: Cell, what: str) -> None:
    if not size.holds(cell):
        raise CpmazeError(f"{what} {show(cell)} is outside the {size} grid (cells count from 0)")


def _whole_pair(value: object) -> Cell | None:
    try:
        first, second = value  # type: ignore[misc]
        if isinstance(first, bool) or isinstance(second, bool):  # type: ignore[has-type]
            return None
        return operator.index(first), operator.index(second)  # type: ignore[has-type]
    except (TypeError, ValueError):
        return None

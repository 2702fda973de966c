"""Sets of cells as integers, one bit for each cell, so that plain Python can flood them quickly."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import accumulate
from operator import or_

from cpmaze.puzzle.grid import Grid

Cells = int


def as_bits(cells: Iterable[int]) -> Cells:
    bits = 0
    for cell in cells:
        bits |= 1 << cell
    return bits


def members(cells: Cells) -> list[int]:
    found = []
    while cells:
        found.append(cell := cells.bit_length() - 1)
        cells ^= 1 << cell
    return found


class Around(dict[Cells, Cells]):
    """`around[cells]` is all their neighbours. A search asks for the same few sets many times."""

    def __init__(self, near: Sequence[Sequence[int]]) -> None:
        self.one = [as_bits(cells) for cells in near]  # by a cell's number

    def __missing__(self, cells: Cells) -> Cells:
        found = 0
        for cell in members(cells):
            found |= self.one[cell]
        self[cells] = found
        return found


class Target:
    """A cell to head for: each cell's `gap` to it, and for each gap the cells that are `nearer`."""

    def __init__(self, grid: Grid, cell: int) -> None:
        self.gap = grid.geometry.distances(grid.size.cell(cell), grid.size)
        rings = [0] * (max(self.gap) + 1)
        for other, gap in enumerate(self.gap):
            rings[gap] |= 1 << other
        self.nearer = list(accumulate(rings, or_, initial=0))

"""Side constraints: how many cells each colour has, and how many equal ones stand in a line."""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from statistics import median_low

from cpmaze.puzzle.geometry import Geometry
from cpmaze.puzzle.grid import Grid, Size
from cpmaze.puzzle.rules import HOLE, Rule

OUTSIDE = -1


@dataclass(frozen=True)
class SideConstraints:
    """`counts` gives some colours their fewest and most cells, the route's included. No more than
    `max_run` equal cells stand side by side in a line that a walker could follow; a hole ends a
    run. The `even` colours have as many cells as one another, to within one, however many the
    others leave them."""

    counts: Mapping[int, tuple[int, int]] = field(default_factory=dict, hash=False)
    max_run: int | None = None
    even: tuple[int, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.is_counting or self.max_run)

    @property
    def is_counting(self) -> bool:
        return bool(self.counts or self.even)

    def lines(self, grid: Grid, cell: int) -> Iterator[tuple[int, ...]]:
        """The lines through a numbered cell that are one cell longer than a run may be."""
        if most := self.max_run:
            for onward, back in _axes(grid.size, grid.geometry):
                line = [cell]
                while len(line) <= most and back[line[0]] != OUTSIDE:
                    line.insert(0, back[line[0]])
                behind = len(line) - 1
                while len(line) <= behind + most and onward[line[-1]] != OUTSIDE:
                    line.append(onward[line[-1]])
                for first in reversed(range(len(line) - most)):
                    yield tuple(line[first : first + most + 1])

    def violation(self, grid: Grid, coloring: Sequence[int]) -> int:
        """0 if a colouring, given row by row, meets them all; and else about how far off it is."""
        return self.long_runs(grid, coloring) + sum(map(abs, self._misses(coloring).values()))

    def lacking(self, coloring: Sequence[int]) -> list[int]:
        """The colours that have too few cells."""
        return [color for color, miss in self._misses(coloring).items() if miss < 0]

    def _misses(self, coloring: Sequence[int]) -> dict[int, int]:
        """The cells that each colour has above its bounds, or below them."""
        paint = bytes(coloring) if self.is_counting else b""

        def misses(bounds: Mapping[int, tuple[int, int]]) -> dict[int, int]:
            used = {color: paint.count(color) for color in bounds}
            return {k: used[k] - min(max(used[k], low), high) for k, (low, high) in bounds.items()}

        middle = median_low(map(paint.count, self.even)) if self.even else 0
        nearest = (misses(dict.fromkeys(self.even, (n, n + 1))) for n in (middle, middle - 1))
        return misses(self.counts) | min(nearest, key=lambda off: sum(map(abs, off.values())))

    def surplus(self, grid: Grid, coloring: Sequence[int]) -> int:
        """The part of the violation that colouring more cells cannot cure."""
        paint = bytes(coloring) if self else b""
        over = sum(max(0, paint.count(k) - high) for k, (_, high) in self.counts.items())
        return over + self.long_runs(grid, paint)

    def long_runs(self, grid: Grid, coloring: Sequence[int]) -> int:
        """The cells that follow `max_run` equal ones, along each line."""
        if not (most := self.max_run):
            return 0
        import numpy as np

        paint, found = np.frombuffer(bytes(coloring) + bytes([HOLE]), np.uint8), 0
        for following, _ in _axes(grid.size, grid.geometry):
            onward = np.frombuffer(following, np.int64)
            goes_on = (paint[:-1] == paint[onward]) & (paint[:-1] != HOLE)
            ends = onward[goes_on]
            for _ in range(most - 1):
                ends = onward[ends[goes_on[ends]]]
            found += len(ends)
        return found


@lru_cache(maxsize=8)
def _axes(size: Size, geometry: Geometry) -> list[tuple[array[int], array[int]]]:
    """For each pair of opposite steps, the cell to which each of the two leads from each cell."""

    def following(direction: int) -> array[int]:
        cells = (geometry.step(cell, direction) for cell in size.cells())
        return array("q", (size.number(cell) if size.holds(cell) else OUTSIDE for cell in cells))

    half = len(geometry.names) // 2
    return [(following(way), following(way + half)) for way in reversed(range(half))]


def count_text(rule: Rule, color: int, bounds: tuple[int, int]) -> str:
    return f"{rule.colors[color]}={'-'.join(map(str, dict.fromkeys(bounds)))}"

"""Side constraints: how many cells each colour has, and how many equal ones stand in a line."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import median_low

from cpmaze.puzzle.grid import Size
from cpmaze.puzzle.rules import HOLE, Rule


@dataclass(frozen=True)
class SideConstraints:
    """`counts` gives some colours their fewest and most cells, the route's included. No more than
    `max_run` equal cells stand side by side in a row or a column; a hole ends a run. The `even`
    colours have as many cells as one another, to within one, however many the others leave them."""

    counts: Mapping[int, tuple[int, int]] = field(default_factory=dict, hash=False)
    max_run: int | None = None
    even: tuple[int, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.is_counting or self.max_run)

    @property
    def is_counting(self) -> bool:
        return bool(self.counts or self.even)

    def lines(self, size: Size, cell: int) -> Iterator[range]:
        """The lines through a numbered cell that are one cell longer than a run may be."""
        if most := self.max_run:
            for place, length, step in zip(size.cell(cell), size, (size.cols, 1), strict=True):
                for back in range(max(0, place + most + 1 - length), min(most, place) + 1):
                    yield range(cell - back * step, cell + (most + 1 - back) * step, step)

    def violation(self, size: Size, coloring: Sequence[int]) -> int:
        """0 if a colouring, given row by row, meets them all; and else about how far off it is."""
        return self.long_runs(size, coloring) + sum(map(abs, self._misses(coloring).values()))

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

    def surplus(self, size: Size, coloring: Sequence[int]) -> int:
        """The part of the violation that colouring more cells cannot cure."""
        paint = bytes(coloring) if self else b""
        over = sum(max(0, paint.count(k) - high) for k, (_, high) in self.counts.items())
        return over + self.long_runs(size, paint)

    def long_runs(self, size: Size, coloring: Sequence[int]) -> int:
        """The cells that follow `max_run` equal ones, along rows and along columns."""
        if not (most := self.max_run):
            return 0
        import numpy as np

        grid, found = np.frombuffer(bytes(coloring), np.uint8).reshape(size), 0
        for lines in (grid, grid.T):
            repeats = np.zeros(lines.shape, np.int32)
            ((lines[1:] == lines[:-1]) & (lines[1:] != HOLE)).cumsum(axis=0, out=repeats[1:])
            found += int((repeats[most:] - repeats[:-most] == most).sum())
        return found


def count_text(rule: Rule, color: int, bounds: tuple[int, int]) -> str:
    return f"{rule.colors[color]}={'-'.join(map(str, dict.fromkeys(bounds)))}"

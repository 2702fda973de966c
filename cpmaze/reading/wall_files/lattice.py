"""Find the grid on which a picture's walls stand."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cpmaze.walls.doors import Mask

Positions = NDArray[np.intp]
SAMPLED_LINES = 200


class Ruling(NamedTuple):
    """So many `cells` along `length` pixels, with a line `wall` pixels thick around each."""

    length: int
    cells: int
    wall: int = 0

    @property
    def pitch(self) -> float:
        return (self.length - self.wall) / self.cells

    def holds(self, edges: Positions, slack: float) -> bool:
        """Whether every edge between dark and light lies on a line."""
        return bool(((edges + slack) % self.pitch <= self.wall + 2 * slack + 1e-6).all())

    def middles(self) -> list[slice]:
        """The part of each cell or room that blur and the ends of walls do not reach."""
        inset = (self.pitch - self.wall) / 4
        bounds = (
            (round(i * self.pitch + self.wall + inset), round((i + 1) * self.pitch - inset))
            for i in range(self.cells)
        )
        return [slice(low, max(high, low + 1)) for low, high in bounds]

    def lines(self, slack: int) -> list[slice]:
        starts = (round(i * self.pitch) for i in range(self.cells + 1))
        return [slice(max(0, start - slack), start + self.wall + slack) for start in starts]


def edges_of(dark: Mask, least: int = 1) -> tuple[Positions, Positions]:
    """The rows, and the columns, at which `least` pixels or more differ from those before."""
    down, across = (dark[1:] != dark[:-1]).sum(axis=1), (dark[:, 1:] != dark[:, :-1]).sum(axis=0)
    return np.flatnonzero(down >= least) + 1, np.flatnonzero(across >= least) + 1


def run_lengths(mask: Mask) -> Positions:
    """The lengths of the runs of True, along a sample of the rows and columns."""
    lengths = []
    for turned in (mask, mask.T):
        lines = turned[:: (len(turned) // SAMPLED_LINES) | 1]
        steps = np.flatnonzero(np.diff(np.pad(lines, ((0, 0), (1, 1))).ravel()))
        lengths.append(steps[1::2] - steps[::2])
    return np.concatenate(lengths)


def exact_blocks(dark: Mask, marked: Mask) -> int:
    """The side of the largest squares that make up the picture exactly."""
    edges = np.concatenate([*edges_of(dark), *edges_of(marked)])
    return int(np.gcd.reduce([*edges, *dark.shape])) if edges.size else 1


def fit_blocks(dark: Mask) -> tuple[Ruling, Ruling] | None:
    """The fewest square cells that explain the picture, each three pixels wide or more."""
    height, width = dark.shape
    down, across = edges_of(dark, 3)
    for cols in range(2, width // 3 + 1):
        rows = max(1, round(height * cols / width))
        y, x = Ruling(height, rows), Ruling(width, cols)
        slack = min(1.5, x.pitch / 4 - 0.01)
        if (
            abs(rows * x.pitch - height) <= 2 + 0.02 * height
            and x.holds(across, slack)
            and y.holds(down, slack)
        ):
            return y, x
    return None


def fit_rooms(dark: Mask) -> tuple[Ruling, Ruling] | None:
    """The fewest rooms that explain the picture, each clearly wider than a wall."""
    wall = max(_commonest(run_lengths(dark)), _outer_wall(dark))
    edges = edges_of(dark, wall + 3)  # longer than the end of a wall, or a speck
    y, x = (_fit_axis(n, wall, found) for n, found in zip(dark.shape, edges, strict=True))
    if y is None or x is None or y.cells * x.cells < 2:
        return None
    # Along a short axis, a line may have no wall on it at all. Rooms are then taken as square.
    y, x = _like(y, x, edges[0]), _like(x, y, edges[1])
    return (y, x) if 0.6 < y.pitch / x.pitch < 1.7 else None


def _fit_axis(length: int, wall: int, edges: Positions) -> Ruling | None:
    for count in range(1, int((length - wall) / max(4, 2.3 * wall)) + 1):
        axis = Ruling(length, count, wall)
        if axis.holds(edges, _slack(axis)):
            return axis
    return None


def _slack(axis: Ruling) -> float:
    return min(1.5, (axis.pitch - axis.wall) / 5)


def _like(axis: Ruling, other: Ruling, edges: Positions) -> Ruling:
    finer = axis._replace(cells=max(1, round((axis.length - axis.wall) / other.pitch)))
    is_square = abs(finer.pitch / other.pitch - 1) < 0.05
    fits = axis.cells < min(4, finer.cells) and is_square and finer.holds(edges, _slack(finer))
    return finer if fits else axis


def _commonest(lengths: Positions) -> int:
    return int(np.bincount(lengths).argmax())


def _outer_wall(dark: Mask) -> int:
    """Its thickness, which may be more than that of the inner walls."""
    depths = np.concatenate([dark.argmin(axis=0), dark.argmin(axis=1)])
    return int(np.median(depths))

"""The walls that a file shows, before the ends are chosen."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np

from cpmaze.errors import CpmazeError
from cpmaze.puzzle.grid import MAX_READ_SIDE, Cell, Size
from cpmaze.walls.doors import Mask, pack


@dataclass
class WallGrid:
    """`wall` says in words what was taken for a wall. `flipped` is the `--wall` for the reverse.

    A cell with an `unknown` mark is open if it is named as an end, and otherwise gives its error.
    """

    kind: str
    wall: str
    solid: Mask
    openings: list[Cell]
    thin_doors: bytes | None = None
    starts: list[Cell] = field(default_factory=list)
    goals: list[Cell] = field(default_factory=list)
    flipped: str | None = None
    unknown: dict[Cell, CpmazeError] = field(default_factory=dict)

    @property
    def size(self) -> Size:
        return Size(*self.solid.shape)

    @property
    def has_open_border(self) -> bool:
        return bool(self.solid.any()) and not border_of(self.solid).any()

    def mark(self, starts: Mask, goals: Mask) -> None:
        if starts.sum() + goals.sum() > MAX_READ_SIDE:
            raise CpmazeError(f"it is past the limit of {MAX_READ_SIDE} starts and goals")
        self.starts, self.goals = cells_of(starts), cells_of(goals)


def thick_grid(kind: str, wall: str, solid: Mask) -> WallGrid:
    border = ~solid
    border[1:-1, 1:-1] = False
    return WallGrid(kind, wall, solid, cells_of(border))


def thin_grid(kind: str, across: Mask, upright: Mask) -> WallGrid:
    """`across` has the walls above each room and under the last; `upright` those to the left."""
    east, south, west, north = ~upright[:, 1:], ~across[1:], ~upright[:, :-1], ~across[:-1]
    gaps = np.zeros(east.shape, bool)
    for doors, edge in (
        (east, np.s_[:, -1]),
        (south, np.s_[-1]),
        (west, np.s_[:, 0]),
        (north, np.s_[0]),
    ):
        gaps[edge] |= doors[edge]
        doors[edge] = False
    doors_out = pack([east, south, west, north])
    return WallGrid(kind, "the lines between rooms", np.zeros_like(gaps), cells_of(gaps), doors_out)


def border_of(mask: Mask) -> Mask:
    return np.concatenate([mask[0], mask[-1], mask[1:-1, 0], mask[1:-1, -1]])


def first_cells(mask: Mask) -> list[Cell]:
    """Enough of them to hold one that is neither the start nor the goal."""
    return [divmod(int(number), mask.shape[1]) for number in np.flatnonzero(mask)[:3]]


def cells_of(mask: Mask) -> list[Cell]:
    return [(row, col) for row, col in np.argwhere(mask).tolist()]

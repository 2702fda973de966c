"""A maze as cells with one-way doors, which covers thick walls, thin walls and colour rules."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from cpmaze.errors import CpmazeError
from cpmaze.puzzle.geometry import SQUARE, Geometry
from cpmaze.puzzle.grid import Cell, Size, check_inside, show

Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Doors:
    """Bit d of `exits[room]` is set when a walker may leave by the geometry's offset d.

    Rooms are numbered row by row. `exits` may hold several floors of the grid: every door then
    leads one floor up, and from the top floor to the bottom one.
    """

    size: Size
    exits: bytes = field(repr=False)
    geometry: Geometry = SQUARE

    @property
    def offsets(self) -> list[int]:
        """What each direction adds to a room's number, modulo the number of rooms."""
        size = self.size
        return [size.area + down * size.cols + right for down, right in self.geometry.offsets]

    def cell(self, room: int) -> Cell:
        return self.size.cell(room % self.size.area)


@dataclass(frozen=True)
class WallMaze:
    """A wall maze with its ends. `solid` marks thick walls; thin walls are just missing doors."""

    doors: Doors
    solid: bytes = field(repr=False)
    start: Cell
    goals: tuple[Cell, ...]
    thin: bool = False

    def __post_init__(self) -> None:
        for what, cell in [("the start", self.start), *(("the goal", g) for g in self.goals)]:
            check_inside(self.size, cell, what)
            if self.solid[self.size.number(cell)]:
                raise CpmazeError(f"{what} {show(cell)} is inside a wall")

    @property
    def size(self) -> Size:
        return self.doors.size


def pack(openings: Sequence[Mask]) -> bytes:
    """Turn one mask per direction into a floor of `Doors.exits`."""
    bits = np.zeros(openings[0].shape, np.uint8)
    for bit, opening in enumerate(openings):
        bits |= opening.astype(np.uint8) << bit
    return bits.tobytes()


def doors_between(here: Mask, there: Mask, geometry: Geometry = SQUARE) -> bytes:
    """A floor with a door from every cell of `here` to each neighbour in `there`."""
    (rows, cols), rim = here.shape, max(map(max, geometry.offsets))
    padded, openings = np.pad(there, rim), []
    for r, c in geometry.offsets:
        openings.append(here & padded[rim + r : rim + r + rows, rim + c : rim + c + cols])
        for odd, steps in enumerate(geometry.steps):
            if (r, c) not in steps:
                openings[-1][odd::2] = False
    return pack(openings)

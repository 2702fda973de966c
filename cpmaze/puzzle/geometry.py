"""Which cells are neighbours, how far apart they are, and how they lie on a page.

All of that follows from one entry in the table at the top of `Geometry`.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, Self

from cpmaze.errors import check_choice

Cell = tuple[int, int]  # row and column
Step = tuple[int, int]  # down and right
Point = tuple[float, float]  # x and y from the grid's top left corner, in widths of a cell

COMPASS = {"N": "north", "E": "east", "S": "south", "W": "west"}


class Tiling(NamedTuple):
    """Each cell is one unit wide."""

    outline: tuple[Point, ...]  # clockwise, around the centre
    pitch: float  # from one row to the next
    staggered: bool  # odd rows lie half a cell to the right


_TIP = 1 / math.sqrt(3)
SQUARES = Tiling(((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)), 1, False)
HEXAGONS = Tiling(
    ((0, -_TIP), (0.5, -_TIP / 2), (0.5, _TIP / 2), (0, _TIP), (-0.5, _TIP / 2), (-0.5, -_TIP / 2)),
    1.5 * _TIP,
    True,
)


def _bearing(step: Step) -> float:
    return math.atan2(*step) % math.tau


class Geometry(StrEnum):
    """An entry has a name, a tiling, the usual number of colours, half of the steps, and the fewest
    steps for going so far down and right. Each step has its opposite too.

    Steps are **slanted**: where rows are staggered, a column runs down to the right, so that a
    step is the same from every cell.
    """

    SQUARE = "square", SQUARES, 4, {"E": (0, 1), "S": (1, 0)}, lambda d, r: abs(d) + abs(r)
    DIAGONAL = (
        "diagonal", SQUARES, 6, {"E": (0, 1), "SE": (1, 1), "S": (1, 0), "SW": (1, -1)},
        lambda d, r: max(abs(d), abs(r)),
    )  # fmt: skip
    HEX = (
        "hex", HEXAGONS, 4, {"E": (0, 1), "SE": (1, 0), "SW": (1, -1)},
        lambda d, r: max(abs(d), abs(r), abs(d + r)),
    )  # fmt: skip

    def __new__(cls, name: str, *_: object) -> Self:
        entry = str.__new__(cls, name)
        entry._value_ = name
        return entry

    def __init__(
        self,
        _: str,
        tiling: Tiling,
        colors: int,
        steps: Mapping[str, Step],
        fewest: Callable[[int, int], int],
    ) -> None:
        self.outline, self.pitch, self.staggered = tiling
        self.height = 2 * max(y for _, y in self.outline)
        self.colors, self._fewest = colors, fewest
        opposite = str.maketrans("NESW", "SWNE")
        steps = {**steps, **{n.translate(opposite): (-d, -r) for n, (d, r) in steps.items()}}
        # Clockwise from the east, which is the order in which both checkers try them.
        self.names = tuple(sorted(steps, key=lambda name: _bearing(steps[name])))
        slanted = [steps[name] for name in self.names]
        # In rows and columns, in the order of `names`: from an even row, and from an odd one.
        self.steps = [
            tuple((down, right + self.staggered * ((odd + down) // 2)) for down, right in slanted)
            for odd in (0, 1)
        ]

    def __repr__(self) -> str:
        return repr(self.value)

    @cached_property
    def directions(self) -> tuple[str, ...]:
        """`names` in words, such as north-east."""
        return tuple("-".join(map(COMPASS.__getitem__, name)) for name in self.names)

    @cached_property
    def offsets(self) -> tuple[Step, ...]:
        """The steps of even and odd rows together, clockwise."""
        return tuple(sorted({*self.steps[0], *self.steps[1]}, key=_bearing))

    @property
    def is_usual(self) -> bool:
        """Files and sheets say nothing of the usual geometry."""
        return self is SQUARE

    @cached_property
    def is_chequered(self) -> bool:
        """Whether each step changes the shade of the cell, as on a chessboard."""
        return all((down + right) % 2 for down, right in self.offsets)

    @cached_property
    def takes_fences(self) -> bool:
        """Whether each step crosses a side, along which a fence could be drawn."""
        return all(self.side((0, 0), near) for near in self.around((0, 0)))

    def around(self, cell: Cell) -> list[Cell]:
        """A cell's neighbours on an endless grid, in the order of `names`."""
        row, col = cell
        return [(row + down, col + right) for down, right in self.steps[row & 1]]

    def step(self, cell: Cell, direction: int) -> Cell:
        down, right = self.steps[cell[0] & 1][direction]
        return cell[0] + down, cell[1] + right

    def touch(self, a: Cell, b: Cell) -> bool:
        return (b[0] - a[0], b[1] - a[1]) in self.steps[a[0] & 1]

    def direction(self, a: Cell, b: Cell) -> int:
        """The index in `names` of the step between two neighbours."""
        return self.steps[a[0] & 1].index((b[0] - a[0], b[1] - a[1]))

    def distance(self, a: Cell, b: Cell) -> int:
        """The fewest steps on an endless grid."""
        if self.staggered:
            a, b = self.slanted(a), self.slanted(b)
        return self._fewest(b[0] - a[0], b[1] - a[1])

    def distances(self, cell: Cell, size: Sequence[int]) -> list[int]:
        """From one cell to each of a grid's, row by row."""
        (top, left), (rows, cols) = self.slanted(cell), size
        firsts = (self.slanted((row, 0)) for row in range(rows))
        return [self._fewest(r - top, c - left + i) for r, c in firsts for i in range(cols)]

    def slanted(self, cell: Cell) -> Cell:
        return cell[0], cell[1] - self.staggered * (cell[0] // 2)

    def centre(self, cell: Cell) -> Point:
        row, col = cell
        return col + 0.5 + self.staggered * (row & 1) / 2, row * self.pitch + self.height / 2

    def cell_at(self, point: Point) -> Cell:
        """A point on a side belongs to the cell below it, or to its right."""
        x, y = point
        rows = (row := math.floor(y / self.pitch)), row - 1
        cells = [(row, math.floor(x - self.staggered * (row & 1) / 2)) for row in rows]
        return min(cells, key=lambda cell: math.dist(point, self.centre(cell)))

    def corners(self, cell: Cell) -> list[Point]:
        """Rounded, so that neighbours have the very same points."""
        x, y = self.centre(cell)
        return [(x + right, round(y + down, 6) + 0.0) for right, down in self.outline]

    def side(self, a: Cell, b: Cell) -> tuple[Point, Point] | None:
        """The side that two cells share, if they do, clockwise around the first."""
        own, other = self.corners(a), self.corners(b)
        sides = pairwise([*own, own[0]])
        return next((side for side in sides if all(end in other for end in side)), None)

    def extent(self, size: Sequence[int]) -> Point:
        """The width and height of a grid of so many rows and columns."""
        rows, cols = size
        return cols + (self.staggered and rows > 1) / 2, (rows - 1) * self.pitch + self.height


SQUARE = Geometry.SQUARE


def as_geometry(value: object) -> Geometry:
    """None is the usual one."""
    name = SQUARE if value is None else value.strip().lower() if isinstance(value, str) else value
    named = {entry.value: entry for entry in Geometry}
    check_choice("geometry", name, named)
    return named[str(name)]

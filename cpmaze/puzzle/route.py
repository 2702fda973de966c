"""The preset route, and the shortcuts that it may have in itself."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from cpmaze.errors import CpmazeError, Message, Term, quote, setting
from cpmaze.puzzle.geometry import SQUARE, Geometry, as_geometry
from cpmaze.puzzle.grid import (
    MAX_BUILD_SIDE,
    Cell,
    Size,
    SizeLike,
    as_cell,
    as_size,
    show,
)

SMALLEST_DEFAULT_SIDE = 10


@dataclass(frozen=True, init=False)
class Route:
    """Neighbouring cells from start to goal, none of them twice.

    `frame` is the grid that the route was drawn or made on, if there was one, and `colors` are
    those that its file says it was drawn for. Its steps are those of its `geometry`. A build takes
    all three, unless it is told otherwise.
    """

    cells: tuple[Cell, ...]
    frame: Size | None = field(compare=False)
    colors: tuple[str, ...] | None = field(compare=False, repr=False)
    geometry: Geometry = field(compare=False)

    def __init__(
        self,
        cells: Iterable[Sequence[int]],
        frame: Sequence[int] | None = None,
        colors: tuple[str, ...] | None = None,
        geometry: str | None = None,
    ) -> None:
        if isinstance(cells, str) or not isinstance(cells, Iterable):
            raise CpmazeError(
                f"a route is a list of (row, col), not {quote(cells)}; read_route() reads a file"
            )
        taken = tuple(as_cell(cell, f"route cell {i}") for i, cell in enumerate(cells))
        steps = as_geometry(
            cells.geometry if isinstance(cells, Route) and not geometry else geometry
        )
        check_cells(taken, geometry=steps)
        object.__setattr__(self, "geometry", steps)
        object.__setattr__(self, "cells", taken)
        object.__setattr__(self, "frame", None if frame is None else Size(*as_cell(frame)))
        object.__setattr__(self, "colors", colors)

    def __len__(self) -> int:
        return len(self.cells)

    def __iter__(self) -> Iterator[Cell]:
        return iter(self.cells)

    @property
    def start(self) -> Cell:
        return self.cells[0]

    @property
    def goal(self) -> Cell:
        return self.cells[-1]

    def default_size(self) -> Size:
        """The frame, or else a square with one row and column to spare."""
        side = max(max(cell) for cell in self.cells) + 2
        if side == MAX_BUILD_SIDE + 1:  # the route fits, and only the spare row would not
            side -= 1
        return as_size(self.frame or max(side, SMALLEST_DEFAULT_SIDE))

    def shortcuts(self, colors: int) -> list[tuple[Cell, Cell]]:
        """Pairs of route cells that touch, where the later one has the next colour."""
        index = {cell: i for i, cell in enumerate(self.cells)}
        return [
            (cell, near)
            for i, cell in enumerate(self.cells)
            for near in self.geometry.around(cell)
            if is_shortcut(range(colors), i, index.get(near, -1))
        ]


def is_shortcut(sequence: Sequence[int], step: int, other: int, by_color: bool = False) -> bool:
    """Whether a walker could skip from one step of a route to another whose cell touches it.

    That takes the next place in the sequence, or the walker would be out of step with the route.
    At the goal, where a walk ends, the next colour is enough: ask `by_color`.
    """
    wanted, found = (step + 1) % len(sequence), other % len(sequence)
    return other > step + 1 and (
        sequence[wanted] == sequence[found] if by_color else wanted == found
    )


def place_route(
    route: Route | Iterable[Sequence[int]], size: SizeLike | None, geometry: Geometry | None = None
) -> tuple[Route, Size]:
    """A checked route, and the grid to build it on."""
    if not isinstance(route, Route):
        route = Route(route, geometry=geometry)
    elif geometry not in (None, route.geometry):
        route = Route(route, route.frame, route.colors, geometry)
    grid = route.default_size() if size is None else as_size(size)
    check_fits(route.cells, grid)
    return route, grid


def check_cells(
    cells: Sequence[Cell], places: Sequence[str] | None = None, geometry: Geometry = SQUARE
) -> None:
    """Refuse cells that are no route. `places` says where in a file each one stands."""
    if len(cells) < 2:
        where = f"{places[0]}: " if places else ""
        raise CpmazeError(f"{where}a route needs two cells or more, and this has {len(cells)}")
    seen: dict[Cell, int] = {}
    for i, cell in enumerate(cells):
        if min(cell) < 0:
            cause = "is outside the grid: rows and columns count from 0"
        elif cell in seen:
            cause = f"comes twice, on {_place(places, seen[cell])} and {_place(places, i)}"
        elif i and not geometry.touch(cells[i - 1], cell):
            cause = Message(
                f"and {show(cells[i - 1])} before it are not neighbours; a step goes one cell ",
                f"{', '.join(geometry.directions[:-1])} or {geometry.directions[-1]}",
                _geometry_advice(cells),
            )
        else:
            seen[cell] = i
            continue
        raise CpmazeError(f"{_place(places, i)}: {show(cell)} ", cause)


def _geometry_advice(cells: Sequence[Cell]) -> str:
    fitting = [
        setting("geometry", each) for each in Geometry if all(map(each.touch, cells, cells[1:]))
    ]
    return (
        Message(", but this is a route with ", Message.listing(" or ", fitting)) if fitting else ""
    )


def check_fits(cells: Sequence[Cell], size: Size, places: Sequence[str] | None = None) -> None:
    """Refuse a route that leaves the grid, and say what would fit."""
    outside = next((i for i, cell in enumerate(cells) if not size.holds(cell)), None)
    if outside is None:
        return
    needed = Size(
        max(size.rows, 1 + max(row for row, _ in cells)),
        max(size.cols, 1 + max(col for _, col in cells)),
    )
    advice: str = Message(
        setting("size", max(needed) if size.rows == size.cols else needed), " would fit"
    )
    if max(needed) > MAX_BUILD_SIDE:
        advice = f"the limit for builds is {MAX_BUILD_SIDE}x{MAX_BUILD_SIDE}"
    elif all(size.holds((row - 1, col - 1)) for row, col in cells):
        advice = Message(advice, Term("; if the route counts from 1, it fits with --one-based"))
    raise CpmazeError(
        f"{_place(places, outside)}: {show(cells[outside])} is outside the {size} grid; ", advice
    )


def _place(places: Sequence[str] | None, index: int) -> str:
    return places[index] if places else f"route cell {index}"

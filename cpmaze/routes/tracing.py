"""Paths that never touch themselves, and so have no shortcut for any colours.

They are sketched along rows and columns, and then followed by the steps of their geometry.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from itertools import pairwise
from operator import sub
from random import Random

from cpmaze.puzzle.geometry import SQUARE, Geometry
from cpmaze.puzzle.grid import Cell
from cpmaze.puzzle.route import Route

# Whether a route is possible for the chosen colours, pattern and pins.
Possible = Callable[[Route], bool]
CUTS = 16


def join(corners: Sequence[Cell]) -> list[Cell]:
    """Every cell on the way through corners that share a row or a column."""
    cells = [corners[0]]
    for (row, col), target in pairwise(corners):
        length = SQUARE.distance((row, col), target)
        for i in range(1, length + 1):
            cells.append(
                (row + (target[0] - row) * i // length, col + (target[1] - col) * i // length)
            )
    return cells


def without_touches(walk: Sequence[Cell], geometry: Geometry) -> list[Cell]:
    """Follow a walk by the geometry's own steps. Cut out every loop, and every bend that comes back
    beside itself."""
    walk = [*walk[:1], *(cell for step in pairwise(walk) for cell in _way(*step, geometry))]
    last_visit = {cell: i for i, cell in enumerate(walk)}
    path = [walk[0]]
    while path[-1] != walk[-1]:
        path.append(walk[max(last_visit.get(near, -1) for near in geometry.around(path[-1]))])
    return path


def _way(cell: Cell, end: Cell, geometry: Geometry) -> Iterator[Cell]:
    """A shortest way, without its first cell."""
    while cell != end and not geometry.touch(cell, end):
        yield (cell := min(geometry.around(cell), key=partial(geometry.distance, end)))
    yield end


def outline(cells: Collection[Cell]) -> list[Cell]:
    """The closed walk just outside a connected figure, clockwise, with a hand on its wall."""
    row, col = min(cells)
    start = cell = (row - 1, col - 1)
    walk: list[Cell] = []
    heading = 0

    def ahead(turn: int) -> Cell:
        return SQUARE.step(cell, (heading + turn) % 4)

    walk.append(cell)
    cell = ahead(0)
    while cell != start:
        walk.append(cell)
        turn = next(turn for turn in (1, 0, -1, 2) if ahead(turn) not in cells)
        cell, heading = ahead(turn), (heading + turn) % 4
    return walk


def open_ring(ring: Sequence[Cell], geometry: Geometry, rng: Random) -> list[list[Cell]]:
    """Ways to make a route of a closed walk by leaving a gap in it: first those that keep nearly
    all of it, in random order, and then the rest by length."""
    places = rng.sample(range(len(ring)), len(ring))
    # A gap in a straight stretch leaves room for a lead from each side.
    straight = [i for i in places if 0 in map(sub, ring[i - 1], ring[(i + 1) % len(ring)])]
    cuts = dict.fromkeys(straight[:CUTS] + places[:CUTS])
    paths = [without_touches([*ring[cut + 1 :], *ring[:cut]], geometry) for cut in cuts]
    nearly_all = max(map(len, paths)) - 2
    return sorted(paths, key=lambda path: -min(len(path), nearly_all))

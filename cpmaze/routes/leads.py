"""The lead-in and lead-out of a closed figure, whose ends side by side would give it away."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import pairwise
from random import Random

from cpmaze.analysis.rings import ring_of
from cpmaze.puzzle.geometry import Geometry
from cpmaze.puzzle.grid import Cell, Grid

FEWEST_TRIES, MOST_TRIES, TRIED_CELLS = 4, 16, 1200  # a large figure has more room, and needs fewer
LONG_ENOUGH = 4  # cells
LEAD_SHARE = (0.18, 0.32)  # of the figure's own length, for each lead
SLACK = 2  # cells by which the ring that a picture will tint may differ from the figure


def with_leads(figure: Sequence[Cell], grid: Grid, rng: Random, inward: bool) -> list[Cell]:
    """The best of a few random pairs: far apart and winding, and still no part of the figure.
    With `inward`, one may run into it."""
    outside, best, top = _outside(figure), list(figure), 0.0
    for _ in range(max(FEWEST_TRIES, min(MOST_TRIES, TRIED_CELLS // len(figure)))):
        path, shortest = list(figure), LONG_ENOUGH
        for free in outside, (lambda _: True) if inward else outside:
            length = round(min(len(figure), 4 * min(grid.size)) * rng.uniform(*LEAD_SHARE))
            lead = _lead(path, length, grid, free, rng)
            path, shortest = (path + lead)[::-1], min(shortest, len(lead))
        is_clear = abs(len(ring_of(path, grid.geometry)) - len(figure)) <= SLACK
        apart = min(grid.geometry.distance(path[0], path[-1]) / min(grid.size), 0.9)
        winding = (
            _turns(path, grid.geometry) - _turns(figure, grid.geometry)
        ) / 20 + shortest / LONG_ENOUGH
        if (is_clear or inward) and (score := is_clear + 3 * apart + winding) > top:
            best, top = path, score
    return best


def _outside(figure: Sequence[Cell]) -> Callable[[Cell], bool]:
    """Whether a cell has an even number of the closed outline's sides to its left."""
    crossings: dict[int, list[int]] = {}
    for (a, col), (b, _) in pairwise([*figure, figure[0]]):
        for row in range(min(a, b), max(a, b)):
            crossings.setdefault(row, []).append(col)
    return lambda cell: not sum(col < cell[1] for col in crossings.get(cell[0], ())) % 2


def _lead(
    path: list[Cell], length: int, grid: Grid, is_free: Callable[[Cell], bool], rng: Random
) -> list[Cell]:
    """A random walk from the path's end that touches nothing, and keeps clear of its other end."""
    around, distance = grid.geometry.around, grid.geometry.distance
    taken, lead, longest = set(path), [path[-1]], list[Cell]()
    other_end = {far for cell in path[:12] for n in around(cell) for far in around(n)}
    tried: set[Cell] = set()
    while lead and len(lead) <= length:
        options = [
            cell
            for cell in grid.neighbors(lead[-1])
            if cell not in taken
            and cell not in tried
            and sum(n in taken for n in around(cell)) == 1
            and is_free(cell)
            and cell not in other_end
        ]
        if options:
            lead.append(
                cell := max(options, key=lambda c: rng.random() + 0.2 * distance(c, path[0]))
            )
            taken.add(cell)
            tried.add(cell)
            longest = max(longest, lead[1:], key=len)
        elif len(lead) > 1:
            taken.remove(lead.pop())
        else:
            break
    return longest


def _turns(path: Sequence[Cell], geometry: Geometry) -> int:
    return sum(a != b for a, b in pairwise(map(geometry.direction, path, path[1:])))

"""The lead-in and lead-out of a closed figure, whose ends side by side would give it away."""

from __future__ import annotations

from collections.abc import Container, Sequence
from itertools import pairwise
from random import Random

from cpmaze.analysis.rings import ring_of
from cpmaze.puzzle.grid import Cell, Grid, around, distance

TRIES, LONG_ENOUGH = 16, 4  # the latter in cells
LEAD_SHARE = (0.18, 0.32)  # of the figure's own length, for each lead
SLACK = 2  # cells by which the ring that a picture will tint may differ from the figure


def with_leads(figure: Sequence[Cell], grid: Grid, rng: Random, inward: bool) -> list[Cell]:
    """The best of a few random pairs: far apart and winding, and still no part of the figure.
    With `inward`, one may run into it."""
    near = {cell: grid.neighbors(cell) for cell in grid.cells()}
    outside, best, top = _outside(figure, grid), list(figure), 0.0
    for _ in range(TRIES):
        path, shortest = list(figure), LONG_ENOUGH
        for free in outside, near if inward else outside:
            length = round(min(len(figure), 4 * min(grid.size)) * rng.uniform(*LEAD_SHARE))
            lead = _lead(path, length, near, free, rng)
            path, shortest = (path + lead)[::-1], min(shortest, len(lead))
        is_clear = abs(len(ring_of(path)) - len(figure)) <= SLACK
        apart = min(distance(path[0], path[-1]) / min(grid.size), 0.9)
        winding = (_turns(path) - _turns(figure)) / 20 + shortest / LONG_ENOUGH
        if (score := is_clear * (1 if inward else 2) + 3 * apart + winding) > top:
            best, top = path, score
    return best


def _outside(figure: Sequence[Cell], grid: Grid) -> set[Cell]:
    """The cells that have an even number of the closed outline's sides to their left."""
    crossings: dict[int, list[int]] = {}
    for (a, col), (b, _) in pairwise([*figure, figure[0]]):
        for row in range(min(a, b), max(a, b)):
            crossings.setdefault(row, []).append(col)
    return {(r, c) for r, c in grid.cells() if not sum(x < c for x in crossings.get(r, ())) % 2}


def _lead(
    path: list[Cell], length: int, near: dict[Cell, list[Cell]], free: Container[Cell], rng: Random
) -> list[Cell]:
    """A random walk from the path's end that touches nothing, and keeps clear of its other end."""
    taken, lead, longest = set(path), [path[-1]], list[Cell]()
    other_end = {far for cell in path[:12] for n in around(cell) for far in around(n)}
    tried: set[Cell] = set()
    while lead and len(lead) <= length:
        options = [
            cell
            for cell in near[lead[-1]]
            if cell not in taken
            and cell not in tried
            and sum(n in taken for n in around(cell)) == 1
            and cell in free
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


def _turns(path: Sequence[Cell]) -> int:
    return sum(a[0] != c[0] and a[1] != c[1] for a, c in zip(path, path[2:], strict=False))

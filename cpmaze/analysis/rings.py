"""The part of a path that goes round a figure. A route has only cells, so its shape must tell."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from cpmaze.puzzle.geometry import SQUARE, Geometry
from cpmaze.puzzle.grid import Cell

SMALLEST = 24  # cells
# For a ring whose leads wind: its share of the path, and its area for each of its cells.
LEAST_SHARE, LEAST_AREA = 0.6, 1.45


def ring_of(path: Sequence[Cell], geometry: Geometry = SQUARE) -> Sequence[Cell]:
    """Empty if there is none. Unlike a winding route, an outline never touches itself, and is all
    but closed. It may have a lead-in and a lead-out."""
    around, distance = geometry.around, geometry.distance
    index = {cell: i for i, cell in enumerate(path)}
    if len(path) < SMALLEST or any(
        index.get(near, i) > i + 1 for i, cell in enumerate(path) for near in around(cell)
    ):
        return []
    gaps = (
        (i, index.get(far, i))
        for i, cell in enumerate(path)
        for near in around(cell)
        for far in around(near)
    )
    first, last = max(gaps, key=lambda gap: gap[1] - gap[0])
    if last - first + 1 == len(path):
        return path
    # The leads may leave side by side, and are no part of the figure.
    while last - first > SMALLEST and distance(path[first + 1], path[last - 1]) == 2:
        first, last = first + 1, last - 1
    ring = path[first : last + 1]
    area = abs(sum(a[0] * b[1] - a[1] * b[0] for a, b in pairwise([*ring, ring[0]]))) / 2
    return ring if len(ring) > LEAST_SHARE * len(path) and area >= LEAST_AREA * len(ring) else []

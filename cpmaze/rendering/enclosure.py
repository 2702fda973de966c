"""What a solution encloses, if it draws an outline or writes a word.

A route's file holds only its cells, so this is worked out from their shape.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from cpmaze.puzzle.grid import Cell, distance

GAP = 4  # moves, at most, between the ends of an outline
SMALLEST_OUTLINE = 24  # cells
SMALLEST_LETTER = 16  # rows


def enclosed(path: Sequence[Cell]) -> list[Sequence[Cell]]:
    """The corners of each figure."""
    if len(path) < SMALLEST_OUTLINE:
        return []
    if distance(path[0], path[-1]) <= GAP and _area(path) >= len(path):
        return [path]
    return _letters(path)


def _area(ring: Sequence[Cell]) -> float:
    return abs(sum(a[0] * b[1] - a[1] * b[0] for a, b in pairwise([*ring, ring[0]]))) / 2


def _letters(path: Sequence[Cell]) -> list[Sequence[Cell]]:
    """Writing runs along underlines, and leaves them only to go round a letter or down a line."""
    letters, i = [], 0
    while i + 1 < len(path):
        row = path[i][0]
        if path[i + 1][0] >= row:
            i += 1
            continue
        back = next((j for j in range(i + 1, len(path)) if path[j][0] == row), i)
        detour = path[i : back + 1]
        height, stem = row - min(r for r, _ in detour), distance(path[i], path[back])
        if height < max(SMALLEST_LETTER, 8 * stem):
            return []
        letters.append(
            detour[stem:-stem]
        )  # the stem is as tall as it is wide, and is no part of it
        i = back
    return letters

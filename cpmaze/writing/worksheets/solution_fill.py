"""What a solution encloses, if it draws an outline or writes a word.

A route's file holds only its cells, so this is worked out from their shape.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from cpmaze.analysis.rings import ring_of
from cpmaze.puzzle.geometry import SQUARE, Geometry
from cpmaze.puzzle.grid import Cell

# A letter's pixels are as wide as its stem. Counted up from the underline come the stem, the
# letter, and then maybe a neck with an accent on it.
LETTER_ROWS, NECK = range(1, 8), 8
PIXEL = ((0, 0), (0, 1), (1, 1), (1, 0))
SMALLEST_COUNTER = 4  # pixels


def enclosed(path: Sequence[Cell], geometry: Geometry = SQUARE) -> list[Sequence[Cell]]:
    """The corners of each figure."""
    return _letters(_with_corners(path)) or ([ring] if (ring := ring_of(path, geometry)) else [])


def _with_corners(path: Sequence[Cell]) -> list[Cell]:
    """Letters are drawn along rows and columns, and a geometry may have cut their corners."""
    cells = list(path[:2])
    for row, col in path[2:]:
        (before, _), (last_row, last_col) = cells[-2:]
        if row != last_row and col != last_col:
            cells.append((last_row, col) if before == last_row else (row, last_col))
        cells.append((row, col))
    return cells


def _letters(path: Sequence[Cell]) -> list[Sequence[Cell]]:
    """Writing runs along underlines, and leaves them only to go round a letter or down a line."""
    letters: list[Sequence[Cell]] = []
    i = 0
    while i + 1 < len(path):
        row = path[i][0]
        if path[i + 1][0] >= row:
            i += 1
            continue
        back = next((j for j in range(i + 1, len(path)) if path[j][0] == row), i)
        detour = path[i : back + 1]
        height, stem = row - min(r for r, _ in detour), SQUARE.distance(path[i], path[back])
        if stem < 2 or height < NECK * stem:
            return []
        if any((r - row) % stem and (c - path[i][1]) % stem for r, c in detour):
            return []  # it leaves the edges of the pixels
        pixels = _inside(detour, stem)
        body = {pixel for pixel in pixels if pixel[0] in LETTER_ROWS}
        for up, right in sorted(body | _slits(body) | {p for p in pixels if p[0] > NECK}):
            top, left = row - (up + 1) * stem, path[i][1] + right * stem
            letters.append([(top + r * stem, left + c * stem) for r, c in PIXEL])
        i = back
    return letters


def _inside(ring: Sequence[Cell], side: int) -> set[Cell]:
    """The pixels in a ring, as (up, right) from its first cell."""
    (ground, origin), crossings = ring[0], defaultdict(list)
    for (a, col), (b, _) in pairwise(ring):
        if a != b and (ground - max(a, b)) % side == 0:
            crossings[(ground - max(a, b)) // side].append((col - origin) // side)
    return {
        (up, right)
        for up, cols in crossings.items()
        for first, last in zip(sorted(cols)[::2], sorted(cols)[1::2], strict=False)
        for right in range(first, last)
    }


def _slits(body: set[Cell]) -> set[Cell]:
    """The gaps of one pixel through which a route reaches the inside of an O."""
    gaps = {(r, c + 1) for r, c in body if (r, c + 2) in body}
    gaps |= {(r + 1, c) for r, c in body if (r + 2, c) in body}
    return {
        gap for gap in gaps - body if any(_seals(body | {gap}, near) for near in SQUARE.around(gap))
    }


def _seals(walls: set[Cell], seed: Cell) -> bool:
    """Whether the walls shut a counter in around this pixel."""
    room = [] if seed in walls else [seed]
    for pixel in room:
        if pixel[0] not in LETTER_ROWS or len(room) > len(LETTER_ROWS) ** 2:
            return False
        room += [near for near in SQUARE.around(pixel) if near not in walls and near not in room]
    return len(room) >= SMALLEST_COUNTER

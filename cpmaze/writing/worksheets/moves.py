"""The small picture of a cell with an arrow for each move."""

from __future__ import annotations

import math

from cpmaze.puzzle.geometry import Geometry
from cpmaze.writing.graphics.scene import INK, PAPER, Box, Disc, Polygon, Shape
from cpmaze.writing.worksheets.looks import RULING
from cpmaze.writing.worksheets.outlines import as_cell_shape

# Along a move from its tip, and across it, in widths of a cell.
HEAD = ((-0.34, 0.045), (-0.34, 0.19), (0.1, 0.0), (-0.34, -0.19), (-0.34, -0.045))


def moves_picture(geometry: Geometry, side: float) -> list[Shape]:
    """It fills a square of this side."""
    left, top = geometry.centre((0, 0))
    ends = [(x - left, y - top) for x, y in map(geometry.centre, geometry.around((0, 0)))]
    unit, middle = side / (2 * max(map(max, ends)) + 1), side / 2
    shapes: list[Shape] = []
    for x, y in [(0.0, 0.0), *ends]:
        corner = middle + (x - 0.5) * unit, middle + (y - 0.5) * unit
        shapes.append(as_cell_shape(Box(*corner, unit, unit, PAPER, RULING, unit * 0.04), geometry))
    for x, y in ends:
        length = math.hypot(x, y)
        arrow = [(-length, 0.045), *HEAD, (-length, -0.045)]
        points = [(x + (a * x - b * y) / length, y + (a * y + b * x) / length) for a, b in arrow]
        shapes.append(Polygon([(middle + a * unit, middle + b * unit) for a, b in points], INK))
    return [*shapes, Disc(middle, middle, unit * 0.2, INK)]

"""Where a cell lies and what shape it has, in units of CELL."""

from __future__ import annotations

from itertools import pairwise

from cpmaze.puzzle.geometry import SQUARE, Geometry
from cpmaze.puzzle.grid import Cell, Size
from cpmaze.writing.graphics.scene import Box, Point, Polygon

CELL = 20  # a cell's width before the grid is scaled to its place


def centre(cell: Cell, geometry: Geometry = SQUARE) -> Point:
    x, y = geometry.centre(cell)
    return x * CELL, y * CELL


def fit(size: Size, side: float, geometry: Geometry = SQUARE) -> float:
    """The scale at which the grid's longer side has this length."""
    return side / (max(geometry.extent(size)) * CELL)


def is_box(geometry: Geometry) -> bool:
    return len(geometry.outline) == 4


def nook(geometry: Geometry) -> Point:
    """Towards the first corner, where a small sign has room. In a square it is (-1, -1)."""
    x, y = geometry.outline[0]
    return 2 * x, 2.2 * y if x == 0 else 2 * y


def as_cell_shape(box: Box, geometry: Geometry) -> Box | Polygon:
    """The cell that is as wide as this box and has its centre. A long box draws it out."""
    if is_box(geometry):
        return box
    # A round pen in the colour of the fill rounds the corners.
    pen = box.stroke_width if box.stroke else 2 * box.radius
    side, wider = box.height - (0 if box.stroke else pen), (box.width - box.height) / 2
    x, y = box.x + box.width / 2, box.y + box.height / 2
    points = [(x + a * side + 2 * a * wider, y + b * side) for a, b in geometry.outline]
    return Polygon(points, box.fill or "", box.stroke or (box.fill if pen else None), pen)


def part_of(shape: Polygon, y: float, below: bool) -> Polygon:
    """What lies below a level line, or above it."""
    points = []
    for a, b in pairwise([*shape.points, shape.points[0]]):
        if (a[1] >= y) == below:
            points.append(a)
        if (a[1] >= y) != (b[1] >= y):
            points.append((a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1]), y))
    return shape._replace(points=points)

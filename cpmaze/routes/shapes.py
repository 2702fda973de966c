"""The built-in shapes."""

from __future__ import annotations

import math
from random import Random

from PIL import Image, ImageDraw

from cpmaze.errors import CpmazeError, setting
from cpmaze.puzzle.geometry import Geometry
from cpmaze.puzzle.grid import Cell, Size
from cpmaze.puzzle.route import Route
from cpmaze.routes.silhouette import trace_figure
from cpmaze.routes.tracing import Possible, join, without_touches

Points = list[tuple[float, float]]
_ANGLES = [math.tau * i / 120 for i in range(120)]


def _mirrored(right_half: Points) -> Points:
    return right_half + [(-x, y) for x, y in reversed(right_half)]


def _heart() -> Points:
    """The cleft is wide and deep, since a route fills one cell of it on each side."""
    lobe: Points = [(0.42, -0.86), (0.62, -0.9), (0.85, -0.8), (1, -0.55), (1, -0.25), (0.85, 0.05)]
    return _mirrored([(0, -0.3), *lobe, (0, 1)])


def _star() -> Points:
    radii = [1, 0.4] * 5
    return [
        (r * math.sin(math.pi * i / 5), -r * math.cos(math.pi * i / 5)) for i, r in enumerate(radii)
    ]


def _moon() -> Points:
    outer = [(math.cos(a), math.sin(a)) for a in _ANGLES[18:103]]
    return outer + [(0.5 + 0.8 * math.cos(a), 0.8 * math.sin(a)) for a in _ANGLES[92:27:-1]]


# Each figure is a polygon within -1..1, with the smallest grid on which it can be recognised.
FIGURES: dict[str, tuple[Points, int]] = {
    "heart": (_heart(), 13),
    "star": (_star(), 16),
    "circle": ([(math.cos(a), math.sin(a)) for a in _ANGLES], 10),
    "diamond": (_mirrored([(0, -1), (1, 0), (0, 1)]), 11),
    "moon": (_moon(), 14),
    "house": (_mirrored([(0, -1), (1, 0), (0.7, 0), (0.7, 1), (0.3, 1), (0.3, 0.4)]), 16),
    "tree": (
        _mirrored([(0, -1), (0.65, -0.3), (0.1, -0.3), (1, 0.6), (0.12, 0.6), (0.12, 1)]),
        18,
    ),
    "arrow": (
        [(-1, -0.25), (0.1, -0.25), (0.1, -0.9), (1, 0), (0.1, 0.9), (0.1, 0.25), (-1, 0.25)],
        12,
    ),
}
LINES = {"spiral": 7, "snake": 5}
SHAPES = (*FIGURES, *LINES)


def figure_picture(name: str) -> Image.Image:
    """White on black."""
    figure = Image.new("L", (801, 801))
    corners = [(400 + 400 * x, 400 + 400 * y) for x, y in FIGURES[name][0]]
    ImageDraw.Draw(figure).polygon(corners, fill=255)
    return figure


def shape_route(
    name: str, rng: Random, size: Size, geometry: Geometry, possible: Possible
) -> Route:
    smallest = LINES[name] if name in LINES else FIGURES[name][1]
    if min(size) < smallest:
        raise CpmazeError(
            f"the {size} grid is too small for the {name}: it needs ",
            setting("size", smallest),
            " or more",
        )
    if name in FIGURES:
        return trace_figure(figure_picture(name), rng, size, geometry, possible, plain=True)
    # Lanes three cells wide have room for decoys that loop.
    pitch = 4 if min(size) >= 14 else 3 if min(size) >= 7 else 2
    turns = (_spiral if name == "spiral" else _snake)(size, int(min(size) >= 9), pitch)
    route = Route(without_touches(join(turns), geometry), size, None, geometry)
    if not possible(route):
        raise CpmazeError(
            f"the {name} is impossible with these colours on {size}; try another ", setting("size")
        )
    return route


def _snake(size: Size, margin: int, pitch: int) -> list[Cell]:
    height = size.rows - 1 - 2 * margin
    lanes = height // pitch
    sides = [margin, size.cols - 1 - margin]
    return [
        (margin + round(lane * height / lanes), col)
        for lane in range(lanes + 1)
        for col in (sides[::-1] if lane % 2 else sides)
    ]


def _spiral(size: Size, margin: int, pitch: int) -> list[Cell]:
    row = col = margin
    across, down = size.cols - 1 - 2 * margin, size.rows - 1 - 2 * margin
    corners = [(row, col), (row, col := col + across)]
    sign = 1
    while down >= 2:
        corners.append((row := row + sign * down, col))
        if across < 2:
            break
        corners.append((row, col := col - sign * across))
        across, down, sign = across - pitch, down - pitch, -sign
    return corners

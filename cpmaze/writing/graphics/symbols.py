"""The shapes that tell colours apart without colour, and that can be tiles themselves."""

from __future__ import annotations

import math

from cpmaze.writing.graphics.scene import Disc, Point, Polygon, Shape

SYMBOLS = ("circle", "triangle", "square", "cross", "star", "ring", "diamond", "bar")


def _star(spike: int) -> Point:
    radius, angle = (0.52 if spike % 2 else 1.3), math.pi * spike / 5
    return radius * math.sin(angle), 0.1 - radius * math.cos(angle)


def _heart(t: float) -> Point:
    height = 13 * math.cos(t) - 5 * math.cos(2 * t) - 2 * math.cos(3 * t) - math.cos(4 * t)
    return 1.1 * math.sin(t) ** 3, -0.14 - height / 14.5


_ARM: list[Point] = [(-0.34, -0.34), (-0.34, -1.05), (0.34, -1.05)]
OUTLINES: dict[str, list[Point]] = {
    "triangle": [(0, -1.05), (1.12, 0.88), (-1.12, 0.88)],
    "square": [(-0.85, -0.85), (0.85, -0.85), (0.85, 0.85), (-0.85, 0.85)],
    "cross": [
        (x * cos - y * sin, x * sin + y * cos)
        for cos, sin in ((1, 0), (0, 1), (-1, 0), (0, -1))
        for x, y in _ARM
    ],
    "star": [_star(spike) for spike in range(10)],
    "heart": [_heart(math.tau * i / 48) for i in range(48)],
    "diamond": [(0, -1.25), (0.85, 0), (0, 1.25), (-0.85, 0)],
    "bar": [(-1.15, -0.36), (1.15, -0.36), (1.15, 0.36), (-1.15, 0.36)],
}


def symbol(name: str, x: float, y: float, radius: float, ink: str) -> Shape:
    if name == "ring":
        return Disc(x, y, 0.8 * radius, None, ink, 0.42 * radius)
    if name == "circle":
        return Disc(x, y, 0.95 * radius, ink)
    return Polygon([(x + a * radius, y + b * radius) for a, b in OUTLINES[name]], ink)

"""A drawing, described once for every back end. Lengths are in points; y grows downward."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

Point = tuple[float, float]
INK, PAPER = "#1b1b1f", "#ffffff"
SMALLEST_TEXT, THINNEST_LINE = 7.0, 0.75  # what print-on-demand services accept


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str | None
    stroke: str | None = None
    stroke_width: float = 0
    radius: float = 0


class Disc(NamedTuple):
    x: float
    y: float
    radius: float
    fill: str | None
    stroke: str | None = None
    stroke_width: float = 0


class Polygon(NamedTuple):
    points: Sequence[Point]
    fill: str
    stroke: str | None = None
    stroke_width: float = 0


class Polyline(NamedTuple):
    """An open line with round ends and corners."""

    points: Sequence[Point]
    stroke: str
    stroke_width: float


class Label(NamedTuple):
    """One line of text, centred on `x`, with its baseline at `y`."""

    x: float
    y: float
    text: str
    size: float
    fill: str = INK
    bold: bool = False
    right_to_left: bool = False
    grey: bool = False  # of its emoji


class Icon(NamedTuple):
    """A PNG file or an emoji, in a square centred on a point, on a cell of colour `backdrop`."""

    x: float
    y: float
    side: float
    source: bytes | str
    backdrop: str
    opacity: float = 1
    grey: bool = False


class Stamp(NamedTuple):
    """Shapes that many cells share, moved to a point. A back end need only work them out once."""

    shapes: tuple[Shape, ...]
    x: float
    y: float


class Group(NamedTuple):
    """Shapes that are scaled and then moved together. Editors show `name` as a layer's."""

    name: str
    shapes: Sequence[Shape]
    x: float = 0
    y: float = 0
    scale: float = 1


Shape = Box | Disc | Polygon | Polyline | Label | Icon | Stamp | Group


@dataclass(frozen=True)
class Scene:
    width: float
    height: float
    shapes: Sequence[Shape]
    title: str
    pixels_per_point: float = 2
    thinnest: float = 0  # in a PDF, finer lines are widened to this

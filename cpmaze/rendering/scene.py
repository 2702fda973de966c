"""A drawing, described once for every back end. Lengths are in points; y grows downward."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

Point = tuple[float, float]
INK, PAPER = "#1b1b1f", "#ffffff"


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


class Line(NamedTuple):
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


class Group(NamedTuple):
    """Shapes that are scaled and then moved together. Editors show `name` as a layer's."""

    name: str
    shapes: Sequence[Shape]
    x: float = 0
    y: float = 0
    scale: float = 1


Shape = Box | Disc | Polygon | Line | Label | Group


@dataclass(frozen=True)
class Scene:
    width: float
    height: float
    shapes: Sequence[Shape]
    title: str
    pixels_per_point: float = 2


def plain_text(text: str) -> str:
    """One line with no control characters, which XML forbids and terminals obey."""
    unsafe = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufffe\uffff"
    kept = (
        " " if unicodedata.category(char) in ("Cc", "Cs") or char in unsafe else char
        for char in unicodedata.normalize("NFC", text)
    )
    return " ".join("".join(kept).split())


def text_width(text: str, size: float) -> float:
    """A generous estimate, since an SVG viewer picks its own font."""
    return size * sum(map(_em_width, text))


def wrap(text: str, size: float, width: float) -> list[str]:
    """Break text at spaces, or anywhere in a word that is too long for a line."""
    lines = [""]
    for char in text:
        if text_width(lines[-1] + char, size) > width:
            head, space, tail = (lines[-1] + char).rpartition(" ")
            lines[-1:] = [head, tail] if space else [lines[-1], char]
        else:
            lines[-1] += char
    return [line for line in lines if line]


def _em_width(char: str) -> float:
    if unicodedata.east_asian_width(char) in "WF" or char in "MWmw@":
        return 1.0
    if char in " ijlI.,:;'!|ftr":
        return 0.34
    return 0.76 if char.isupper() else 0.6 if char.isascii() else 0.7

"""Measure text, and break it into lines."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

import regex
from bidi import get_base_level

from cpmaze.files.text import plain_lines
from cpmaze.writing.graphics.fonts import standard_font
from cpmaze.writing.graphics.runs import runs_of
from cpmaze.writing.graphics.scene import INK, Group, Label, Shape

LEADING = 1.3
# A line may break after a word or a Chinese character, but not before closing punctuation.
PIECE = regex.compile(r"[“（]?(?:[\u2e80-\u9fff]|[^\s\u2e80-\u9fff]+)[，。、：！？”）]* ?")
# A longer piece breaks between letters, with their marks and any vowel that is written before them.
UNBROKEN = regex.compile(r"\p{Logical_Order_Exception}*\X")


class Block(NamedTuple):
    """Shapes that hang from y = 0."""

    shapes: list[Shape]
    height: float


def text_width(text: str, size: float, bold: bool = False) -> float:
    """By the PDF's fonts. The standard one is wider than those that an SVG viewer picks."""
    widths = [_standard_width(char, bold) for char in text]
    if None in widths:
        return size * sum(run.width for run in runs_of(text, bold))
    return size * sum(filter(None, widths))


def fitted(text: str, size: float, width: float, bold: bool = False) -> float:
    """The size, or a smaller one at which the text fits the width."""
    return min(size, width / max(text_width(text, 1, bold), 0.01))


@lru_cache(maxsize=256)  # a book has the same instruction on every page
def wrap(text: str, size: float, width: float, bold: bool = False) -> tuple[str, ...]:
    """Keep the text's own breaks, and add the fewest more, for lines of about even length."""
    lines: list[str] = []
    for given in plain_lines(text):
        best = _fill(given, size, width, bold)
        longest = max(text_width(piece, size, bold) for piece in PIECE.findall(given))
        for narrower in (width * share / 20 for share in range(19, 9, -1)):
            tried = _fill(given, size, narrower, bold)
            if len(tried) == len(best) and narrower >= longest:
                best = tried
        lines += best
    return tuple(lines)


def paragraph(
    text: str, size: float, width: float, bold: bool = False, grey: bool = False
) -> Block:
    """Centred lines."""
    lines = [
        (line, runs_leftward(given))
        for given in plain_lines(text)
        for line in wrap(given, size, width, bold)
    ]
    labels: list[Shape] = [
        Label(width / 2, size * (1 + LEADING * row), line, size, INK, bold, leftward, grey)
        for row, (line, leftward) in enumerate(lines)
    ]
    return Block(labels, len(lines) * size * LEADING)


def stack(blocks: Iterable[Block], gap: float = 0, left: float = 0) -> Block:
    """One under another, with a gap after each that is not empty."""
    shapes: list[Shape] = []
    y = 0.0
    for block in blocks:
        if block.shapes:
            shapes.append(Group("", block.shapes, left, y))
            y += block.height + gap
    return Block(shapes, y)


def runs_leftward(text: str) -> bool:
    """Its first letter decides, as for dir="auto" in HTML."""
    return bool(text and get_base_level(text))


def _fill(text: str, size: float, width: float, bold: bool) -> list[str]:
    lines = [""]
    for piece in PIECE.findall(text):
        too_long = text_width(piece.rstrip(), size, bold) > width
        for part in UNBROKEN.findall(piece) if too_long else [piece]:
            if lines[-1] and text_width((lines[-1] + part).rstrip(), size, bold) > width:
                lines.append("")
            lines[-1] += part
    return [line.strip() for line in lines if line.strip()]


@cache
def _standard_width(char: str, bold: bool) -> float | None:
    font = standard_font(bold).shaper
    glyph = font.get_nominal_glyph(ord(char))
    return font.get_glyph_h_advance(glyph) / font.face.upem if glyph else None

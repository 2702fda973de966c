"""The order of the tiles, and the tiles to keep off."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from cpmaze.puzzle.rules import Puzzle
from cpmaze.puzzle.tiles import Tile
from cpmaze.writing.graphics.scene import INK, PAPER, SMALLEST_TEXT, Group, Label, Polygon, Shape
from cpmaze.writing.graphics.typesetting import Block, text_width
from cpmaze.writing.options import OutputOptions
from cpmaze.writing.worksheets.looks import Look, looks
from cpmaze.writing.worksheets.wording import goes_round

MAX_CAPTION = 16
LONGEST_COUNT = 36  # tiles; of a longer count, only the ends are shown


def legend(puzzle: Puzzle, style: OutputOptions, width: float, size: float) -> Block:
    """`size` is that of the text around it."""
    if style.no_legend:
        return Block([], 0)
    palette, is_cycle = looks(puzzle, style), goes_round(puzzle)
    order = [palette[color] for color in puzzle.sequence]
    if len(order) > LONGEST_COUNT and puzzle.rule.counts:
        dots = replace(order[0], tile=Tile("label", "…"), fill=PAPER, ink=INK, border=None)
        order = [*order[:4], dots, *order[-2:]]
    fillers = [palette[color] for color in puzzle.fillers]
    labels = [SMALLEST_TEXT / look.reach for look in palette if look.tile.kind == "label"]
    side = size * (2.8 if puzzle.tiles and len(order + fillers) <= 6 else 2.1)
    pen = _LegendPen(order + fillers, max([side, *labels]), max(SMALLEST_TEXT, size * 0.85))
    most = max(2, int((width + pen.gap) // pen.pitch))
    shapes: list[Shape] = []
    y, used = 0.0, len(order) * pen.pitch - pen.gap
    aside = pen.keep_off(fillers, style, width)
    beside = bool(fillers) and used + pen.side + aside.width <= width
    if len(order) <= most:
        y = pen.side * 0.42
        left = (width - used - beside * (pen.side + aside.width)) / 2
        shapes.append(Group("legend", [*pen.row(order), *pen.loop(len(order)) * is_cycle], left, y))
        if beside:
            shapes.append(Group("fillers", aside.shapes, left + used + pen.side, y))
        y += pen.height
    else:
        order += order[:1] * is_cycle  # so that the last row shows the cycle
        each = math.ceil(len(order) / math.ceil(len(order) / most))
        left = (width - each * pen.pitch + pen.gap) / 2
        for first in range(0, len(order), each):
            row = pen.row(order[first : first + each])
            shapes.append(Group(f"legend{first or ''}", row, left, y + bool(first) * pen.leading))
            y += pen.height + bool(first) * pen.leading
    if fillers and not beside:
        shapes.append(Group("fillers", aside.shapes, (width - aside.width) / 2, y + pen.leading))
        y += pen.leading + aside.height
    return Block(shapes, y)


class _Aside(NamedTuple):
    shapes: list[Shape]
    width: float
    height: float


class _LegendPen:
    """Draws swatches of one side, each in a slot that is wide enough for any caption."""

    def __init__(self, shown: Sequence[Look], side: float, text: float) -> None:
        widest = max(text_width(look.caption[:MAX_CAPTION], text) for look in shown)
        self.side, self.text, self.leading = side, text, side * 0.22
        self.slot = max(side, widest)
        self.pitch = max(side * (1.75 if widest else 1.5), widest + text * 0.7)
        self.gap = self.pitch - self.slot
        self.height = side + (text * 1.45 if widest else 0)

    def row(self, order: Sequence[Look]) -> list[Shape]:
        shapes: list[Shape] = []
        for place, look in enumerate(order):
            x = self.slot / 2 + place * self.pitch
            shapes += self._swatch(look, x, 0)
            if place:
                shapes.append(self._arrow(x - self.pitch / 2, self.side / 2))
        return shapes

    def loop(self, count: int) -> list[Shape]:
        """An arrow from the last tile back to the first."""
        unit, span = self.side / 30, (count - 1) * self.pitch
        head = [(0.8, -11.2), (0.8, -8), (4, -8), (0, -1.5), (-4, -8), (-0.8, -8), (-0.8, -12.8)]
        tail = [(0.8, -12.8), (0.8, -3), (-0.8, -3), (-0.8, -11.2)]
        parts = (self.slot / 2, head), (self.slot / 2 + span, tail)
        return [Polygon([(x + a * unit, b * unit) for x, part in parts for a, b in part], INK)]

    def keep_off(self, fillers: Sequence[Look], style: OutputOptions, width: float) -> _Aside:
        words, pitch = style.phrases.keep_off, self.slot + self.leading
        left = text_width(words, self.text, bold=True) + self.text * 0.6
        each = max(1, min(len(fillers), int((width - left) // pitch)))
        middle = (left - self.text * 0.6) / 2, self.side / 2 + self.text * 0.36
        shapes: list[Shape] = [Label(*middle, words, self.text, bold=True)]
        for place, look in enumerate(fillers):
            row, col = divmod(place, each)
            x = left + self.slot / 2 + col * pitch
            shapes += self._swatch(look, x, row * (self.height + self.leading))
        height = math.ceil(len(fillers) / each) * (self.height + self.leading) - self.leading
        return _Aside(shapes, left + each * pitch - self.leading, height)

    def _swatch(self, look: Look, x: float, top: float) -> list[Shape]:
        caption = Label(
            x, top + self.side + self.text * 1.15, look.caption[:MAX_CAPTION], self.text
        )
        return [*look.swatch(x, top + self.side / 2, self.side), *[caption] * bool(look.caption)]

    def _arrow(self, x: float, y: float) -> Polygon:
        unit = min(self.side / 34, (self.pitch - self.side) / 26)
        corners = [(9, 0), (1, -6), (1, -1.6), (-9, -1.6), (-9, 1.6), (1, 1.6), (1, 6)]
        return Polygon([(x + a * unit, y + b * unit) for a, b in corners], INK)

"""The order of the tiles, and the tiles to keep off."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from cpmaze.files.text import plain_text
from cpmaze.puzzle.rules import Puzzle
from cpmaze.puzzle.tiles import Tile
from cpmaze.writing.graphics.scene import (
    INK,
    PAPER,
    SMALLEST_TEXT,
    Group,
    Label,
    Point,
    Polygon,
    Shape,
)
from cpmaze.writing.graphics.typesetting import Block, runs_leftward, text_width
from cpmaze.writing.options import OutputOptions
from cpmaze.writing.worksheets.looks import Look, looks
from cpmaze.writing.worksheets.moves import moves_picture
from cpmaze.writing.worksheets.wording import end_signs

MAX_CAPTION = 16
LONGEST_COUNT = 36  # tiles; of a longer count, only the ends are shown


def legend_looks(puzzle: Puzzle, style: OutputOptions) -> tuple[list[Look], list[Look]]:
    """The sequence and the fillers. If the start's tile comes twice, its own place is marked."""
    palette = [replace(look, caption=look.caption[:MAX_CAPTION]) for look in looks(puzzle, style)]
    order = [palette[color] for color in puzzle.sequence]
    if puzzle.sequence[0] in puzzle.sequence[1:]:
        sign, caption = plain_text(end_signs(puzzle, style)[0].name), order[0].caption
        order[0] = replace(order[0], caption=f"{caption} ({sign})".lstrip())
    return order, [palette[color] for color in puzzle.fillers]


def is_read_leftward(order: Sequence[Look]) -> bool:
    """As a name in Arabic or Hebrew is."""
    return runs_leftward("".join(look.tile.name for look in order if look.tile.kind == "label"))


def legend(puzzle: Puzzle, style: OutputOptions, width: float, size: float) -> Block:
    """`size` is that of the text around it. Moves that are not the usual ones get a picture."""
    if puzzle.geometry.is_usual:
        order = _order(puzzle, style, width, size)
        return Block(order.shapes, order.height)
    side, gap = size * 4.2, 0 if style.no_legend else size * 1.6
    order = _order(puzzle, style, room := width - side - gap, size)
    left, height = (room - order.width) / 2, max(side, order.height)
    shapes: list[Shape] = [
        Group("moves", moves_picture(puzzle.geometry, side), left, (height - side) / 2),
        Group("", order.shapes, side + gap, (height - order.height) / 2),
    ]
    return Block(shapes, height)


def _order(puzzle: Puzzle, style: OutputOptions, width: float, size: float) -> _Part:
    """It stands in the middle of `width`."""
    if style.no_legend:
        return _Part([], 0, 0)
    order, fillers = legend_looks(puzzle, style)
    if len(order) > LONGEST_COUNT and puzzle.rule.counts:
        dots = replace(order[0], tile=Tile("label", "…"), fill=PAPER, ink=INK, border=None)
        order = [*order[:4], dots, *order[-2:]]
    is_roomy = len(order + fillers) <= min(6, width / size / 5)
    side = size * (2.8 if puzzle.tiles and is_roomy else 2.1)
    pen = _LegendPen(order + fillers, side, max(SMALLEST_TEXT, size * 0.85))
    rows, aside = pen.rows(order, width, puzzle.repeats), pen.keep_off(fillers, style, width)
    together = rows.width + pen.side + aside.width
    beside = bool(fillers) and rows.height < 2 * pen.side and together <= width
    left, top = (width - (together if beside else rows.width)) / 2, pen.side * 0.55
    shapes: list[Shape] = [Group("legend", rows.shapes, left, top)]
    bottom = top + rows.height
    if beside:
        shapes.append(Group("fillers", aside.shapes, left + rows.width + pen.side, top))
        bottom = max(bottom, top + aside.height)
    elif fillers:
        bottom += pen.leading
        shapes.append(Group("fillers", aside.shapes, (width - aside.width) / 2, bottom))
        bottom += aside.height
    return _Part(
        shapes, together if beside else max(rows.width, aside.width * bool(fillers)), bottom
    )


class _Part(NamedTuple):
    shapes: list[Shape]
    width: float
    height: float


class _LegendPen:
    """Draws swatches of one size, which is enough for any word on them."""

    def __init__(self, shown: Sequence[Look], side: float, text: float) -> None:
        labels = [look.reach * look.stretch for look in shown if look.tile.kind == "label"]
        self.side = max([side, *(SMALLEST_TEXT * 1.01 / share for share in labels)])
        self.text, self.leading = text, self.side * 0.22
        self._wide = self.side * max(look.stretch for look in shown)

    def rows(self, order: Sequence[Look], width: float, repeats: bool) -> _Part:
        """An arrow leads to each tile but the first. If it `repeats`, one leads back to that."""
        captions = [text_width(look.caption, self.text) for look in order]
        slot = max(self._wide, *captions[1:])  # the start's mark may overhang
        pitch = max(
            self._wide + self.side * (0.75 if all(captions) else 0.5),
            *((a + b) / 2 + self.text * 0.7 for a, b in pairwise(captions)),
            slot,
        )
        gap, most, margin = pitch - slot, len(order), max(0, captions[0] - slot) / 2
        if most * pitch - gap + 2 * margin > width:
            margin = max(margin, gap, self.side / 2)  # for the arrows beside several rows
            most = max(1, int((width - 2 * margin + gap) // pitch))
        each = math.ceil(len(order) / math.ceil(len(order) / most))
        used, way = each * pitch - gap + 2 * margin, -1 if is_read_leftward(order) else 1
        first, bottom = used / 2 - way * (each - 1) * pitch / 2, -self.leading
        shapes: list[Shape] = []
        for place, look in enumerate(order):
            if not (col := place % each):
                y = bottom + self.leading
                bottom = y + self._height(order[place : place + each])
            x = first + way * col * pitch
            shapes += self._swatch(look, x, y)
            if place:
                shapes.append(self._arrow(x - way * pitch / 2, y + self.side / 2, pitch, way))
        if repeats and y:
            edge, middle = used / 2 + way * (used - margin) / 2, y + self.side / 2
            outset = x + way * (self._wide / 2 + self.side * 0.08)
            shapes.append(self._loop([(outset, middle), (edge, middle)], first))
        elif repeats:
            shapes.append(self._loop([(x, -self.side * 0.1)], first))
        return _Part(shapes, used, bottom)

    def keep_off(self, fillers: Sequence[Look], style: OutputOptions, width: float) -> _Part:
        slot = max([self._wide, *(text_width(look.caption, self.text) for look in fillers)])
        words, pitch = style.phrases.keep_off, slot + self.leading
        left = text_width(words, self.text, bold=True) + self.text * 0.6
        each = max(1, min(len(fillers), int((width - left) // pitch)))
        middle = (left - self.text * 0.6) / 2, self.side / 2 + self.text * 0.36
        shapes: list[Shape] = [Label(*middle, words, self.text, bold=True)]
        step = self._height(fillers) + self.leading
        for place, look in enumerate(fillers):
            row, col = divmod(place, each)
            shapes += self._swatch(look, left + slot / 2 + col * pitch, row * step)
        height = math.ceil(len(fillers) / each) * step - self.leading
        return _Part(shapes, left + each * pitch - self.leading, height)

    def _height(self, row: Sequence[Look]) -> float:
        return self.side + self.text * 1.45 * any(look.caption for look in row)

    def _loop(self, outset: list[Point], x: float) -> Polygon:
        """From the last tile, over the first row, and down to the tile at `x`."""
        unit = self.side / 30
        line = [*outset, (outset[-1][0], -12 * unit), (x, -12 * unit), (x, -7.5 * unit)]
        head = [(x + a * unit, b * unit) for a, b in ((-3, -7.5), (0, -2.5), (3, -7.5))]
        return Polygon([*line, *head, *reversed(line)], INK, INK, 1.6 * unit)

    def _swatch(self, look: Look, x: float, top: float) -> list[Shape]:
        caption = Label(
            x, top + self.side + self.text * 1.15, look.caption, self.text, grey=look.grey
        )
        return [*look.swatch(x, top + self.side / 2, self.side), *[caption] * bool(look.caption)]

    def _arrow(self, x: float, y: float, pitch: float, way: int) -> Polygon:
        unit = min(self.side / 34, (pitch - self._wide) / 26)
        corners = [(9, 0), (1, -6), (1, -1.6), (-9, -1.6), (-9, 1.6), (1, 1.6), (1, 6)]
        return Polygon([(x + way * a * unit, y + b * unit) for a, b in corners], INK)

"""How the cells of each colour look: a fill, and a symbol, label or picture on it."""

from __future__ import annotations

from dataclasses import dataclass, replace

from cpmaze.files.text import plain_text
from cpmaze.puzzle.grid import Cell
from cpmaze.puzzle.rules import Puzzle, Rule
from cpmaze.puzzle.tiles import SHAPES, Tile
from cpmaze.writing.graphics.palette import color_words, fills, is_dark, is_pale, mix
from cpmaze.writing.graphics.scene import INK, PAPER, Box, Icon, Label, Point, Shape
from cpmaze.writing.graphics.symbols import SYMBOLS, symbol
from cpmaze.writing.graphics.typesetting import fitted
from cpmaze.writing.options import OutputOptions

CELL = 20  # a cell's side before the grid is scaled to its place
RULING = "#707076"  # lighter than a fence, and darker than the grey that a copier drops
LABEL_SIZE, LABEL_WIDTH = 0.56, 0.72  # as shares of a cell
SHAPE_INKS = (
    "#d1362a", "#e8a500", "#1c4fa6", "#1f9d6b", "#e0609c", "#8a4fd0", "#f07f13", "#12807f",
    "#85532d",
)  # fmt: skip


@dataclass(frozen=True)
class Look:
    """`reach` is the share of a cell's side that the tile's shape, text or picture takes."""

    name: str
    caption: str  # under a legend's swatch; empty where the tile says it all
    fill: str
    ink: str
    tile: Tile
    reach: float
    border: str | None = None
    hollow: bool = False
    grey: bool = False
    opacity: float = 1

    def faded(self, share: float) -> Look:
        ink = self.ink if self.border else self.fill
        return replace(
            self,
            fill=mix(self.fill, PAPER, 0.86),
            ink=mix(ink if self.border or share > 0.7 else INK, PAPER, share),
            border=self.border and mix(self.border, PAPER, 0.6),
            opacity=1 - share,
        )

    def ground(self, x: float, y: float, side: float) -> Box:
        if self.fill == PAPER:
            return Box(x - side / 2, y - side / 2, side, side, PAPER, self.border, side * 0.025)
        half = side * (0.455 if self.border else 0.47)
        corner = x - half, y - half
        return Box(*corner, 2 * half, 2 * half, self.fill, self.border, side * 0.03, side * 0.12)

    def mark(self, x: float, y: float, side: float) -> list[Shape]:
        """What a cell of this side shows on its ground."""
        tile, size = self.tile, side * self.reach
        if tile.kind == "label":
            return [Label(x, y + 0.36 * size, tile.name, size, self.ink, bold=True)]
        if tile.kind != "shape":
            return [Icon(x, y, size, tile.png or tile.name, self.fill, self.opacity, self.grey)]
        layers = [(0.56, self.ink), (0.37, self.fill)] if self.hollow else [(0.5, self.ink)]
        return [symbol(tile.name, x, y, share * size, ink) for share, ink in layers]

    def swatch(self, x: float, y: float, side: float) -> list[Shape]:
        return [self.ground(x, y, side), *self.mark(x, y, side)]


def centre(cell: Cell) -> Point:
    return (cell[1] + 0.5) * CELL, (cell[0] + 0.5) * CELL


def looks(source: Puzzle | Rule, style: OutputOptions) -> list[Look]:
    """One for each colour."""
    paints = fills(source.colors)
    if not source.tiles:
        names = color_words(source.colors, style.lang)
        return [_of_color(i, plain_text(name), paints[i], style) for i, name in enumerate(names)]
    labels = [plain_text(tile.name) for tile in source.tiles if tile.kind == "label"]
    # One size for all, or a pupil could go by size and not by reading.
    size = min((fitted(text, LABEL_SIZE, LABEL_WIDTH, True) for text in labels), default=0)
    return [_of_tile(*both, size, style) for both in zip(source.tiles, paints, strict=True)]


def _of_color(index: int, name: str, fill: str, style: OutputOptions) -> Look:
    tile = Tile("shape", SYMBOLS[index]) if index < len(SYMBOLS) else Tile("label", str(index + 1))
    if style.is_grey:
        name = _shape_name(tile, style) if tile.kind == "shape" else name
        # A solid square and a solid circle look alike on a poor copy.
        return Look(name, name, PAPER, INK, tile, 0.5, RULING, hollow=tile.name == "square")
    ink = mix(fill, PAPER, 0.85) if is_dark(fill) else mix(fill, INK, 0.72)
    return Look(name, name, fill, ink, tile, 0.4, RULING if is_pale(fill) else None)


def _of_tile(tile: Tile, paint: str, label_size: float, style: OutputOptions) -> Look:
    grey = style.is_grey
    tile = replace(tile, name=plain_text(tile.name) or "?")
    fill = paint if tile.painted and not grey else PAPER
    ink, border = PAPER if is_dark(fill) else INK, RULING if is_pale(fill) else None
    if tile.kind != "shape":
        reach = label_size if tile.kind == "label" else 0.72
        return Look(tile.name, "", fill, ink, tile, reach, border, grey=grey)
    if not grey and not tile.painted:
        ink = SHAPE_INKS[SHAPES.index(tile.name)]
    name = _shape_name(tile, style)
    return Look(name, name, fill, ink, tile, 0.6, border, hollow=grey and tile.name == "square")


def _shape_name(tile: Tile, style: OutputOptions) -> str:
    return style.phrases.shapes[SHAPES.index(tile.name)]

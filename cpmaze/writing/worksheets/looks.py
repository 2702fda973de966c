"""How the cells of each colour look: a fill, and a symbol, label or picture on it."""

from __future__ import annotations

from dataclasses import dataclass, replace

from cpmaze.files.text import plain_text
from cpmaze.puzzle.geometry import SQUARE, Geometry
from cpmaze.puzzle.rules import Puzzle, Rule
from cpmaze.puzzle.tiles import SHAPES, Tile
from cpmaze.writing.graphics.palette import color_words, fills, is_dark, is_pale, mix
from cpmaze.writing.graphics.scene import INK, PAPER, Box, Icon, Label, Shape
from cpmaze.writing.graphics.symbols import SYMBOLS, symbol
from cpmaze.writing.graphics.typesetting import fitted
from cpmaze.writing.options import OutputOptions
from cpmaze.writing.worksheets.lookalikes import marks_for
from cpmaze.writing.worksheets.outlines import (
    as_cell_shape,
    is_box,
)

RULING = "#707076"  # lighter than a fence, and darker than the grey that a copier drops
LABEL_SIZE, LABEL_WIDTH = 0.56, 0.72  # as shares of a cell
LEGEND_LABEL = 0.4  # the least size of a word in a legend, as a share of its swatch's height
PALE_INK = 0.35  # the share of white in the pale theme's labels and pictures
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
    corner: str | None = None  # a small shape that tells it from a tile that looks alike
    geometry: Geometry = SQUARE

    def faded(self, share: float) -> Look:
        ink = self.ink if self.border else self.fill
        return replace(
            self,
            fill=mix(self.fill, PAPER, 0.86),
            ink=mix(ink if self.border or share > 0.7 else INK, PAPER, share),
            border=self.border and mix(self.border, PAPER, 0.6),
            opacity=1 - share,
        )

    @property
    def stretch(self) -> float:
        """A legend's swatch is so many times as wide as high, for its word to be read."""
        return max(1, LEGEND_LABEL / self.reach) if self.tile.kind == "label" else 1

    def ground(self, x: float, y: float, side: float, wider: float = 0) -> Shape:
        height = side * (1 if self.fill == PAPER else 0.91 if self.border else 0.94)
        place = x - (height + wider) / 2, y - height / 2, height + wider, height
        if self.fill == PAPER:
            return as_cell_shape(Box(*place, PAPER, self.border, side * 0.025), self.geometry)
        box = Box(*place, self.fill, self.border, side * 0.03, side * 0.12)
        return as_cell_shape(box, self.geometry)

    def mark(self, x: float, y: float, side: float, height: float = 0) -> list[Shape]:
        """What a cell of this side shows on its ground, which may have a lesser `height`."""
        tile, size, height = self.tile, side * self.reach, height or side
        if tile.kind == "label":
            shapes: list[Shape] = [Label(x, y + 0.36 * size, tile.name, size, self.ink, bold=True)]
        elif tile.kind == "shape":
            size = min(size, height * 0.75)
            layers = [(0.56, self.ink), (0.37, self.fill)] if self.hollow else [(0.5, self.ink)]
            shapes = [symbol(tile.name, x, y, share * size, ink) for share, ink in layers]
        else:
            most = min(height * 0.9, side * (1 if is_box(self.geometry) else 0.64))
            size, source = min(size, most), tile.png or tile.name
            shapes = [Icon(x, y, size, source, self.fill, self.opacity, self.grey)]
        if self.corner:
            radius = min(side * 0.1, height * 0.16)
            place = x + side / 2 - radius * 1.7, y - height / 2 + radius * 1.6
            if not is_box(self.geometry):  # in the top corner, or beside a tile that has less room
                place = (x, y - side * 0.4) if height == side else (x + side * 0.3, place[1])
            shapes.append(symbol(self.corner, *place, radius, self.ink))
        return shapes

    def swatch(self, x: float, y: float, side: float) -> list[Shape]:
        width = side * self.stretch
        low = side * (1 if is_box(self.geometry) else 0.92)
        return [self.ground(x, y, low, width - side), *self.mark(x, y, width, side)]


def looks(source: Puzzle | Rule, style: OutputOptions, geometry: Geometry = SQUARE) -> list[Look]:
    """One for each colour."""
    geometry = source.geometry if isinstance(source, Puzzle) else geometry
    return [replace(look, geometry=geometry) for look in _looks(source, style)]


def _looks(source: Puzzle | Rule, style: OutputOptions) -> list[Look]:
    paints = fills(source.colors)
    if not source.tiles:
        names = color_words(source.colors, style.lang)
        return [_of_color(i, plain_text(name), paints[i], style) for i, name in enumerate(names)]
    labels = [plain_text(tile.name) for tile in source.tiles if tile.kind == "label"]
    # One size for all, or a pupil could go by size and not by reading.
    size = min((fitted(text, LABEL_SIZE, LABEL_WIDTH, True) for text in labels), default=0)
    corners = marks_for(source.tiles, style.is_grey)
    return [
        _cornered(_of_tile(tile, paint, size, style), corner, style)
        for tile, paint, corner in zip(source.tiles, paints, corners, strict=True)
    ]


def _of_color(index: int, name: str, fill: str, style: OutputOptions) -> Look:
    tile = Tile("shape", SYMBOLS[index]) if index < len(SYMBOLS) else Tile("label", str(index + 1))
    if style.is_grey:
        name = _shape_name(tile.name, style) if tile.kind == "shape" else name
        # A solid square and a solid circle look alike on a poor copy.
        hollow = tile.name == "square"
        return Look(name, name, PAPER, INK, tile, 0.5, RULING, hollow, grey=True)
    if style.is_pale:
        ink = mix(fill, PAPER, 0.35) if is_dark(fill) else mix(fill, INK, 0.3)
        return Look(name, name, _tint(fill), ink, tile, 0.4, RULING if is_pale(fill) else None)
    ink = mix(fill, PAPER, 0.85) if is_dark(fill) else mix(fill, INK, 0.72)
    return Look(name, name, fill, ink, tile, 0.4, RULING if is_pale(fill) else None)


def _of_tile(tile: Tile, paint: str, label_size: float, style: OutputOptions) -> Look:
    grey, thinning = style.is_grey, PALE_INK * style.is_pale
    tile = replace(tile, name=plain_text(tile.name) or "?")
    paint = paint if tile.painted and not grey else PAPER
    fill, border = _tint(paint) if style.is_pale else paint, RULING if is_pale(paint) else None
    ink = PAPER if is_dark(fill) else mix(INK, PAPER, thinning)
    if tile.kind != "shape":
        reach = label_size if tile.kind == "label" else 0.72
        return Look(tile.name, "", fill, ink, tile, reach, border, False, grey, 1 - thinning)
    if not grey and not tile.painted:
        ink = mix(SHAPE_INKS[SHAPES.index(tile.name)], PAPER, thinning)
    name = _shape_name(tile.name, style)
    return Look(name, name, fill, ink, tile, 0.6, border, grey and tile.name == "square", grey)


def _cornered(look: Look, corner: str | None, style: OutputOptions) -> Look:
    if corner is None:
        return look
    name = f"{look.name} ({_shape_name(corner, style)})"
    reach = look.reach if look.tile.kind == "label" else min(look.reach, 0.6)
    return replace(look, name=name, reach=reach, corner=corner)


def _tint(paint: str) -> str:
    """Dark paints are thinned more, so that a pencil shows on all alike."""
    return mix(paint, PAPER, 0.78 if is_dark(paint) else 0.68)


def _shape_name(shape: str, style: OutputOptions) -> str:
    return style.phrases.shapes[SHAPES.index(shape)]

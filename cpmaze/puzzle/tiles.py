"""What a cell shows in place of a colour, and the named sets of such tiles."""

from __future__ import annotations

import os
import string
from collections.abc import Sequence
from dataclasses import dataclass, field

from cpmaze.errors import CpmazeError, check_choice, quote

KINDS = ("shape", "label", "emoji", "picture")
SHAPES = ("circle", "triangle", "square", "star", "heart", "diamond", "cross", "ring", "bar")
MAX_LABEL = 20
PICTURE_PIXELS = 384  # a stored picture's longer side: 300 dots to the inch on a 32 mm cell


@dataclass(frozen=True)
class Tile:
    """`name` is the shape, the label, the emoji, or what the picture `png` is called.

    A tile stands on white, unless it is `painted` with its colour.
    """

    kind: str
    name: str
    png: bytes = field(default=b"", repr=False)
    painted: bool = False

    def __post_init__(self) -> None:
        check_choice("kind of tile", self.kind, KINDS)
        if self.kind == "shape":
            check_choice("shape of tile", self.name, SHAPES)
        if not self.name.strip() or (self.kind != "picture" and len(self.name) > MAX_LABEL):
            raise CpmazeError(f"a label has 1 to {MAX_LABEL} characters: {quote(self.name)}")


@dataclass(frozen=True)
class TileSet:
    """Tiles in walking order. A maze takes from a `stock` only as many as it needs."""

    tiles: tuple[Tile, ...]
    stock: bool = False
    usual: int | None = None  # how many of a stock, if not as many as there would be colours


TilesLike = TileSet | str | os.PathLike[str] | Sequence[str | int | os.PathLike[str] | Tile]


def _stock(kind: str, names: Sequence[object], usual: int | None = None) -> TileSet:
    return TileSet(tuple(Tile(kind, str(name)) for name in names), stock=True, usual=usual)


# The first few of each set differ in outline too, so that they survive a photocopier.
SETS = {
    "shapes": _stock("shape", SHAPES),
    "letters": _stock("label", string.ascii_uppercase),
    "numbers": _stock("label", range(1, 101)),
    "twos": _stock("label", range(2, 201, 2), usual=10),
    "fives": _stock("label", range(5, 501, 5), usual=10),
    "tens": _stock("label", range(10, 1001, 10), usual=10),
    "fruit": _stock("emoji", "🍎🍌🍇🍉🍍🍒🍐🍓🍋🥝"),
    "animals": _stock("emoji", "🐶🐸🐟🐰🦋🐢🐘🐝🐙🦉"),
}


def spare_tile(tiles: Sequence[Tile]) -> Tile:
    """One more tile that suits these, to be a filler."""
    names, first = {tile.name.upper() for tile in tiles}, tiles[0]
    wishes = ["shapes", "letters", "numbers"]
    if first.kind == "emoji":
        wishes.insert(0, "animals" if first in SETS["animals"].tiles else "fruit")
    elif first.kind == "label":
        wishes.insert(0, "numbers" if first.name.isdigit() else "letters")
    return next(tile for n in wishes for tile in SETS[n].tiles if tile.name.upper() not in names)

"""Find tiles that a solver could take for one another, and give each a symbol of its own."""

from __future__ import annotations

import unicodedata
from functools import cache, lru_cache
from itertools import combinations
from typing import TYPE_CHECKING

import regex

from cpmaze.errors import CpmazeError, quote, setting
from cpmaze.puzzle.colors import PALETTE
from cpmaze.puzzle.tiles import Tile
from cpmaze.writing.graphics.fonts import UNSEEN
from cpmaze.writing.graphics.scene import PAPER, Icon

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

MARKS = ("triangle", "square", "star", "circle", "cross", "diamond", "heart", "bar", "ring")
AS_LETTERS = {"ring": "O", "cross": "+", "bar": "-", "square": "□"}
COLOR_WORDS = regex.compile(rf"(?<![a-z])(?:{'|'.join(PALETTE)}|light|dark|medium|large)_")
GLANCE = 12  # pixels on a side, at which pictures are compared
ALIKE = 64  # of 255: they are, if no pixel then differs by more


@lru_cache(maxsize=256)
def marks_for(tiles: tuple[Tile, ...], grey: bool) -> list[str | None]:
    """None for a tile that is like no other."""
    twins: list[set[int]] = [set() for _ in tiles]
    for a, b in combinations(range(len(tiles)), 2):
        if _look_alike(tiles[a], tiles[b], grey):
            twins[a].add(b)
            twins[b].add(a)
    marks: list[str | None] = [None] * len(tiles)
    for index in (index for index, others in enumerate(twins) if others):
        taken = {marks[other] for other in twins[index]}
        marks[index] = next((mark for mark in MARKS if mark not in taken), None)
        if marks[index] is None:
            names = ", ".join(quote(tiles[other].name) for other in sorted({index, *twins[index]}))
            raise CpmazeError(
                f"the tiles {names} look alike{' in black and white' * grey}, and only "
                f"{len(MARKS)} such can be marked; choose others with ",
                setting("tiles"),
            )
    return marks


def _look_alike(a: Tile, b: Tile, grey: bool) -> bool:
    if _outline(a, grey) == _outline(b, grey):
        return True
    first, second = _glance(a, grey), _glance(b, grey)
    return first is not None and second is not None and abs(first - second).max() <= ALIKE


@lru_cache(maxsize=256)
def _outline(tile: Tile, grey: bool) -> str | bytes:
    """Equal for tiles that look alike in any font."""
    if tile.kind == "picture":
        return tile.png
    if tile.kind == "emoji":
        from emoji import demojize

        name = demojize(tile.name)
        return COLOR_WORDS.sub("", name) if grey else name
    if tile.kind == "shape" and tile.name not in AS_LETTERS:
        return f":{tile.name}:"
    text = AS_LETTERS[tile.name] if tile.kind == "shape" else tile.name
    return "".join(map(_prototype, UNSEEN.sub("", unicodedata.normalize("NFD", text))))


@cache
def _prototype(char: str) -> str:
    """The first of the characters that Unicode lists as confusable with this one."""
    from confusable_homoglyphs.confusables import is_confusable

    def twins(char: str) -> set[str]:
        found = is_confusable(char, greedy=True) or ()
        listed = (UNSEEN.sub("", twin["c"]) for each in found for twin in each["homoglyphs"])
        return {char, *(twin for twin in listed if len(twin) == 1)}

    return min(far for near in twins(char) for far in twins(near))


@lru_cache(maxsize=256)
def _glance(tile: Tile, grey: bool) -> NDArray[np.float64] | None:
    """A picture or an emoji at a glance. Of a grey one, only what a copier keeps."""
    if tile.kind not in ("picture", "emoji"):
        return None
    import numpy as np
    from PIL import Image

    from cpmaze.writing.graphics.icons import icon_pixels

    try:
        pixels = icon_pixels(Icon(0, 0, 1, tile.png or tile.name, PAPER, grey=grey), None)
    except CpmazeError:  # SVG and HTML need no emoji font
        return None
    pixels = pixels.point(lambda value: 255 * (value > 60)) if grey else pixels
    return np.asarray(pixels.resize((GLANCE, GLANCE), Image.Resampling.BILINEAR), float)

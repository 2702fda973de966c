"""The tiles that spell a name."""

from __future__ import annotations

import unicodedata
from typing import Any

from cpmaze.errors import CpmazeError, quote
from cpmaze.puzzle.pattern import rule_keywords
from cpmaze.puzzle.rules import MAX_SEQUENCE, Rule
from cpmaze.puzzle.tiles import SETS, Tile
from cpmaze.writing.graphics.runs import letters_of

FEWEST_TILES = 4  # with fewer, there is no room for wrong turns
DECOY_LETTERS = "XTKMZWPHUBDFGJLNRSVYACEIOQ"


def spelling_keywords(name: str) -> dict[str, Any]:
    """Hyphens and spaces are left out."""
    order = [Tile("label", letter) for letter in _letters(name)]
    if len(order) >= MAX_SEQUENCE:
        raise CpmazeError(f"{quote(name)} is too long to spell: {MAX_SEQUENCE - 1} letters at most")
    if len(set(order)) < 2:
        order.append(Tile("shape", "star"))
    tiles = list(dict.fromkeys(order))
    wanted = max(FEWEST_TILES, len(tiles) + (len(tiles) < len(order)))  # a repeat needs a filler
    bases = {unicodedata.normalize("NFD", tile.name.upper())[0] for tile in tiles}
    in_case = str.upper if name.isupper() else str.lower
    spare = [Tile("label", in_case(letter)) for letter in DECOY_LETTERS if letter not in bases]
    if not bases & set(DECOY_LETTERS):  # a Latin letter could pass for one of the name's own
        spare = []
    spare += [tile for tile in SETS["shapes"].tiles if tile not in tiles]
    tiles += spare[: wanted - len(tiles)]
    names = tuple(tile.name for tile in tiles)
    return rule_keywords(Rule(names, tuple(map(tiles.index, order)), tuple(tiles)))


def _letters(name: str) -> list[str]:
    return [one for one in letters_of(unicodedata.normalize("NFC", name)) if one[0].isalpha()]

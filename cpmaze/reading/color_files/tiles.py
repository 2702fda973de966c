"""The tiles of a grid: those that its `drawn as:` line gives, or else its emoji."""

from __future__ import annotations

import re
from dataclasses import replace
from urllib.parse import unquote

from cpmaze.errors import quote, reading
from cpmaze.files.tiles import emoji_in, implied_tiles, with_tiles
from cpmaze.puzzle.rules import Puzzle
from cpmaze.puzzle.tiles import Tile, TileSet
from cpmaze.reading.tokens.lines import Line

KIND = re.compile("(painted-)?(shape|label|emoji)/(.+)")


def drawn_as(puzzle: Puzzle, words: list[str], line: Line | None) -> Puzzle:
    """`words` are the grid's spellings of its colours."""
    if line is None:
        if all(emoji_in(name) == [name] for name in puzzle.colors):
            return replace(puzzle, tiles=tuple(Tile("emoji", name) for name in puzzle.colors))
        return puzzle
    pairs = (item.partition("=") for item in line.text.rstrip(",;").split())
    given = {key.lower(): name for key, _, name in pairs}
    if lacking := [word for word in words if not given.get(word)]:
        raise line.error(f"it gives no tile for {quote(lacking[0].upper())}")
    texts = [given[word] for word in words]
    with reading(line.place):
        if all(found := [KIND.fullmatch(text) for text in texts]):
            tiles = tuple(Tile(m[2], unquote(m[3]), painted=bool(m[1])) for m in found if m)
        else:
            tiles = implied_tiles(list(map(unquote, texts)), puzzle.colors)
        named = with_tiles(puzzle, TileSet(tiles))
    return replace(puzzle if tiles[0].painted else named, tiles=tiles)

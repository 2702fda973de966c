"""The tiles of a grid: those that its `drawn as:` line gives, or else its emoji."""

from __future__ import annotations

from dataclasses import replace
from urllib.parse import unquote

from cpmaze.errors import quote, reading
from cpmaze.files.tiles import emoji_in, read_tiles, with_tiles
from cpmaze.puzzle.colors import hex_code
from cpmaze.puzzle.rules import Puzzle
from cpmaze.puzzle.tiles import Tile
from cpmaze.reading.tokens.lines import Line


def drawn_as(puzzle: Puzzle, words: list[str], line: Line | None) -> Puzzle:
    """`words` are the grid's spellings of its colours."""
    if line is None:
        if all(emoji_in(name) == [name] for name in puzzle.colors):
            return replace(puzzle, tiles=tuple(Tile("emoji", name) for name in puzzle.colors))
        return puzzle
    pairs = (item.partition("=") for item in line.text.split())
    given = {key.lower(): unquote(name) for key, _, name in pairs}
    if lacking := [word for word in words if not given.get(word)]:
        raise line.error(f"it gives no tile for {quote(lacking[0].upper())}")
    with reading(line.place):
        tiled = with_tiles(puzzle, read_tiles([given[word] for word in words], folder=None))
    if tiled.colors == puzzle.colors or not all(map(hex_code, puzzle.colors)):
        return tiled
    return replace(puzzle, tiles=tuple(replace(tile, painted=True) for tile in tiled.tiles))

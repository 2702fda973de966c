"""From the options `colors`, `pattern` and `tiles` to a rule."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from cpmaze.errors import CpmazeError, Term, quote, reading, setting
from cpmaze.puzzle.colors import (
    MAX_COLORS,
    MAX_STORED_COLORS,
    PALETTE,
    ColorsLike,
    as_colors,
    check_color_count,
    color_count,
)
from cpmaze.puzzle.geometry import SQUARE, Geometry
from cpmaze.puzzle.rules import Rule
from cpmaze.puzzle.tiles import Tile, TileSet, spare_tile

PatternLike = str | Sequence[int]
COLORS, TILES = setting("colors"), setting("tiles")


def as_rule(
    colors: ColorsLike | None,
    pattern: PatternLike | None = None,
    tiles: TileSet | None = None,
    geometry: Geometry = SQUARE,
) -> Rule:
    """In a pattern, A is the first colour and B the second; colours that it lacks are fillers.

    Without `colors`, a pattern that repeats a letter gets one filler, which most routes need.
    """
    if tiles is not None:
        return _tiled_rule(colors, pattern, tiles, tiles.usual or geometry.colors)
    if pattern is None:
        return Rule.plain(as_colors(geometry.colors if colors is None else colors))
    needed = max(_sequence(pattern)) + 1
    names = tuple(PALETTE)[: min(needed, MAX_COLORS)] if colors is None else as_colors(colors)
    rule = patterned(names, pattern, COLORS)
    if colors is None and _wants_filler(rule):
        return Rule(tuple(PALETTE)[: needed + 1], rule.sequence)
    return rule


def pattern_of(rule: Rule) -> str | None:
    """The pattern that gives this rule with its colours, or None if it needs none."""
    return None if rule.is_plain else "".join(chr(ord("A") + color) for color in rule.sequence)


def rule_keywords(rule: Rule) -> dict[str, Any]:
    """The keywords that give this rule again, with no file left to read."""
    if not rule.tiles:
        return {"colors": rule.colors, "pattern": pattern_of(rule), "tiles": None}
    colors = rule.colors if rule.tiles[0].painted else len(rule.colors)
    return {"colors": colors, "pattern": rule.sequence, "tiles": rule.tiles}


def distinct_tiles(tiles: TileSet, count: int) -> tuple[Tile, ...]:
    """So many different tiles from the start of a set."""
    different = tuple(dict.fromkeys(tiles.tiles))
    if len(different) < count:
        raise CpmazeError(
            f"{count} different tiles are needed, but ", TILES, f" has {len(different)}"
        )
    return different[:count]


def _tiled_rule(
    colors: ColorsLike | None, pattern: PatternLike | None, given: TileSet, usual: int
) -> Rule:
    """A count of colours takes so many tiles, and names paint them. A list may spell a pattern."""
    different = list(dict.fromkeys(given.tiles))
    if len(different) < len(given.tiles):
        if pattern is not None:
            raise CpmazeError(
                TILES,
                " names a tile twice, which is a pattern; ",
                Term("drop --pattern", "no_pattern"),
            )
        pattern = [different.index(tile) for tile in given.tiles]
    count, paints = color_count(colors), None
    if colors is not None and count is None:
        paints = as_colors(colors, MAX_STORED_COLORS)
        count = len(paints)
    elif count is None and given.stock:
        count = usual if pattern is None else max(_sequence(pattern)) + 1
    count = len(different) if count is None else count
    check_color_count(count, MAX_STORED_COLORS)
    if not given.stock and count < len(different):
        raise CpmazeError(
            TILES, f" has {len(different)} tiles, but ", COLORS, f" has {count} colours"
        )
    while pattern is not None and not given.stock and len(different) < count:
        different.append(spare_tile(different))
    chosen = distinct_tiles(TileSet(tuple(different)), count)
    tiles = tuple(replace(tile, painted=bool(paints)) for tile in chosen)
    names = paints or tuple(tile.name for tile in tiles)
    if len(set(names)) < len(names):
        twice = next(name for name in names if names.count(name) > 1)
        raise CpmazeError(f"two different tiles are called {quote(twice)}; rename one")
    rule = Rule.plain(names) if pattern is None else patterned(names, pattern, TILES)
    if colors is None and _wants_filler(rule) and count < MAX_STORED_COLORS:
        tiles += (spare_tile(tiles),)
        names += (tiles[-1].name,)
    return Rule(names, rule.sequence, tiles)


def _wants_filler(rule: Rule) -> bool:
    return rule.revisits and not rule.fillers


def patterned(names: tuple[str, ...], pattern: PatternLike, option: str) -> Rule:
    sequence = _sequence(pattern)
    needed = max(sequence) + 1
    with reading(f"the pattern {quote(pattern)}" if isinstance(pattern, str) else "the pattern"):
        if needed > len(names):
            raise CpmazeError(
                f"{chr(ord('A') + needed - 1)} stands for colour number {needed}, but there are "
                f"{len(names)}; A is the first of ",
                option,
                ", B the second, and so on",
            )
        return Rule(names, sequence)


def _sequence(pattern: object) -> tuple[int, ...]:
    indices = pattern if isinstance(pattern, list | tuple) else ()
    if indices and all(type(i) is int and 0 <= i < MAX_STORED_COLORS for i in indices):
        return tuple(indices)
    plain = unicodedata.normalize("NFKC", pattern) if isinstance(pattern, str) else ""
    letters = re.sub(r"[\s,;-]", "", plain)
    if not re.fullmatch("[A-Za-z]+", letters):
        raise CpmazeError(f"a pattern is letters, such as AAB or ABAC, not {quote(pattern)}")
    return tuple(ord(letter) - ord("A") for letter in letters.upper())

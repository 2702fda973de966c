"""The option `pins`: texts such as 3,4=blue, or a mapping from cells to colours."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping

from cpmaze.errors import CpmazeError, quote, reading
from cpmaze.generation.options.puzzle import PinsLike
from cpmaze.languages.color_names import color_name
from cpmaze.puzzle.colors import MAX_COLORS, as_colors, hex_code, letters
from cpmaze.puzzle.grid import Cell, as_cell, show
from cpmaze.puzzle.rules import Rule


def as_pins(pins: PinsLike, rule: Rule) -> dict[Cell, int]:
    if isinstance(pins, Mapping):
        pairs: list[tuple[object, object]] = list(pins.items())
    else:
        pairs = list(map(_split_pin, pins if isinstance(pins, list | tuple | set) else [pins]))
    found = []
    for where, color in pairs:
        cell = as_cell(where, "a pin's cell")
        with reading(f"the pin at {show(cell)}"):
            found.append((cell, color_index(color, rule)))
    return merged_pins(found, rule)


def _split_pin(text: object) -> tuple[object, object]:
    parts = re.split("[=:\uff1d]", text, maxsplit=1) if isinstance(text, str) else []
    if len(parts) != 2:
        raise CpmazeError(f"a pin is written ROW,COL=COLOUR, such as 3,4=blue, not {quote(text)}")
    return parts[0], parts[1].strip()


def color_index(color: object, rule: Rule) -> int:
    """By its index, its name or label, its hex code, or its letter. A tile also goes by a word of
    its emoji's name, and by the colour in whose place it stands."""
    if type(color) is int and 0 <= color < len(rule.colors):
        return color
    word = str(color)
    for wanted, spellings in (
        (word, rule.colors),
        (color_name(word.lower()), [name.lower() for name in rule.colors]),
        (hex_code(word) or "", [hex_code(name) for name in rule.colors]),
        (word.upper(), letters(rule.colors)),
    ):
        if wanted in spellings:
            return spellings.index(wanted)
    if len(named := _emoji_called(word, rule)) == 1:
        return named[0]
    if color_name(word) in (usual := colors_under_tiles(rule)):
        return usual.index(color_name(word))
    raise CpmazeError(f"{quote(color)} is not among the colours: {', '.join(rule.colors)}")


def colors_under_tiles(rule: Rule) -> tuple[str, ...]:
    """Those that the maze would have without its tiles, unless it has colours too."""
    is_bare = rule.tiles and not rule.tiles[0].painted and len(rule.tiles) <= MAX_COLORS
    return as_colors(len(rule.tiles)) if is_bare else ()


def typed_name(rule: Rule, color: int) -> str:
    """One that a keyboard has: an emoji's is in English words."""
    if not rule.tiles or rule.tiles[color].kind != "emoji" or rule.tiles[color].painted:
        return rule.colors[color]
    from emoji import demojize

    return " ".join(re.findall(r"[^\W_]+", demojize(rule.colors[color])))


def _emoji_called(text: str, rule: Rule) -> list[int]:
    def words(name: str) -> set[str]:
        return {word.removesuffix("s") for word in name.lower().split()}

    emoji = (color for color, tile in enumerate(rule.tiles) if tile.kind == "emoji")
    return [color for color in emoji if set() < words(text) <= words(typed_name(rule, color))]


def merged_pins(pins: Iterable[tuple[Cell, int]], rule: Rule) -> dict[Cell, int]:
    merged: dict[Cell, int] = {}
    for cell, color in pins:
        if merged.setdefault(cell, color) != color:
            both = f"{rule.colors[merged[cell]]} and {rule.colors[color]}"
            raise CpmazeError(f"{show(cell)} is pinned twice, to {both}")
    return merged

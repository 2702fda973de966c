"""Colour names, their default order, and the letter that stands for each."""

from __future__ import annotations

import re
import string
from collections.abc import Sequence

from cpmaze.errors import CpmazeError, quote
from cpmaze.languages.color_names import color_name

MIN_COLORS, MAX_COLORS = 2, 8  # for --colors
MAX_STORED_COLORS = 100  # in a maze, for counting to 100
COLOR_COUNTS = range(MIN_COLORS, MAX_COLORS + 1)

# The first eight are the default order. The first four differ in lightness as well as in hue,
# which keeps them apart for colour-blind eyes.
PALETTE = {
    "red": "#d1362a",
    "yellow": "#ffdd45",
    "blue": "#1c4fa6",
    "green": "#52c6a0",
    "purple": "#a678d4",
    "orange": "#f7982f",
    "white": "#f7f5ef",
    "black": "#26262b",
    "pink": "#f7a8c8",
    "brown": "#85532d",
    "grey": "#9a9aa0",
    "gray": "#9a9aa0",
    "cyan": "#6fd6ee",
    "magenta": "#cc3399",
    "teal": "#12807f",
    "lime": "#a8dc3c",
    "navy": "#14275e",
    "violet": "#8a4fd0",
}

HEX = re.compile(r"#(?:[0-9a-f]{3}){1,2}")

ColorsLike = int | str | Sequence[str]


def as_colors(value: ColorsLike, most: int = MAX_COLORS) -> tuple[str, ...]:
    """Take the colours of a build as a count, or as names and hex codes in their order."""
    if (count := color_count(value)) is not None:
        check_color_count(count)
        return tuple(PALETTE)[:count]
    if not isinstance(value, str | list | tuple):
        raise CpmazeError(f"the colours must be a count or a list of names, not {quote(value)}")
    names = tuple(map(color_name, split_names(value)))
    seen: dict[str, str] = {}
    for name in names:
        code = hex_code(name)
        if code is None:
            raise CpmazeError(
                f"unknown colour {quote(name)}; use a hex code such as #0055aa, "
                f"or one of {', '.join(PALETTE)}"
            )
        if code in seen:
            raise CpmazeError(f"{seen[code]} and {name} are one colour; each may come only once")
        seen[code] = name
    check_color_count(len(names), most)
    return names


def color_count(value: ColorsLike | None) -> int | None:
    """The count, if the colours are given as one."""
    if isinstance(value, str) and re.fullmatch(r"\s*-?\d{1,9}\s*", value):
        return int(value)
    return value if isinstance(value, int) else None


def split_names(value: str | Sequence[str]) -> list[str]:
    if isinstance(value, str):
        return [name for name in re.split(r"[\s,;，、]+", value) if name]
    return [str(name).strip() for name in value]


def check_color_count(count: int, most: int = MAX_COLORS) -> None:
    if not MIN_COLORS <= count <= most:
        raise CpmazeError(f"a maze has {MIN_COLORS} to {most} colours, not {count}")


def hex_code(name: str) -> str | None:
    """The #rrggbb of a known name or of a hex code."""
    name = color_name(name)
    if HEX.fullmatch(name):
        return name if len(name) == 7 else "#" + "".join(digit * 2 for digit in name[1:])
    return PALETTE.get(name)


def letters(names: Sequence[str]) -> list[str]:
    """A different capital letter or digit for each colour: its initial where that is free. When
    they run out, a letter and a number."""
    usable = string.ascii_uppercase + string.digits
    chosen: dict[int, str] = {}
    for rank in range(3):
        for index, name in enumerate(names):
            word = "" if name.startswith("#") else name.upper()
            wishes = (word[:1], word[::-1], usable)[rank]
            free = [one for one in wishes if one in usable and one not in chosen.values()]
            if index not in chosen and free:
                chosen[index] = free[0]
    return [chosen.get(index, f"T{index + 1}") for index in range(len(names))]

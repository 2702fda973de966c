"""Options that take one value or a range, such as 7-9. One value is both ends of its range."""

from __future__ import annotations

import re
from typing import Any

from cpmaze.errors import CpmazeError, check_whole
from cpmaze.files.text import tidy
from cpmaze.generation.options.difficulty import as_level
from cpmaze.puzzle.grid import MAX_BUILD_SIDE, Size, as_size
from cpmaze.puzzle.levels import LEVELS

DASH = re.compile(r"(?<=\w)\s*(?:-|\.\.+|\sto\s)\s*(?=\w)")
RISING = "rising"  # all levels


def size_ends(value: object) -> list[Size]:
    return list(map(as_size, _ends(value, "the size")))


def level_ends(value: object) -> list[int]:
    """As indices into LEVELS."""
    ends = _ends("easy-hard" if value == RISING else value, "the difficulty")
    return [LEVELS.index(as_level(end)) for end in ends]


def length_ends(value: object) -> list[int]:
    return whole_ends(value, "a route's length", 2, MAX_BUILD_SIDE**2)


def whole_ends(value: object, what: str, least: int, most: int) -> list[int]:
    ends = [
        int(end) if isinstance(end, str) and re.fullmatch(r"\s*\d{1,9}\s*", end) else end
        for end in _ends(value, what)
    ]
    for end in ends:
        check_whole(what, end, least, most)
    return ends


def _ends(value: object, what: str) -> list[Any]:
    if isinstance(value, range):
        if abs(value.step) != 1 or not value:
            raise CpmazeError(f"a range for {what} must count by 1, unlike {value}")
        return [value[0], value[-1]]
    parts = DASH.split(tidy(value), maxsplit=1) if isinstance(value, str) else [value]
    return [parts[0], parts[-1]]

"""Values that rise through a series, or take turns in it."""

from __future__ import annotations

import re
from typing import Any

from cpmaze.errors import CpmazeError
from cpmaze.generation.options.difficulty import DIFFICULTIES, as_level
from cpmaze.puzzle.grid import Size, as_size

RANGE = re.compile(r"(\w[\w ×*]*?)\s*(?:[-–]|\.\.)\s*(\w[\w ×*]*)")


def sizes(value: Any, count: int) -> list[Size | None]:
    """One size for all, or a range such as 8-20 or 8x6-20x14."""
    if not (found := isinstance(value, str) and RANGE.fullmatch(value.strip())):
        return [None if value is None else as_size(value)] * count
    first, last = as_size(found[1]), as_size(found[2])
    rows, cols = (_ramp(a, b, count) for a, b in zip(first, last, strict=True))
    return [Size(*sides) for sides in zip(rows, cols, strict=True)]


def levels(value: Any, count: int) -> list[str]:
    """One level for all, or a range such as 2-6 or easy-hard, which is also called rising."""
    value = "easy-hard" if value == "rising" else value
    if not (found := isinstance(value, str) and RANGE.fullmatch(value.strip())):
        return [as_level(value)] * count
    names = list(DIFFICULTIES)
    first, last = (names.index(as_level(end)) for end in found.groups())
    return [names[place] for place in _ramp(first, last, count)]


def in_turn(what: str, value: Any, count: int) -> list[Any]:
    """A list gives each maze its next value, round and round."""
    values = value if isinstance(value, list) else [value]
    if not values:
        raise CpmazeError(f"{what} is an empty list")
    return [values[number % len(values)] for number in range(count)]


def _ramp(first: int, last: int, count: int) -> list[int]:
    """An equal share for each step, or with too few mazes for that, even steps between the ends."""
    steps, way = abs(last - first), 1 if last >= first else -1
    if count > steps:
        return [first + way * (i * (steps + 1) // count) for i in range(count)]
    return [first + way * round(i * steps / max(1, count - 1)) for i in range(count)]

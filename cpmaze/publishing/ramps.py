"""Values that rise through a series, or take turns in it."""

from __future__ import annotations

from typing import Any

from cpmaze.errors import CpmazeError
from cpmaze.frontend.ranges import length_ends, level_ends, size_ends
from cpmaze.puzzle.grid import Size
from cpmaze.puzzle.levels import LEVELS


def sizes(value: object, count: int) -> list[Size]:
    """One size for all, or a range such as 8-20 or 8x6-20x14."""
    rows, cols = (_ramp(a, b, count) for a, b in zip(*size_ends(value), strict=True))
    return [Size(*sides) for sides in zip(rows, cols, strict=True)]


def levels(value: object, count: int) -> list[str]:
    first, last = level_ends(value)
    return [LEVELS[index] for index in _ramp(first, last, count)]


def lengths(value: object, count: int) -> list[int]:
    first, last = length_ends(value)
    return _ramp(first, last, count)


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

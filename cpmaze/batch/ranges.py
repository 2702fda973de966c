"""Options that take one value or a range, such as 7-9."""

from __future__ import annotations

import re
from collections.abc import Sequence
from random import Random
from typing import Any, TypeVar

from cpmaze.errors import CpmazeError, check_whole, quote
from cpmaze.files.text import tidy
from cpmaze.generation.options.difficulty import DIFFICULTIES, as_level
from cpmaze.puzzle.grid import MAX_BUILD_SIDE, Size, as_size

T = TypeVar("T")
DASH = re.compile(r"(?<=\w)\s*(?:-|\.\.+|\sto\s)\s*(?=\w)")


def sizes_in(value: object) -> list[Size]:
    """From 7 to 9 gives squares; from 6x8 to 7x10, every size between."""
    low, high = (as_size(end) for end in _ends(value, "size"))
    if low.rows == low.cols and high.rows == high.cols:
        return _filled([Size(side, side) for side in range(low.rows, high.rows + 1)], value)
    rows, cols = (range(a, b + 1) for a, b in zip(low, high, strict=True))
    return _filled([Size(height, width) for height in rows for width in cols], value)


def levels_in(value: object) -> list[str]:
    levels = list(DIFFICULTIES)
    low, high = (levels.index(as_level(end)) for end in _ends(value, "difficulty"))
    return _filled(levels[low : high + 1], value)


def lengths_in(value: object) -> list[int]:
    ends = [
        int(end) if isinstance(end, str) and re.fullmatch(r"\s*\d{1,9}\s*", end) else end
        for end in _ends(value, "length")
    ]
    for end in ends:
        check_whole("a route's length", end, 2, MAX_BUILD_SIDE**2)
    return _filled(list(range(ends[0], ends[1] + 1)), value)


def range_text(values: Sequence[object]) -> str:
    return "-".join(map(str, dict.fromkeys([*values[:1], *values[-1:]])))


def dealt(values: Sequence[T], draw: int, seed: str) -> T:
    """As from a pack that is shuffled when it runs out, so that all values come equally often."""
    pack, place = divmod(draw, len(values))
    return Random(f"{seed} {pack}").sample(values, len(values))[place]


def _ends(value: object, what: str) -> list[Any]:
    if isinstance(value, range):
        if value.step != 1 or not value:
            raise CpmazeError(f"a range for the {what} must count up by 1, unlike {value}")
        return [value[0], value[-1]]
    parts = DASH.split(tidy(value), maxsplit=1) if isinstance(value, str) else [value]
    return [parts[0], parts[-1]]


def _filled(values: list[T], given: object) -> list[T]:
    if not values:
        raise CpmazeError(f"the range {quote(given)} is empty; write its lower end first")
    return values

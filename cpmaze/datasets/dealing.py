"""The values of a range, dealt out to the draws of a data set."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from cpmaze.frontend.ranges import length_ends, level_ends, size_ends
from cpmaze.puzzle.grid import Size
from cpmaze.puzzle.levels import LEVELS

T = TypeVar("T")


def sizes_in(value: object) -> list[Size]:
    """From 7 to 9 gives squares; from 6x8 to 7x10, every size between."""
    first, last = size_ends(value)
    rows, cols = (_between(*sides) for sides in zip(first, last, strict=True))
    if first.rows == first.cols and last.rows == last.cols:
        return [Size(side, side) for side in rows]
    return [Size(height, width) for height in rows for width in cols]


def levels_in(value: object) -> list[str]:
    return [LEVELS[index] for index in _between(*level_ends(value))]


def lengths_in(value: object) -> range:
    return _between(*length_ends(value))


def range_text(values: Sequence[object]) -> str:
    return "-".join(map(str, dict.fromkeys([*values[:1], *values[-1:]])))


def dealt(values: Sequence[T], draw: int, seed: str) -> T:
    """As from a pack that is shuffled when it runs out, so that all values come equally often."""
    pack, place = divmod(draw, len(values))
    return Random(f"{seed} {pack}").sample(values, len(values))[place]


def _between(first: int, last: int) -> range:
    return range(min(first, last), max(first, last) + 1)

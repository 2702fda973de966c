"""Fences, as people write them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from cpmaze.errors import CpmazeError, quote, setting
from cpmaze.puzzle.geometry import SQUARE, Geometry
from cpmaze.puzzle.grid import Fence, Size, as_cell, check_inside, fence_between, show

FencesLike = str | Iterable[str | Sequence[Sequence[int]]]


def as_fences(value: FencesLike) -> tuple[Fence, ...]:
    """Take text such as "3,4-3,5", or a list of such texts or of pairs of cells."""
    items = value if isinstance(value, list | tuple | set | frozenset) else [value]
    pairs = [pair for item in items for pair in (_pairs(item) if isinstance(item, str) else [item])]
    return tuple(sorted(set(map(as_fence, pairs))))


def as_fence(pair: object) -> Fence:
    if not isinstance(pair, list | tuple) or len(pair) != 2:
        raise CpmazeError(f"a fence is a pair of cells, such as [[0, 0], [1, 0]]: {quote(pair)}")
    a, b = (as_cell(cell, "a fence's cell") for cell in pair)
    return fence_between(a, b)


def fence_text(fence: Fence) -> str:
    """As `as_fences` reads it."""
    return "{},{}-{},{}".format(*fence[0], *fence[1])


def check_fences(size: Size, fences: Iterable[Fence], geometry: Geometry = SQUARE) -> None:
    for a, b in sorted(fences):
        check_takes_fences(geometry)
        if not geometry.touch(a, b):
            raise CpmazeError(f"a fence stands between neighbours, not {show(a)} and {show(b)}")
        for cell in a, b:
            check_inside(size, cell, "the fence's cell")


def check_takes_fences(geometry: Geometry) -> None:
    if not geometry.takes_fences:
        raise CpmazeError(
            setting("geometry", geometry), " has no fences, since a sheet could not show which "
            "moves they stop; ", setting("mend"), " makes a route possible without them",
        )  # fmt: skip


def _pairs(text: str) -> list[Fence]:
    numbers = [int(word) for word in re.findall(r"\d{1,9}", text)]
    if len(numbers) % 4 or (re.search(r"[^\W\d]", text) and text != "none"):
        raise CpmazeError("write each fence as the two cells beside it, such as 0,0-1,0")
    cells = list(zip(numbers[::2], numbers[1::2], strict=True))
    return list(zip(cells[::2], cells[1::2], strict=True))

"""The option `counts`: equal, text such as red=25,blue=10-20, or a mapping from colours."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from cpmaze.errors import CpmazeError, quote, reading, setting
from cpmaze.frontend.pins import color_index
from cpmaze.frontend.ranges import whole_ends
from cpmaze.generation.options.puzzle import EQUAL, Counts, CountsLike
from cpmaze.puzzle.grid import MAX_BUILD_SIDE
from cpmaze.puzzle.rules import Rule


def as_counts(value: CountsLike | None, rule: Rule) -> Counts | None:
    if isinstance(value, str) and value.strip().lower() == EQUAL:
        return EQUAL
    counts: dict[int, tuple[int, int]] = {}
    with reading(setting("counts")):
        for name, amount in _pairs(value) if value else ():
            if (color := color_index(name, rule)) in counts:
                raise CpmazeError(f"{quote(rule.colors[color])} comes twice")
            parts = amount if isinstance(amount, list | tuple) and len(amount) == 2 else [amount]
            ends = [end for p in parts for end in whole_ends(p, "a count", 0, MAX_BUILD_SIDE**2)]
            counts[color] = min(ends), max(ends)
    return tuple(sorted(counts.items())) or None


def _pairs(value: CountsLike) -> list[Any]:
    if isinstance(value, Mapping):
        return list(value.items())
    if isinstance(value, str):
        items = re.split(r"[,;\uff0c]|(?<=\d)\s+(?=[^\s=:]+\s*[=:])", value)
        pairs = [re.split(r"\s*[=:\uff1d]\s*", item.strip()) for item in items if item.strip()]
    else:
        pairs = list(value) if isinstance(value, tuple) else []  # type: ignore[arg-type]
    if not pairs or not all(isinstance(p, list | tuple) and len(p) == 2 for p in pairs):
        raise CpmazeError(f"write equal, or a list such as red=25,blue=10-20, not {quote(value)}")
    return pairs

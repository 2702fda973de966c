"""The weights of a model that covers the whole grid."""

from __future__ import annotations

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from cpmaze.errors import CpmazeError, check_choice, quote

PRECISION = 100  # weights have two decimals at most
MAX_WEIGHT = 1000


class Weights(NamedTuple):
    coverage: float = 0  # for each cell that a walker can reach
    traps: float = 0  # for each step with a trap
    lures: float = 0  # for each cell that a goal-seeking walker is sure to enter

    def __str__(self) -> str:
        return ",".join(f"{name}={weight:g}" for name, weight in self._asdict().items())


WeightsLike = str | Mapping[str, float] | Weights


def as_weights(value: WeightsLike) -> Weights:
    """Take "coverage=1,traps=2", or a mapping. A weight that is left out is 0."""
    if isinstance(value, str):
        items = (
            re.sub(r"\s*[=:]\s*", "=", value).lower().replace(",", " ").replace(";", " ").split()
        )
        pairs = [(name, weight) for name, _, weight in (item.partition("=") for item in items)]
    elif isinstance(value, Mapping | Weights):
        given = value._asdict() if isinstance(value, Weights) else value
        pairs = [(name, str(weight)) for name, weight in given.items()]
    else:
        raise CpmazeError(f"weights are written as coverage=1,traps=2, not {quote(value)}")
    found = {name: _weight(name, weight) for name, weight in pairs}
    if len(found) < len(pairs):
        raise CpmazeError(f"a weight comes twice in {quote(value)}")
    if not any(found.values()):
        raise CpmazeError("one weight or more must be above 0, as in coverage=1,traps=2")
    return Weights(**found)


def _weight(name: str, text: str) -> float:
    check_choice("weight", name, Weights._fields)
    with suppress(ValueError):
        if 0 <= (weight := float(text)) <= MAX_WEIGHT and round(weight, 2) == weight:
            return weight
    raise CpmazeError(
        f"the weight of {name} must be a number from 0 to {MAX_WEIGHT} with two decimals at most, "
        f"as in {name}=1.5, not {quote(text)}"
    )

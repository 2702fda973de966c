"""What comes before the score: the side constraints, and in a fix the fewest changes."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from cpmaze.generation.graph import Coloring, StateGraph

LEAST_PRICE, MOST_PRICE = 1.0, 200.0  # for each unit of violation; a reached cell is worth 3
PRICE_STEP = 1.15
SETTLING_SHARE = 0.5  # of the work, within which the violation should fall to 0
CHANGE_COST, FIXING_PRICE = 10**3, 10**5  # in a window's objective, where they outweigh all else


class Costs(NamedTuple):
    violation: int
    changes: int


class Demands:
    """Windows could hardly move if each had to keep the counts exactly. So a violation has a price,
    which rises while there is too much of it, and falls otherwise. It is allowed to shrink slowly,
    or the first windows would bear all the cost."""

    def __init__(self, graph: StateGraph, given: Coloring | None, first: Coloring) -> None:
        self._violation = graph.violation
        self._given = None if given is None else np.array(list(given), np.uint8)
        self._first = self._violation(first)
        self.price = LEAST_PRICE if given is None else FIXING_PRICE

    def costs(self, coloring: bytes) -> Costs:
        changed = () if self._given is None else self._given != np.frombuffer(coloring, np.uint8)
        return Costs(self._violation(coloring), int(np.count_nonzero(changed)))

    def worth(self, new: Costs, old: Costs) -> float:
        """What going from the old costs to the new ones adds to the score."""
        if self._given is not None and new != old:
            return np.inf if new < old else -np.inf
        return self.price * (old.violation - new.violation)

    def steer(self, now: Costs, progress: float) -> None:
        if self._given is None:
            allowed = self._first * max(0.0, 1 - progress / SETTLING_SHARE)
            self.price *= PRICE_STEP if now.violation > allowed else 1 / PRICE_STEP
            self.price = (
                MOST_PRICE if progress >= 1 else min(max(self.price, LEAST_PRICE), MOST_PRICE)
            )

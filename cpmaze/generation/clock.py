"""The wall-clock limit of a build. Nothing else in a build depends on the clock."""

from __future__ import annotations

import math
import time

GRACE_SECONDS = 0.5  # for a step without which there would be no answer, even past the limit


class TimeUp(Exception):
    """Unwinds a search to where its best maze is kept."""


class Clock:
    def __init__(self, limit: float | None = None) -> None:
        self._began = time.perf_counter()
        self._limit = math.inf if limit is None else limit

    @property
    def elapsed(self) -> float:
        return time.perf_counter() - self._began

    @property
    def remaining(self) -> float:
        return max(0.0, self._limit - self.elapsed)

    @property
    def left(self) -> float | None:
        """As the time limit of a further call."""
        return None if self._limit == math.inf else max(1e-9, self.remaining)

    @property
    def used(self) -> float:
        """As a share of the limit."""
        return self.elapsed / max(1e-9, self._limit)

    def part(self, share: float, least: float = 0) -> Clock:
        """A clock for this share of the time that is left, and `least` seconds or more."""
        return Clock(max(share * self.remaining, least))

    def check(self) -> None:
        if self.elapsed >= self._limit:
            raise TimeUp

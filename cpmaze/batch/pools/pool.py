"""What the runner asks of a pool of workers."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Protocol

Work = Callable[[Any], Any]


class Crashed(Exception):
    """An item's worker died, and so did the one that tried it again."""


class Pool(Protocol):
    @property
    def workers(self) -> int: ...

    def submit(self, work: Work, item: object) -> Callable[[], Any]:
        """Start on an item. What is returned waits for its result, or raises `Crashed`."""

    def close(self) -> None: ...

"""All that a method is given."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random

from cpmaze.generation.clock import Clock
from cpmaze.generation.graph import Coloring, StateGraph
from cpmaze.generation.options.search import SearchOptions
from cpmaze.generation.result import Log


@dataclass(frozen=True)
class Job:
    """A method leaves its best colouring in `log`.

    `graph` limits the colours beside spare fences, so that they look needed, and beside the start
    of a pattern; `open_graph` does not.
    """

    graph: StateGraph
    open_graph: StateGraph
    options: SearchOptions
    seed: int
    rng: Random
    threads: int
    clock: Clock
    log: Log
    given: Coloring | None = None  # in a fix, the grid to change as little as possible
    bound: int | None = None  # on those changes wherever the new fences stand, if there are any

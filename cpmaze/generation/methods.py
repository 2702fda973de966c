"""The registry of methods. Each declares its options; records and plans derive from that."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from pkgutil import resolve_name
from random import Random
from typing import TYPE_CHECKING

from cpmaze.generation.clock import Clock
from cpmaze.generation.graph import StateGraph
from cpmaze.generation.result import Log

if TYPE_CHECKING:
    from cpmaze.generation.settings import Settings


@dataclass(frozen=True)
class Job:
    """All that a method is given. It leaves its best colouring in `log`."""

    graph: StateGraph
    settings: Settings
    seed: int
    rng: Random
    threads: int
    clock: Clock
    log: Log


@dataclass(frozen=True)
class Method:
    entry: str  # module:function, loaded on first use, since solvers are slow to import
    options: tuple[str, ...] = ()  # the settings that it heeds, besides budget and time limit
    attempt: str = "colouring"  # what its rounds work on
    camouflaged: bool = False  # whether cells that no walker meets are recoloured afterwards

    def load(self) -> Callable[[Job], None]:
        run: Callable[[Job], None] = resolve_name(self.entry)
        return run


METHODS = {
    "cpsat": Method(
        "cpmaze.generation.cpsat.search:search", ("difficulty", "blocking"), "window", True
    ),
    "repair": Method("cpmaze.generation.repair:repair"),
    "repair-best": Method("cpmaze.generation.repair:repair_best"),
}

"""The registry of methods. Each declares its options; records and plans derive from that."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pkgutil import resolve_name
from random import Random
from typing import TYPE_CHECKING

from cpmaze.errors import check_choice
from cpmaze.generation.clock import Clock
from cpmaze.generation.graph import StateGraph
from cpmaze.generation.own_method import OwnMethod, find_function, run_own
from cpmaze.generation.result import Log

if TYPE_CHECKING:
    from cpmaze.generation.options.search import Settings

MethodLike = str | OwnMethod


@dataclass(frozen=True)
class Job:
    """All that a method is given. It leaves its best colouring in `log`.

    `graph` limits the colours beside spare fences, so that they look needed; `open_graph` does not.
    """

    graph: StateGraph
    open_graph: StateGraph
    settings: Settings
    seed: int
    rng: Random
    threads: int
    clock: Clock
    log: Log


@dataclass(frozen=True)
class Method:
    load: Callable[[], Callable[[Job], None]]  # on first use, since solvers are slow to import
    summary: str
    options: tuple[str, ...] = ()  # the settings that it heeds, besides budget and time limit
    camouflaged: bool = False  # whether cells that no walker meets are recoloured afterwards
    anytime: bool = False  # whether, given a huge budget, it makes good use of a time limit
    quick: bool = True  # whether choosing a route with care would take longer than the method


def _ours(name: str) -> Callable[[], Callable[[Job], None]]:
    return partial(resolve_name, f"cpmaze.generation.{name}")


METHODS = {
    "cpsat": Method(
        _ours("search.method:cpsat"),
        "has CP-SAT colour the grid, with blocking and cuts: alone up to 12x12, and above that "
        "after annealing, unless a hint is given",
        ("difficulty", "blocking", "hint", "exact", "weights"),
        camouflaged=True,
        quick=False,
    ),
    "anneal": Method(
        _ours("search.method:anneal_alone"),
        "recolours one cell at a time by simulated annealing, with no solver",
        ("difficulty",),
        camouflaged=True,
        anytime=True,
    ),
    "greedy": Method(
        _ours("search.greedy:greedy"),
        "colours each cell once, so that it has a way in and a way out",
        camouflaged=True,
    ),
    "repair": Method(
        _ours("repair:repair"),
        "colours at random, and recolours the cells of all rivals until none is left",
    ),
    "repair-best": Method(
        _ours("repair:repair_best"),
        "keeps the one with the most effort of many repairs",
        anytime=True,
    ),
}


def find_method(method: MethodLike) -> Method:
    """One of ours by its name, or a function, given as itself or as `module:function`."""
    if isinstance(method, str) and ":" in method:
        method = find_function(method)
    if callable(method):
        run = partial(run_own, method)
        return Method(lambda: run, "is a method from outside cpmaze")
    check_choice("method", method, METHODS)
    return METHODS[method]

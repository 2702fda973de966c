"""The methods by which a grid can be coloured."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from cpmaze.errors import CpmazeError
from cpmaze.generation.job import Job
from cpmaze.generation.options.method import MethodLike, find_function
from cpmaze.generation.options.puzzle import PuzzleOptions
from cpmaze.generation.options.search import SearchOptions
from cpmaze.generation.own_method import run_own
from cpmaze.generation.repair import repair, repair_best
from cpmaze.generation.search.greedy import greedy
from cpmaze.generation.stages import anneal_alone, cpsat


@dataclass(frozen=True)
class Method:
    run: Callable[[Job], None]
    summary: str
    camouflaged: bool = False  # whether cells that no walker meets are recoloured afterwards
    anytime: bool = False  # whether, given a huge budget, it makes good use of a time limit
    quick: bool = True  # whether choosing a route with care would take longer than the method
    obeys: bool = False  # whether it can meet side constraints


METHODS = {
    "cpsat": Method(
        cpsat,
        "has CP-SAT colour the grid, with blocking and cuts: alone up to 12x12, and above that "
        "after annealing, unless a hint is given",
        camouflaged=True,
        quick=False,
        obeys=True,
    ),
    "anneal": Method(
        anneal_alone,
        "recolours one cell at a time by simulated annealing, with no solver",
        camouflaged=True,
        anytime=True,
    ),
    "greedy": Method(
        greedy,
        "colours each cell once, so that it has a way in and a way out",
        camouflaged=True,
    ),
    "repair": Method(
        repair,
        "colours at random, and recolours the cells of all rivals until none is left",
    ),
    "repair-best": Method(
        repair_best,
        "keeps the one with the most effort of many repairs",
        anytime=True,
    ),
}


def find_method(method: MethodLike) -> Method:
    """One of ours by its name, or a function, given as itself or as `module:function`."""
    if isinstance(method, str):
        if method in METHODS:
            return METHODS[method]
        method = find_function(method)
    return Method(partial(run_own, method), "is a method from outside cpmaze", obeys=True)


def check_method(search: SearchOptions, puzzle: PuzzleOptions) -> None:
    if not find_method(search.method).obeys and (flags := puzzle.side_flags):
        raise CpmazeError(
            f"the method {search.method_name} cannot obey {' and '.join(flags)}; cpsat can"
        )

"""The methods by which a grid can be coloured."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from cpmaze.errors import CpmazeError
from cpmaze.generation.graph import Coloring, StateGraph
from cpmaze.generation.job import Job
from cpmaze.generation.options.method import MethodLike, find_function
from cpmaze.generation.options.puzzle import PuzzleOptions
from cpmaze.generation.options.search import SearchOptions
from cpmaze.generation.own_method import run_own
from cpmaze.generation.repair import repair, repair_best
from cpmaze.generation.search.greedy import greedy
from cpmaze.generation.stages import anneal_alone, cpsat, fix_cpsat, refence_cpsat


@dataclass(frozen=True)
class Method:
    run: Callable[[Job], None]
    summary: str
    camouflaged: bool = False  # whether cells that no walker meets are recoloured afterwards
    anytime: bool = False  # whether, given a huge budget, it makes good use of a time limit
    quick: bool = True  # whether choosing a route with care would take longer than the method
    obeys: bool = False  # whether it can meet side constraints
    fix: Callable[[Job, Coloring], None] | None = None  # how it repairs a given grid
    refence: Callable[[Job, Coloring, StateGraph, int], Job] | None = None  # and places its fences


METHODS = {
    "cpsat": Method(
        cpsat,
        "has CP-SAT colour the grid, with blocking and cuts: alone up to 12x12, and above that "
        "after annealing, unless a hint is given",
        camouflaged=True,
        quick=False,
        obeys=True,
        fix=fix_cpsat,
        refence=refence_cpsat,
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
        fix=repair,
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


def refusal(search: SearchOptions, puzzle: PuzzleOptions, fixing: bool = False) -> str | None:
    """Why the method cannot do this job."""
    method, name = find_method(search.method), search.method_name
    if not method.obeys and (flags := puzzle.side_flags):
        return f"the method {name} cannot obey {' and '.join(flags)}; cpsat can"
    if fixing and not method.fix:
        return f"the method {name} cannot fix a given grid; cpsat and repair can"
    if fixing and (search.exact or search.record()["hint"] not in ("auto", None)):
        return "a fix starts from its grid and has its own objective, so drop --hint and --exact"
    return None


def check_method(search: SearchOptions, puzzle: PuzzleOptions, fixing: bool = False) -> None:
    if reason := refusal(search, puzzle, fixing):
        raise CpmazeError(reason)

"""The methods by which a grid can be coloured."""

from __future__ import annotations

from dataclasses import dataclass

from cpmaze.errors import CpmazeError
from cpmaze.generation import plan
from cpmaze.generation.loop import Plan, Stage, only
from cpmaze.generation.options.method import MethodLike
from cpmaze.generation.options.puzzle import PuzzleOptions
from cpmaze.generation.options.search import SearchOptions


@dataclass(frozen=True)
class Method:
    plan: Plan
    summary: str
    camouflaged: bool = False  # whether cells that no walker meets are recoloured afterwards
    anytime: bool = False  # whether, given a huge budget, it makes good use of a time limit
    quick: bool = True  # whether a full search for the route would take longer than the method
    obeys: bool = False  # whether it can meet side constraints
    fix: Plan | None = None  # how it repairs a given grid


METHODS = {
    "cpsat": Method(
        plan.cpsat,
        "has CP-SAT colour the grid, with blocking and cuts: up to 12x12 from a quick first "
        "colouring, and above that after annealing, unless a hint is given",
        camouflaged=True,
        quick=False,
        obeys=True,
        fix=plan.fewest_changes,
    ),
    "anneal": Method(
        plan.anneal,
        "recolours one cell at a time by simulated annealing, with no solver",
        camouflaged=True,
        anytime=True,
    ),
    "greedy": Method(
        only(Stage("first_maze:greedy")),
        "colours each cell once, so that it has a way in and a way out",
        camouflaged=True,
    ),
    "repair": Method(
        only(Stage("repair:repair")),
        "colours at random, and recolours the cells of all rivals until none is left",
        fix=only(Stage("repair:repair")),
    ),
    "repair-best": Method(
        only(Stage("repair:repair_best")),
        "keeps the one with the most effort of many repairs",
        anytime=True,
    ),
}
OWN_METHOD = Method(only(Stage("own_method:run_own")), "is from outside cpmaze", obeys=True)


def find_method(method: MethodLike) -> Method:
    return METHODS.get(method, OWN_METHOD) if isinstance(method, str) else OWN_METHOD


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


def check_method(search: SearchOptions, puzzle: PuzzleOptions, fixing: bool = False) -> Method:
    if reason := refusal(search, puzzle, fixing):
        raise CpmazeError(reason)
    return find_method(search.method)

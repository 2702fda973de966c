"""Draw random winding routes until one is possible."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from random import Random

from cpmaze.errors import CpmazeError, CpmazeWarning, Term, reading
from cpmaze.generation.clock import Clock, TimeUp
from cpmaze.generation.feasibility.decision import is_possible
from cpmaze.generation.feasibility.preparing import mended_route
from cpmaze.generation.graph import StateGraph
from cpmaze.generation.options.puzzle import PuzzleOptions
from cpmaze.puzzle.grid import Cell, Size
from cpmaze.puzzle.problem import Problem
from cpmaze.puzzle.route import Route
from cpmaze.routes.growing import grown_route
from cpmaze.routes.options import RouteOptions
from cpmaze.routes.winding import Winder

TRIES = 32
# Of a time limit; the rest is for the maze.
CHOOSING_SHARE, GROWING_SHARE = 0.2, 0.4


def winding_route(
    puzzle: PuzzleOptions,
    options: RouteOptions,
    rng: Random,
    clock: Clock,
    roomy: bool = False,
    grows: bool = True,
) -> Route:
    """The first that is possible and suits the side constraints, or else the nearest to that. If
    none is possible, one is grown or mended. A `roomy` one leaves a spare colour for each cell
    beside it."""
    assert puzzle.size is not None
    length, goal = options.length, options.ends[1]
    size, drawn, found = puzzle.size, list[Route](), dict[Route, int]()
    wind, hurry = _winder(puzzle, size, rng, options, roomy), clock.part(CHOOSING_SHARE)
    tries = max(2, min(TRIES, 30_000 // size.area))
    with suppress(TimeUp):
        for attempt in range(tries):
            # Growing is no way out if the goal or the length is given.
            own = hurry if found or (goal, length) == (None, None) else clock
            if drawn:
                own.check()
            # Where touches keep making it impossible, do without them.
            drawn.append(route := Route(wind(attempt < tries / 2), size, None, puzzle.geometry))
            if length in (None, len(route)) and is_possible(puzzle.problem(route), own):
                found[route] = surplus(puzzle.problem(route))
                if not found[route]:
                    break
    if found:
        return min(found, key=found.__getitem__)
    fitting = [route for route in drawn if length in (None, len(route))]
    if fitting and (puzzle.fences or puzzle.mend):
        return fitting[0]
    if grows and goal is None and fitting:
        import_module("cpmaze.generation.cpsat")  # or loading it could use up growing's share
        cells = _grown(puzzle, fitting[0], rng, clock.part(GROWING_SHARE if length is None else 1))
        if len(cells) > 1 and length in (None, len(cells)):
            return Route(cells, size, None, puzzle.geometry)
    clock.check()
    if length is None:
        with reading(f"no winding route on the {size} grid was possible"):
            return mended_route(puzzle, fitting[0], clock)
    longest = max(map(len, drawn))
    cure = "--fences" if puzzle.geometry.takes_fences else "--mend"
    detail = f" (the longest had {longest})" if longest < length else ""
    raise CpmazeError(
        f"found no winding route of {length} cells on the {size} grid{detail}; ",
        Term(f"try a shorter --length, a larger --size, other ends or {cure}", "more_room"),
    )


def surplus(problem: Problem) -> int:
    """How far the route's own cells break the side constraints."""
    if not problem.side:
        return 0
    return problem.side.surplus(problem.grid, StateGraph(problem).route_coloring())


def _grown(puzzle: PuzzleOptions, model: Route, rng: Random, clock: Clock) -> list[Cell]:
    """With the start of `model`, and if it can be done in time its length."""
    longest = [model.start]

    def possible(cells: list[Cell]) -> bool:
        nonlocal longest
        clock.check()
        if answer := is_possible(puzzle.problem(cells), clock):
            longest = max(longest, cells, key=len)
        return answer

    try:
        return grown_route(
            puzzle.grid(model.default_size()), model.start, len(model), rng, possible
        )
    except TimeUp:
        if len(longest) > 1:
            message = f"few routes suit these colours, and time ran out at {len(longest)} cells"
            warnings.warn(message, CpmazeWarning, stacklevel=2)
        return longest


def _winder(
    puzzle: PuzzleOptions, size: Size, rng: Random, options: RouteOptions, roomy: bool
) -> Callable[[bool], list[Cell]]:
    """A route would seldom meet a pin at the right step, so it goes round them if it can."""
    grid, length, (start, goal) = puzzle.grid(size), options.length, options.ends
    unpinned = replace(grid, holes=grid.holes.union(puzzle.pins.keys() - {start, goal}))
    try:
        winder = Winder(unpinned, rng, length, start, goal)
    except CpmazeError:
        winder = Winder(grid, rng, length, start, goal)
    if roomy:
        most = max(3, len(puzzle.rule.colors) - 1)  # a bend puts three of its cells beside one
        return lambda loosening: winder.wind(None, most if loosening else 0)
    return lambda touching: winder.wind(puzzle.rule if touching else None)

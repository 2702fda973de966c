"""From a route as it was given to one that a method can colour: check it, fence it or mend it."""

from __future__ import annotations

from dataclasses import replace
from random import Random

from cpmaze.errors import CpmazeError, Message, OutOfTime
from cpmaze.generation.clock import GRACE_SECONDS, Clock, TimeUp
from cpmaze.generation.feasibility.decision import decide, is_possible
from cpmaze.generation.feasibility.fencing import fenced
from cpmaze.generation.feasibility.proofs import check_route_alone
from cpmaze.generation.graph import StateGraph
from cpmaze.generation.options.puzzle import PuzzleOptions
from cpmaze.generation.result import BuildResult, GaveUp, Impossible
from cpmaze.puzzle.colors import COLOR_COUNTS
from cpmaze.puzzle.grid import Cell, show
from cpmaze.puzzle.problem import Problem
from cpmaze.puzzle.route import Route, place_route
from cpmaze.puzzle.rules import Rule
from cpmaze.routes.tracing import around_holes


def mended_route(puzzle: PuzzleOptions, drawn: Route, clock: Clock) -> Route:
    try:
        problem = _mended(puzzle, drawn, clock)
    except (GaveUp, Impossible) as failure:
        raise CpmazeError(str(failure)) from None
    except TimeUp:
        raise OutOfTime("time ran out before the route was mended") from None
    return Route(problem.route, problem.grid.size)


def prepare(
    puzzle: PuzzleOptions, route: Route, rng: Random, clock: Clock
) -> tuple[StateGraph, int]:
    """The graph to colour, and the number of fences that its route needs."""
    graph = StateGraph(_mended(puzzle, route, clock) if puzzle.mend else puzzle.problem(route))
    if not puzzle.fences:
        check_route_alone(graph)
    if graph.problem.side:
        from cpmaze.generation.feasibility.sides import check_sides

        check_sides(graph, clock)
    return fenced(graph, rng, clock) if puzzle.fences else (graph, 0)


def opened(graph: StateGraph, puzzle: PuzzleOptions) -> StateGraph:
    """The graph with all its fences, but with only the pins that were asked for."""
    pins = puzzle.problem(graph.problem.route).pins
    return graph if pins == graph.problem.pins else StateGraph(replace(graph.problem, pins=pins))


def changes(drawn: Route, route: Route) -> tuple[tuple[Cell, ...], tuple[Cell, ...]]:
    """The cells that mending added, and those that it dropped."""
    old, new = set(drawn), set(route)
    return tuple(c for c in route if c not in old), tuple(c for c in drawn if c not in new)


def impossible_result(proof: Impossible, problem: Problem, seed: int, clock: Clock) -> BuildResult:
    """The proof, and the cures that can be found in time."""
    size, clock = problem.grid.size, clock.part(1, GRACE_SECONDS)
    result = BuildResult("impossible", problem.route, size, seed, None, str(proof), proof.cells)
    result = replace(result, obstacle=proof.obstacle)
    if proof.cure:
        return replace(result, advice=(proof.cure,))
    try:
        result = replace(result, possible_colors=_possible_colors(problem, clock))
        return replace(result, fences_needed=_fences_needed(problem, clock))
    except TimeUp:
        return replace(
            result, advice=("Time ran out before all cures were tried; --fences may work.",)
        )


def _mended(puzzle: PuzzleOptions, route: Route, clock: Clock) -> Problem:
    size = place_route(route, puzzle.size)[1]
    problem = puzzle.problem(Route(around_holes(route.cells, puzzle.grid(size)), size))
    if is_possible(problem, clock):
        return problem
    for end, colors in (
        (route.start, [problem.rule.color(0)]),
        (route.goal, problem.rule.sequence),
    ):
        if end in puzzle.pins and puzzle.pins[end] not in colors:
            name = puzzle.rule.colors[puzzle.pins[end]]
            reason = Message("the pin at ", show(end), f" is {name}, which that end cannot be.")
            raise Impossible(reason, (end,), obstacle="clash")
    from cpmaze.generation.feasibility.mending import mended

    return mended(problem, route, clock)


def _possible_colors(problem: Problem, clock: Clock) -> tuple[int, ...]:
    """A pattern stays as it is, so more colours are more fillers."""
    used = [color for colors in problem.pins.values() for color in colors]
    used += () if problem.rule.is_plain else problem.rule.sequence

    def works(count: int) -> bool:
        names = tuple(map(str, range(count)))
        own = problem.rule
        rule = Rule.plain(names) if own.is_plain else replace(own, colors=names, tiles=())
        return is_possible(replace(problem, rule=rule), clock)

    return tuple(count for count in COLOR_COUNTS if count > max(used, default=0) and works(count))


def _fences_needed(problem: Problem, clock: Clock) -> int | None:
    try:
        decision = decide(StateGraph(problem), clock, fencing=True)
    except GaveUp:
        return None
    if decision.coloring is None:
        return None
    return len(decision.graph.problem.grid.fences - problem.grid.fences)

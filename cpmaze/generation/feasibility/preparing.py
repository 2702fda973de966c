"""From a route as it was given to one that a method can colour: check it, fence it or mend it."""

from __future__ import annotations

from dataclasses import replace
from random import Random

from cpmaze.errors import CpmazeError, Message, OutOfTime
from cpmaze.generation.clock import GRACE_SECONDS, Clock, TimeUp
from cpmaze.generation.feasibility.decision import decide, is_possible
from cpmaze.generation.feasibility.fencing import fenced
from cpmaze.generation.feasibility.proofs import blank_coloring, check_route_alone
from cpmaze.generation.graph import StateGraph
from cpmaze.generation.options.puzzle import PuzzleOptions
from cpmaze.generation.result import BuildResult, GaveUp, Impossible
from cpmaze.puzzle.colors import COLOR_COUNTS
from cpmaze.puzzle.grid import Cell, show
from cpmaze.puzzle.paths import around_holes
from cpmaze.puzzle.problem import Problem
from cpmaze.puzzle.route import Route
from cpmaze.puzzle.rules import Rule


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


def proof_against(problem: Problem) -> BuildResult | None:
    """None if the route is possible as it is, and else the result that a build would give."""
    graph, clock = StateGraph(problem), Clock()
    try:
        blank = blank_coloring(graph, clock)
        if problem.side:
            from cpmaze.generation.feasibility.sides import check_sides, meeting_sides

            check_sides(graph, clock)
            meeting_sides(graph, blank, clock)
    except Impossible as proof:
        return impossible_result(proof, problem, 0, clock)
    except GaveUp as limit:
        return BuildResult("gave-up", problem.route, problem.grid.size, 0, reason=str(limit))
    return None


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
        cure = "--fences" if problem.grid.geometry.takes_fences else "--mend"
        advice = f"Time ran out before all cures were tried; {cure} may work."
        return replace(result, advice=(advice,))


def _mended(puzzle: PuzzleOptions, route: Route, clock: Clock) -> Problem:
    grid = puzzle.grid(puzzle.place(route)[1])
    cells = around_holes(route.cells, grid)
    problem = puzzle.problem(Route(cells, grid.size, geometry=grid.geometry))
    if is_possible(problem, clock) and not _crosses_anew(problem, route):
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


def _crosses_anew(problem: Problem, drawn: Route) -> bool:
    if problem.route == drawn:
        return False
    graph = StateGraph(problem)
    return not graph.crossed(problem.route) <= graph.crossed(drawn)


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
    if not problem.grid.geometry.takes_fences:
        return None
    try:
        decision = decide(StateGraph(problem), clock, fencing=True)
    except GaveUp:
        return None
    if decision.coloring is None:
        return None
    return len(decision.graph.problem.grid.fences - problem.grid.fences)

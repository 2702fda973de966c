"""build(): from a route to a verified maze, by any method."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from importlib.metadata import version
from random import Random
from typing import Any

from cpmaze.analysis.crosscheck import cross_check
from cpmaze.analysis.measures import measure_route
from cpmaze.analysis.walks import solutions
from cpmaze.errors import InternalError
from cpmaze.generation.advice import easy_puzzle_advice
from cpmaze.generation.camouflage import camouflage
from cpmaze.generation.clock import Clock, TimeUp
from cpmaze.generation.feasibility import (
    check_shortcuts,
    possible_colors,
)
from cpmaze.generation.graph import Coloring, StateGraph
from cpmaze.generation.methods import METHODS, Job
from cpmaze.generation.result import (
    BuildResult,
    GaveUp,
    Impossible,
    Interrupted,
    Log,
    OnRound,
    Status,
)
from cpmaze.generation.routing import make_route
from cpmaze.generation.settings import Settings, pick_jobs, pick_seed
from cpmaze.puzzle.colors import ColorsLike, as_colors
from cpmaze.puzzle.grid import Grid, Size, SizeLike
from cpmaze.puzzle.maze import Maze, check_title
from cpmaze.puzzle.problem import Problem
from cpmaze.puzzle.route import Route, place_route
from cpmaze.puzzle.rules import Rule

# Measuring a larger maze would take too much of the second in which a stopped build must end.
MEASURED_WHEN_STOPPED = 50 * 50


def build(
    route: Route | Iterable[Sequence[int]] | None = None,
    *,
    size: SizeLike | None = None,
    colors: ColorsLike = 4,
    difficulty: str = "hard",
    seed: int | None = None,
    method: str = "cpsat",
    blocking: str = "lazy",
    budget: float = 1.0,
    time_limit: float | None = None,
    jobs: int | None = None,
    title: str | None = None,
    on_round: OnRound | None = None,
) -> BuildResult:
    """Colour a grid so that `route`, or a random winding one, is its only solution.

    How the search ended is the result's status. Bad input raises `CpmazeError`. Ctrl-C raises a
    `KeyboardInterrupt` whose `result` holds the best maze so far.
    """
    settings = Settings(method, difficulty, blocking, budget, time_limit)
    clock, log = Clock(time_limit), Log(on_round)
    names, seed, jobs = as_colors(colors), pick_seed(seed), pick_jobs(jobs)
    check_title(title)
    if route is None:
        route = make_route(size=size, colors=colors, seed=seed)
    route, grid = place_route(route, size)
    result = BuildResult("gave-up", route, grid, seed)
    try:
        check_shortcuts(route, names)
        graph = StateGraph(Problem(Grid(grid), Rule.plain(names), route))
        try:
            METHODS[method].load()(Job(graph, settings, seed, Random(seed), jobs, clock, log))
            status: Status = "optimal" if log.optimal else "feasible"
            return _finish(replace(result, status=status), graph, names, settings, title, log)
        except TimeUp:
            return _finish(replace(result, status="stopped"), graph, names, settings, title, log)
        except KeyboardInterrupt:
            stopped = _finish(replace(result, status="stopped"), graph, names, settings, title, log)
            raise Interrupted(stopped) from None
    except GaveUp as limit:
        return replace(result, reason=str(limit), trace=tuple(log.trace))
    except Impossible as proof:
        return impossible_result(proof, route, grid, seed)


def impossible_result(proof: Impossible, route: Route, size: Size, seed: int) -> BuildResult:
    counts = possible_colors(route, size)
    return BuildResult("impossible", route, size, seed, None, str(proof), proof.cells, counts)


def _finish(
    result: BuildResult,
    graph: StateGraph,
    names: tuple[str, ...],
    settings: Settings,
    title: str | None,
    log: Log,
) -> BuildResult:
    """Turn the best colouring into a maze, and have both checkers confirm it."""
    result = replace(result, trace=tuple(log.trace))
    if log.best is None:
        return replace(result, reason="the search was stopped before it had a maze")
    route, coloring = result.route, log.best
    if METHODS[settings.method].camouflaged:
        coloring = camouflage(graph, coloring, Random(result.seed))
    _confirm(graph, coloring, route)
    stopped = result.status == "stopped"
    measures = None
    if not stopped or graph.size.area <= MEASURED_WHEN_STOPPED:
        measures = measure_route(graph.puzzle(coloring), route.cells)
    advice = log.advice
    if measures and not stopped and settings.options().get("difficulty") == "hard":
        advice = advice + easy_puzzle_advice(route, graph.size, len(names), measures)
    cols = graph.size.cols
    grid = tuple(tuple(coloring[i : i + cols]) for i in range(0, len(coloring), cols))
    record = _build_record(result, settings, log)
    maze = Maze(names, grid, route.start, route.goal, route, measures, record, title)
    return replace(result, maze=maze, advice=tuple(advice))


def _confirm(graph: StateGraph, coloring: Coloring, route: Route) -> None:
    puzzle = graph.puzzle(coloring)
    found = list(solutions(puzzle, limit=2))
    cross_check(puzzle, found)
    if found != [route.cells]:
        raise InternalError("the search gave a maze whose only solution is not the route")


def _build_record(result: BuildResult, settings: Settings, log: Log) -> dict[str, Any]:
    return {
        "method": settings.method,
        **settings.options(),
        "budget": settings.budget,
        "seed": result.seed,
        "status": result.status,
        "rounds": len(log.trace),
        "cuts": sum(entry.cuts for entry in log.trace),
        **log.facts,
        "cpmaze": version("cpmaze"),
        "ortools": version("ortools"),
    }

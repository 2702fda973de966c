"""build(): from a route to a verified maze, by any method."""

from __future__ import annotations

from dataclasses import replace
from functools import cache
from importlib.metadata import version
from random import Random
from typing import Any

from cpmaze.analysis.measures import measure_route
from cpmaze.analysis.walks import solutions
from cpmaze.errors import InternalError
from cpmaze.generation.advice import easy_puzzle_advice, fence_advice
from cpmaze.generation.camouflage import camouflage
from cpmaze.generation.clock import Clock, TimeUp
from cpmaze.generation.feasibility.preparing import changes, impossible_result, opened, prepare
from cpmaze.generation.methods import Job, MethodLike, find_method
from cpmaze.generation.options.puzzle import BoardLike, Brief, PinsLike, RouteLike, make_brief
from cpmaze.generation.options.search import Settings, pick_jobs, pick_seed
from cpmaze.generation.options.weights import WeightsLike
from cpmaze.generation.result import (
    BuildResult,
    GaveUp,
    Impossible,
    Interrupted,
    Log,
    OnRound,
    Status,
)
from cpmaze.generation.routing.maker import make_route
from cpmaze.puzzle.colors import ColorsLike
from cpmaze.puzzle.grid import SizeLike
from cpmaze.puzzle.maze import Maze, check_title
from cpmaze.puzzle.route import place_route
from cpmaze.puzzle.tiles import TilesLike
from cpmaze.walls.crosscheck import cross_check

# Measuring a larger maze would take too much of the second in which a stopped build must end.
MEASURED_WHEN_STOPPED = 50 * 50
_version = cache(version)


def build(
    route: RouteLike | None = None,
    *,
    size: SizeLike | None = None,
    colors: ColorsLike | None = None,
    pattern: str | None = None,
    tiles: TilesLike | None = None,
    board: BoardLike | None = None,
    pins: PinsLike | None = None,
    fences: bool = False,
    mend: bool = False,
    difficulty: str | int = "hard",
    seed: int | None = None,
    method: MethodLike = "cpsat",
    hint: str = "auto",
    blocking: str = "lazy",
    exact: bool = False,
    weights: WeightsLike | None = None,
    budget: float = 1.0,
    time_limit: float | None = None,
    jobs: int | None = None,
    title: str | None = None,
    on_round: OnRound | None = None,
) -> BuildResult:
    """Colour a grid so that `route`, or a random winding one, is its only solution.

    How the search ended is the result's status. Bad input raises `CpmazeError`, as does a time
    limit in which no route can be made. Ctrl-C raises a `KeyboardInterrupt` whose `result` holds
    the best maze so far.
    """
    settings = Settings(method, difficulty, blocking, budget, time_limit, hint, exact, weights)  # type: ignore[arg-type]
    clock, seed, jobs = Clock(time_limit), pick_seed(seed), pick_jobs(jobs)
    brief = make_brief(
        size=size, colors=colors, pattern=pattern, tiles=tiles, board=board, pins=pins,
        fences=fences, mend=mend,
    )  # fmt: skip
    check_title(title)
    if route is None:
        route = make_route(**brief.keywords(), seed=seed, time_limit=time_limit)
    drawn, grid = place_route(route, brief.size)
    result, log, rng = BuildResult("gave-up", drawn, grid, seed), Log(clock, on_round), Random(seed)
    job = None
    try:
        graph, needed = prepare(brief, drawn, rng, clock)
        added, dropped = changes(drawn, graph.problem.route)
        result = replace(result, route=graph.problem.route, added=added, dropped=dropped)
        result = replace(result, fences_needed=needed if brief.fences else None)
        job = Job(graph, opened(graph, brief), settings, seed, rng, jobs, clock, log)
        clock.check()
        find_method(method).load()(job)
        status: Status = "optimal" if log.optimal else "stopped" if log.hurried else "feasible"
    except TimeUp:
        status = "stopped"
    except KeyboardInterrupt:
        raise Interrupted(_finish(replace(result, status="stopped"), job, brief, title)) from None
    except GaveUp as limit:
        return replace(result, reason=str(limit), trace=tuple(log.trace))
    except Impossible as proof:
        return impossible_result(proof, brief.problem(drawn), seed, clock)
    return _finish(replace(result, status=status), job, brief, title)


def _finish(result: BuildResult, job: Job | None, brief: Brief, title: str | None) -> BuildResult:
    """Turn the best colouring into a maze, and have both checkers confirm it."""
    result = replace(result, trace=tuple(job.log.trace if job else ()))
    if job is None or job.log.best is None:
        return replace(result, reason="the search was stopped before it had a maze")
    problem, coloring, advice = job.graph.problem, job.log.best, job.log.advice
    if find_method(job.settings.method).camouflaged:
        coloring = camouflage(job.graph, coloring, Random(result.seed))
    maze = problem.maze(coloring)
    _confirm(maze)
    stopped, measures = result.status == "stopped", None
    if not stopped or maze.size.area <= MEASURED_WHEN_STOPPED:
        measures = measure_route(maze.puzzle, problem.route.cells)
    options = job.settings.options()
    if measures and not stopped and options.get("difficulty") == "hard" and not job.settings.exact:
        advice = advice + easy_puzzle_advice(problem, measures)
    advice = advice + fence_advice(maze, result.fences_needed or 0)
    maze = replace(maze, measures=measures, build=_record(result, job, brief), title=title)
    return replace(result, maze=maze, advice=tuple(advice))


def _confirm(maze: Maze) -> None:
    found = list(solutions(maze.puzzle, limit=2))
    cross_check(maze.puzzle, found)
    if maze.route is None or found != [maze.route.cells]:
        raise InternalError("the search gave a maze whose only solution is not the route")


def _record(result: BuildResult, job: Job, brief: Brief) -> dict[str, Any]:
    asked = {
        "pins": brief.record().get("pins"),
        "fences_needed": result.fences_needed,
        "added": [list(cell) for cell in result.added],
        "dropped": [list(cell) for cell in result.dropped],
    }
    return {
        "method": job.settings.method_name,
        **{key: value for key, value in (job.settings.options() | asked).items() if value},
        "budget": job.settings.budget,
        "seed": result.seed,
        "status": result.status,
        "rounds": len(result.trace),
        "cuts": sum(entry.cuts for entry in result.trace),
        "work": round(sum(entry.work for entry in result.trace), 3),
        **job.log.facts,
        "cpmaze": _version("cpmaze"),
        "ortools": _version("ortools"),
    }

"""From a route to a verified maze, by any method."""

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
from cpmaze.generation.graph import Coloring
from cpmaze.generation.job import Job
from cpmaze.generation.methods import check_method, find_method
from cpmaze.generation.options.puzzle import PuzzleOptions, RouteLike
from cpmaze.generation.options.search import METHOD_OPTIONS, SearchOptions
from cpmaze.generation.result import (
    BuildResult,
    GaveUp,
    Impossible,
    Interrupted,
    Log,
    OnRound,
    Status,
)
from cpmaze.puzzle.maze import Maze
from cpmaze.puzzle.route import place_route
from cpmaze.walls.crosscheck import cross_check

# Measuring a larger maze would take too much of the second in which a stopped build must end.
MEASURED_WHEN_STOPPED = 50 * 50
# The puzzle's options that a maze file shows by other means than their names.
SHOWN = ("size", "colors", "pattern", "tiles", "board", "pins", "fences", "mend", "fence_at")
_version = cache(version)


def build_maze(
    route: RouteLike,
    puzzle: PuzzleOptions,
    search: SearchOptions,
    seed: int,
    jobs: int = 1,
    clock: Clock | None = None,
    title: str | None = None,
    on_round: OnRound | None = None,
) -> BuildResult:
    """`clock` is the one that began before the route was made, if the time limit covers that."""
    check_method(search, puzzle)
    clock = clock or Clock(search.time_limit)
    drawn, grid = place_route(route, puzzle.size)
    result, log, rng = BuildResult("gave-up", drawn, grid, seed), Log(clock, on_round), Random(seed)
    job = None
    try:
        graph, needed = prepare(puzzle, drawn, rng, clock)
        added, dropped = changes(drawn, graph.problem.route)
        result = replace(result, route=graph.problem.route, added=added, dropped=dropped)
        result = replace(result, fences_needed=needed if puzzle.fences else None)
        job = Job(graph, opened(graph, puzzle), search, seed, rng, jobs, clock, log)
        clock.check()
        find_method(search.method).run(job)
        status: Status = "optimal" if log.optimal else "stopped" if log.hurried else "feasible"
    except TimeUp:
        status = "stopped"
    except KeyboardInterrupt:
        raise Interrupted(_finish(replace(result, status="stopped"), job, puzzle, title)) from None
    except GaveUp as limit:
        return replace(result, reason=str(limit), trace=tuple(log.trace))
    except Impossible as proof:
        return impossible_result(proof, puzzle.problem(drawn), seed, clock)
    return _finish(replace(result, status=status), job, puzzle, title)


def _finish(
    result: BuildResult, job: Job | None, puzzle: PuzzleOptions, title: str | None
) -> BuildResult:
    """Turn the best colouring into a maze, and have both checkers confirm it."""
    result = replace(result, trace=tuple(job.log.trace if job else ()))
    if job is None or job.log.best is None or not _obeys(job, job.log.best):
        return replace(result, reason="the search was stopped before it had a maze")
    problem, coloring, advice = job.graph.problem, job.log.best, job.log.advice
    if find_method(job.options.method).camouflaged:
        hidden = camouflage(job.graph, coloring, Random(result.seed))
        coloring = hidden if _obeys(job, hidden) else coloring
    maze = problem.maze(coloring)
    _confirm(maze)
    stopped, measures = result.status == "stopped", None
    if not stopped or maze.size.area <= MEASURED_WHEN_STOPPED:
        measures = measure_route(maze.puzzle, problem.route.cells)
    is_hard = job.options.record()["difficulty"] == "hard" and not job.options.exact
    if measures and is_hard and not stopped:
        advice = advice + easy_puzzle_advice(problem, measures)
    advice = advice + fence_advice(maze, result.fences_needed or 0, puzzle.fence_at)
    maze = replace(maze, measures=measures, build=_record(result, job, puzzle), title=title)
    return replace(result, maze=maze, advice=tuple(advice))


def _obeys(job: Job, coloring: Coloring) -> bool:
    return not job.graph.problem.side.violation(job.graph.size, coloring)


def _confirm(maze: Maze) -> None:
    found = list(solutions(maze.puzzle, limit=2))
    cross_check(maze.puzzle, found)
    if maze.route is None or found != [maze.route.cells]:
        raise InternalError("the search gave a maze whose only solution is not the route")


def _record(result: BuildResult, job: Job, puzzle: PuzzleOptions) -> dict[str, Any]:
    search = job.options.record()
    asked = {
        **{key: search[key] for key in METHOD_OPTIONS},
        **{key: value for key, value in puzzle.changed().items() if key not in SHOWN},
        "pins": puzzle.pin_texts,
        "fences_needed": result.fences_needed,
        "added": [list(cell) for cell in result.added],
        "dropped": [list(cell) for cell in result.dropped],
    }
    return {
        "method": job.options.method_name,
        **{key: value for key, value in asked.items() if value},
        "budget": job.options.budget,
        "seed": result.seed,
        "status": result.status,
        "rounds": len(result.trace),
        "cuts": sum(entry.cuts for entry in result.trace),
        "work": round(sum(entry.work for entry in result.trace), 3),
        **job.log.facts,
        "cpmaze": _version("cpmaze"),
        "ortools": _version("ortools"),
    }

"""From a route to a verified maze, by any method."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from importlib.metadata import version
from random import Random
from typing import Any

from cpmaze.analysis.measures import measure_route
from cpmaze.analysis.walks import solutions
from cpmaze.errors import InternalError
from cpmaze.generation.advice import easy_puzzle_advice, fence_advice
from cpmaze.generation.aims import make_aims
from cpmaze.generation.camouflage import camouflage
from cpmaze.generation.clock import GRACE_SECONDS, Clock, TimeUp
from cpmaze.generation.feasibility.outset import with_one_outset
from cpmaze.generation.feasibility.preparing import changes, impossible_result, opened, prepare
from cpmaze.generation.graph import Coloring, StateGraph, differences
from cpmaze.generation.job import Job
from cpmaze.generation.methods import Method, check_method, find_method
from cpmaze.generation.options.difficulty import DIFFICULTIES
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
    given: Coloring | None = None,
    run: Callable[[Job], None] | None = None,
) -> BuildResult:
    """`clock` is the one that began before the route was made, if the time limit covers that. A
    `given` grid is fixed. `run` takes the method's place, and its colours stay as they are."""
    check_method(search, puzzle, given is not None)
    method = Method(run, "") if run else find_method(search.method)
    clock = clock or Clock(search.time_limit)
    drawn, grid = place_route(route, puzzle.size)
    result, log, rng = BuildResult("gave-up", drawn, grid, seed), Log(clock, on_round), Random(seed)
    job = None
    try:
        graph, needed = prepare(puzzle, drawn, rng, clock)
        added, dropped = changes(drawn, graph.problem.route)
        result = replace(result, route=graph.problem.route, added=added, dropped=dropped)
        result = replace(result, fences_needed=needed if puzzle.fences else None)
        if method.camouflaged and given is None and not (search.exact or graph.problem.side):
            graph = with_one_outset(graph, clock.part(1, GRACE_SECONDS))
        job = Job(graph, opened(graph, puzzle), search, seed, rng, jobs, clock, log, given)
        if method.fix and given is not None:
            if needed and method.refence:
                job = method.refence(job, given, StateGraph(puzzle.problem(drawn)), 2 * needed)
                log = job.log
            method.fix(job, given)
        else:
            clock.check()
            method.run(job)
            if method.camouflaged:
                _hide_clues(job)
        status: Status = "optimal" if log.optimal else "stopped" if log.hurried else "feasible"
    except TimeUp:
        status = "stopped"
    except KeyboardInterrupt:
        stopped = replace(result, status="stopped")
        raise Interrupted(_finish(stopped, job, method, puzzle, title)) from None
    except GaveUp as limit:
        return replace(result, reason=str(limit), trace=tuple(log.trace))
    except Impossible as proof:
        return impossible_result(proof, puzzle.problem(drawn), seed, clock)
    return _finish(replace(result, status=status), job, method, puzzle, title)


def _finish(
    result: BuildResult, job: Job | None, method: Method, puzzle: PuzzleOptions, title: str | None
) -> BuildResult:
    """Turn the best colouring into a maze, and have both checkers confirm it."""
    result = replace(result, trace=tuple(job.log.trace if job else ()))
    if job is None or job.log.best is None or job.graph.violation(job.log.best):
        return replace(result, reason="the search was stopped before it had a maze")
    problem, coloring, advice = job.graph.problem, job.log.best, job.log.advice
    if job.given is not None:
        result = _with_changes(result, job.log, differences(coloring, job.given))
    elif method.camouflaged and not job.log.camouflaged:
        coloring = _camouflaged(job, coloring)
    maze = problem.maze(coloring)
    _confirm(maze)
    stopped, measures = result.status == "stopped", None
    if not stopped or maze.size.area <= MEASURED_WHEN_STOPPED:
        measures = measure_route(maze.puzzle, problem.route.cells)
    is_hard = job.options.record()["difficulty"] == "hard" and not job.options.exact
    if measures and is_hard and not stopped and method.camouflaged and job.given is None:
        advice = advice + easy_puzzle_advice(problem, measures)
    advice = advice + fence_advice(maze, result.fences_needed or 0, puzzle.fence_at)
    maze = replace(maze, measures=measures, build=_record(result, job, puzzle), title=title)
    return replace(result, maze=maze, advice=tuple(advice))


def _camouflaged(job: Job, coloring: Coloring) -> Coloring:
    hidden = camouflage(job.graph, coloring, Random(job.seed))
    return coloring if job.graph.violation(hidden) else hidden


def _hide_clues(job: Job) -> None:
    """A maze with a proven bound keeps its score, and one with side constraints its counts."""
    graph, log = job.graph, job.log
    if log.best is None or "bound" in log.facts or graph.problem.side or not graph.free:
        return
    if graph.rule.revisits or graph.rule.fillers:
        from cpmaze.generation.disguise import disguised

        log.best, log.camouflaged = _camouflaged(job, log.best), True
        aims = make_aims(graph, DIFFICULTIES[job.options.difficulty])
        log.best = disguised(
            graph, aims, log.best, Random(job.seed), job.clock.part(1, GRACE_SECONDS)
        )


def _with_changes(result: BuildResult, log: Log, cells: list[int]) -> BuildResult:
    changed = tuple(map(result.size.cell, cells))
    log.facts.update(objective=len(changed), changed=list(map(list, changed)))
    if "bound" in log.facts:
        if len(changed) < log.facts["bound"]:
            raise InternalError(f"a fix changed fewer cells than its bound, {log.facts['bound']}")
        log.set_bound(len(changed), log.facts["bound"])
    is_proven = log.optimal and result.status == "feasible"
    return replace(result, changed=changed, status="optimal" if is_proven else result.status)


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
    record = {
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
    return {key: value for key, value in record.items() if value is not None}

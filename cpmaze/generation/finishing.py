"""Turn a search's best colouring into a maze, and have both checkers confirm it."""

from __future__ import annotations

from dataclasses import replace
from functools import cache
from importlib.metadata import version
from typing import Any

from cpmaze.analysis.measures import measure_route
from cpmaze.analysis.walks import solutions
from cpmaze.errors import InternalError
from cpmaze.generation.advice import easy_puzzle_advice, fence_advice
from cpmaze.generation.feasibility.preparing import changes, impossible_result
from cpmaze.generation.graph import Coloring, differences
from cpmaze.generation.loop import Search
from cpmaze.generation.options.search import METHOD_OPTIONS
from cpmaze.generation.result import BuildResult, GaveUp, Impossible, Interrupted, Status, gap
from cpmaze.puzzle.maze import Maze
from cpmaze.puzzle.problem import Problem
from cpmaze.walls.crosscheck import cross_check

# Measuring a larger maze would take too much of the second in which a stopped build must end.
MEASURED_WHEN_STOPPED = 50 * 50
# The puzzle's options that a maze file shows by other means than their names.
SHOWN = (
    "size",
    "colors",
    "pattern",
    "tiles",
    "board",
    "pins",
    "fences",
    "mend",
    "fence_at",
    "geometry",
)
_version = cache(version)


def result_of(search: Search) -> BuildResult:
    """After Ctrl-C it is raised, inside an `Interrupted`."""
    job, end = search.job, search.end
    if isinstance(end, Impossible):
        return impossible_result(end, job.puzzle.problem(job.route), job.seed, job.clock)
    route = job.prepared.problem.route if job.prepared else job.route
    added, dropped = changes(job.route, route)
    result = BuildResult(
        _status(search), route, job.puzzle.size or route.default_size(), job.seed,
        trace=tuple(search.trace), added=added, dropped=dropped,
        fences_needed=job.needed if job.prepared and job.puzzle.fences else None,
    )  # fmt: skip
    if search.best is None:
        stopped = "the search was stopped before it had a maze"
        result = replace(result, reason=str(end) if isinstance(end, GaveUp) else stopped)
    else:
        result = _with_maze(result, search, search.best)
    if isinstance(end, KeyboardInterrupt):
        raise Interrupted(result)
    return result


def verified_maze(problem: Problem, coloring: Coloring) -> Maze:
    maze = problem.maze(coloring)
    found = list(solutions(maze.puzzle, limit=2))
    cross_check(maze.puzzle, found)
    if found != [problem.route.cells]:
        raise InternalError("the search gave a maze whose only solution is not the route")
    return maze


def _status(search: Search) -> Status:
    if search.end:
        return "gave-up" if isinstance(search.end, GaveUp) and not search.best else "stopped"
    has_no_choice = search.job.is_searched and not search.job.cells
    if search.is_proven or has_no_choice:
        return "optimal"
    return "stopped" if search.hurried else "feasible"


def _with_maze(result: BuildResult, search: Search, coloring: Coloring) -> BuildResult:
    job, advice, measures = search.job, list(search.advice), None
    maze, stopped = verified_maze(job.graph.problem, coloring), result.status == "stopped"
    if not stopped or maze.size.area <= MEASURED_WHEN_STOPPED:
        measures = measure_route(maze.puzzle, result.route.cells)
    is_hard = job.is_searched and job.options.difficulty == "hard" and not job.options.exact
    if measures and is_hard and not stopped:
        advice += easy_puzzle_advice(job.graph.problem, measures)
    advice += fence_advice(maze, job.needed, job.puzzle.fence_at)
    changed = tuple(map(maze.size.cell, differences(job.given or (), coloring)))
    maze = replace(maze, measures=measures, build=_record(result, search), title=job.title)
    return replace(result, maze=maze, advice=tuple(advice), changed=changed)


def _record(result: BuildResult, search: Search) -> dict[str, Any]:
    options, puzzle = search.job.options, search.job.puzzle
    asked = {
        **{key: value for key, value in options.record().items() if key in METHOD_OPTIONS},
        **{key: value for key, value in puzzle.changed().items() if key not in SHOWN},
        "pins": puzzle.pin_texts,
        "fences_needed": result.fences_needed,
        "added": [list(cell) for cell in result.added],
        "dropped": [list(cell) for cell in result.dropped],
    }
    record = {
        "method": options.method_name,
        **{key: value for key, value in asked.items() if value},
        "budget": options.budget,
        "seed": result.seed,
        "status": result.status,
        "rounds": len(result.trace),
        "cuts": sum(entry.cuts for entry in result.trace),
        "work": round(sum(entry.work for entry in result.trace), 3),
        **search.facts,
        **_bounds(search.objective, search.bound),
        "cpmaze": _version("cpmaze"),
        "ortools": _version("ortools"),
    }
    return {key: value for key, value in record.items() if value is not None}


def _bounds(objective: float | None, bound: float | None) -> dict[str, float]:
    if objective is None or bound is None:
        return {}
    whole = [int(value) if value == int(value) else value for value in (objective, bound)]
    return {"objective": whole[0], "bound": whole[1], "gap": gap(objective, bound)}

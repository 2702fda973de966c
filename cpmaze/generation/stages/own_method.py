"""A method of one's own: a function from a problem and a seed to a colouring."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any

from cpmaze.errors import CpmazeError, quote, reading
from cpmaze.generation.graph import Coloring
from cpmaze.generation.job import Job
from cpmaze.generation.loop import Allowance, Step, Steps
from cpmaze.generation.options.method import OwnMethod, find_function
from cpmaze.generation.result import Round
from cpmaze.puzzle.grid import show
from cpmaze.puzzle.maze import Maze
from cpmaze.puzzle.problem import Problem
from cpmaze.verification import verify


def run_own(job: Job, start: Coloring, allowance: Allowance) -> Steps:
    method, problem, unknown = job.options.method, job.graph.problem, {"work", "rounds", "cuts"}
    function = find_function(method) if isinstance(method, str) else method

    def on_round(rivals: int = 0, cuts: int = 0) -> None:
        unknown.difference_update(("rounds", "cuts"))
        allowance.report(Step(round=Round(stage="own", rivals=int(rivals), cuts=int(cuts))))

    job.clock.check()
    rows = function(problem, job.seed, **_keywords(function, job, on_round))
    with reading(f"the method {job.options.method_name} gave a wrong colouring"):
        maze = checked_maze(problem, rows)
    yield Step(maze.puzzle.paint, facts=dict.fromkeys(unknown))


def _keywords(function: OwnMethod, job: Job, on_round: Callable[..., None]) -> dict[str, Any]:
    """Those that it names. Its own default for a limit stands unless the user set that option."""
    try:
        named = dict(list(inspect.signature(function).parameters.items())[2:])
    except ValueError:  # compiled code may have no signature
        return {}
    offered = {"budget": job.options.budget, "time_limit": job.clock.left, "on_round": on_round}
    wanted = {"on_round", *job.options.changed()}
    wanted |= {name for name, p in named.items() if p.default is None or p.default is p.empty}
    return {name: value for name, value in offered.items() if name in named and name in wanted}


def checked_maze(problem: Problem, rows: Sequence[Iterable[int | None]]) -> Maze:
    size, lists = problem.grid.size, list[list[Any]]()
    with suppress(TypeError):
        lists = [row.tolist() if hasattr(row, "tolist") else list(row) for row in rows]
    if [len(row) for row in lists] != [size.cols] * size.rows:
        raise CpmazeError(f"it must be {size.rows} rows of {size.cols} indices of colours")
    flat = [color.item() if hasattr(color, "item") else color for row in lists for color in row]
    maze = problem.maze(flat)
    for cell in problem.grid.cells():
        color = maze.grid[cell[0]][cell[1]]
        if color not in problem.pins.get(cell, range(len(maze.colors))):
            raise CpmazeError(f"{show(cell)} may not be {quote(color)}")
    if problem.side.violation(problem.grid, maze.puzzle.paint):
        raise CpmazeError("it breaks the counts or the longest run in `problem.side`")
    verdict = verify(maze)
    if not verdict.ok:
        walkable = verdict.route_is_solution
        raise CpmazeError("the route has a rival" if walkable else "the route is not a solution")
    return maze

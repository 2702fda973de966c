"""A method of one's own: a function from a problem and a seed to a colouring."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from cpmaze.errors import CpmazeError, quote, reading
from cpmaze.generation.job import Job
from cpmaze.generation.options.method import OwnMethod
from cpmaze.puzzle.grid import show
from cpmaze.puzzle.maze import Maze
from cpmaze.puzzle.problem import Problem
from cpmaze.verification import verify


def run_own(function: OwnMethod, job: Job) -> None:
    problem = job.graph.problem
    rows = function(problem, job.seed)
    with reading(f"the method {job.options.method_name} gave a wrong colouring"):
        job.log.best = _checked(problem, rows).puzzle.paint
    job.log.add_round("own", 1, progress=1)


def _checked(problem: Problem, rows: Sequence[Iterable[int | None]]) -> Maze:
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
    if problem.side.violation(size, maze.puzzle.paint):
        raise CpmazeError("it breaks the counts or the longest run in `problem.side`")
    verdict = verify(maze)
    if not verdict.ok:
        walkable = verdict.route_is_solution
        raise CpmazeError("the route has a rival" if walkable else "the route is not a solution")
    return maze

"""A method of one's own: a function from a problem and a seed to a colouring."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from cpmaze.errors import CpmazeError, quote, reading
from cpmaze.puzzle.grid import show
from cpmaze.puzzle.maze import Maze
from cpmaze.puzzle.problem import Problem
from cpmaze.verification import verify

if TYPE_CHECKING:
    from cpmaze.generation.methods import Job

# It gives rows of indices into `problem.rule.colors`. What it gives for a hole is ignored.
OwnMethod = Callable[[Problem, int], Sequence[Iterable[int | None]]]


def find_function(name: str) -> OwnMethod:
    """Import `module:function`. As with `python -m`, the module may lie in the current folder."""
    sys.path.append("")
    try:
        function: OwnMethod = resolve_name(name)
    except Exception as error:  # importing runs the user's code
        raise CpmazeError(f"cannot load the method {quote(name, 80)}: {error}") from None
    finally:
        sys.path.pop(len(sys.path) - 1 - sys.path[::-1].index(""))
    if not callable(function):
        raise CpmazeError(f"the method {quote(name, 80)} is not a function")
    return function


def run_own(function: OwnMethod, job: Job) -> None:
    problem = job.graph.problem
    rows = function(problem, job.seed)
    with reading(f"the method {job.settings.method_name} gave a wrong colouring"):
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
    verdict = verify(maze)
    if not verdict.ok:
        walkable = verdict.route_is_solution
        raise CpmazeError("the route has a rival" if walkable else "the route is not a solution")
    return maze

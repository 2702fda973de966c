"""The path that an answer key shows."""

from __future__ import annotations

from cpmaze.analysis.walks import solve
from cpmaze.errors import CpmazeError, Term
from cpmaze.puzzle.grid import Cell
from cpmaze.puzzle.maze import Maze
from cpmaze.puzzle.rules import Puzzle


def solution_of(maze: Maze | Puzzle) -> tuple[Cell, ...]:
    """It is searched for, and not taken from the route, since a file may have been edited."""
    found = solve(maze)
    if not found.solved:
        raise CpmazeError("this maze has no solution to show")
    if not found.unique:
        raise CpmazeError(
            "this maze has more than one solution, so no answer key would be true; ",
            Term("cpmaze fix makes it unique, and cpmaze solve draws a shortest one", "fix"),
        )
    return found.path

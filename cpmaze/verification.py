"""Does a maze have exactly one solution, and how good is it?"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from cpmaze.analysis.answers import judge_answer
from cpmaze.analysis.measures import measure_route
from cpmaze.analysis.walks import solutions
from cpmaze.errors import CpmazeError
from cpmaze.puzzle.grid import Cell
from cpmaze.puzzle.maze import Maze, Measures, as_puzzle
from cpmaze.puzzle.rules import Puzzle


@dataclass(frozen=True)
class Verification:
    """The verdict, with its evidence.

    `path` is the preset route if that is a solution, and otherwise the first solution. `rival` is
    a solution other than the route or `path`. `route_is_solution` is None with no preset route.
    `measures` are given for a unique maze with one start, one goal and a solution that enters
    no cell twice.
    """

    verdict: Literal["unique", "several", "none"]
    path: tuple[Cell, ...] | None
    rival: tuple[Cell, ...] | None
    route_is_solution: bool | None
    measures: Measures | None

    @property
    def ok(self) -> bool:
        """There is one solution, and it is the preset route if the maze has one."""
        return self.verdict == "unique" and self.route_is_solution is not False


def verify(maze: Maze | Puzzle, *, thorough: bool = False) -> Verification:
    """Decide uniqueness with the DFS enumerator; `thorough` has the stack solver confirm it."""
    puzzle = as_puzzle(maze)
    found = list(solutions(puzzle, limit=2))
    if thorough:
        from cpmaze.walls.crosscheck import cross_check

        cross_check(puzzle, found)
    route = maze.route.cells if isinstance(maze, Maze) and maze.route else None
    walkable = None if route is None else judge_answer(puzzle, route).correct
    if not found:
        return Verification("none", None, None, walkable, None)
    path = route if route and walkable else found[0]
    if len(found) == 2:
        return Verification("several", path, next(p for p in found if p != path), walkable, None)
    plain = len(puzzle.starts) == len(puzzle.goals) == 1 and len(set(path)) == len(path)
    measures = measure_route(puzzle, path) if plain else None
    return Verification("unique", path, path if walkable is False else None, walkable, measures)


def measure(maze: Maze | Puzzle) -> Measures:
    """Coverage, traps, effort and pincer of a maze with one solution."""
    measures = verify(maze).measures
    if measures is None:
        raise CpmazeError("measures need one start, one goal, and one solution with no cell twice")
    return measures

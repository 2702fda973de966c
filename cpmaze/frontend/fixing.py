"""fix(): recolour the fewest cells of any colour maze, so that a route is its only solution."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Unpack

from cpmaze.analysis.walks import solve
from cpmaze.errors import CpmazeError, Term
from cpmaze.files.tiles import with_tiles
from cpmaze.frontend.inputs import puzzle_options
from cpmaze.frontend.own_constraints import FORGET, with_own_constraints
from cpmaze.generation.builder import build_maze
from cpmaze.generation.clock import Clock
from cpmaze.generation.cores import pick_jobs
from cpmaze.generation.methods import refusal
from cpmaze.generation.options.method import MethodLike
from cpmaze.generation.options.puzzle import (
    BoardLike,
    CommonPuzzleKeywords,
    PuzzleOptions,
    RouteLike,
)
from cpmaze.generation.options.search import SearchOptions
from cpmaze.generation.result import BuildResult, OnRound
from cpmaze.generation.seeds import pick_seed
from cpmaze.options import takes
from cpmaze.puzzle.levels import LEVELS
from cpmaze.puzzle.maze import Maze, as_puzzle, check_title
from cpmaze.puzzle.pattern import patterned
from cpmaze.puzzle.problem import Board
from cpmaze.puzzle.rules import HOLE, Puzzle
from cpmaze.reading.report import OnRead


class FixKeywords(CommonPuzzleKeywords, total=False):
    pattern: str | None
    board: BoardLike | None
    method: MethodLike
    difficulty: str | int
    blocking: str
    budget: float
    time_limit: float | None


@takes(PuzzleOptions, SearchOptions)
def fix(
    maze: Maze | Puzzle,
    route: RouteLike | None = None,
    *,
    seed: int | None = None,
    jobs: int | None = None,
    title: str | None = None,
    forget: bool = False,
    on_round: OnRound | None = None,
    **options: Unpack[FixKeywords],
) -> BuildResult:
    """Recolour the fewest cells so that `route` is the only solution.

    Without a route it is the maze's own, or else a shortest solution. The result is that of
    `build`, with the cells that `changed`; its status is `optimal` if no fewer would do. Holes
    and fences are added to the maze's own. So are pins and counts, unless you `forget` those.
    `difficulty`, by default the maze's own, chooses among equally small repairs.
    """
    return read_fix(maze, route, options, forget).run(seed, jobs, title, on_round)


@dataclass(frozen=True)
class Fix:
    grid: Puzzle
    route: RouteLike
    puzzle: PuzzleOptions
    search: SearchOptions
    own: Maze | None  # unless it is a plain grid
    inherits: bool  # some of its constraints are the maze's own
    has_level: bool  # a grid made by hand is not hard just because ties are broken that way

    def run(
        self, seed: int | None, jobs: int | None, title: str | None, on_round: OnRound | None
    ) -> BuildResult:
        check_title(title)
        title = self.own.title if title is None and self.own else title
        size, holes = self.grid.size, self.puzzle.holes
        given = [HOLE if cell in holes else self.grid.color(cell) for cell in size.cells()]
        result = build_maze(
            self.route, self.puzzle, self.search, pick_seed(seed), pick_jobs(jobs),
            Clock(self.search.time_limit), title, on_round, given,
        )  # fmt: skip
        if result.maze is None:
            return replace(result, advice=result.advice + (f"{FORGET}.",) * self.inherits)
        record = {k: v for k, v in result.maze.build.items() if k != "difficulty" or self.has_level}
        maze = replace(result.maze, build=record)
        if self.own:
            maze = replace(maze, instruction=self.own.instruction, source=self.own.source)
        return replace(result, maze=maze)


def read_fix(
    maze: Maze | Puzzle,
    route: RouteLike | None,
    keywords: Mapping[str, Any],
    forget: bool,
    on_read: OnRead | None = None,
) -> Fix:
    if (tiles := keywords.get("tiles")) is not None:
        maze = with_tiles(maze, tiles)
    grid, own = as_puzzle(maze), maze if isinstance(maze, Maze) else None
    if (pattern := keywords.get("pattern")) is not None:
        sequence = patterned(grid.colors, pattern, "the colours").sequence
        grid = replace(grid, sequence=sequence, repeats=True)
    puzzle = puzzle_options({**keywords, "size": grid.size}, on_read, grid.rule)
    holes = puzzle.holes | {cell for cell in grid.size.cells() if grid.color(cell) == HOLE}
    asked = puzzle = replace(
        puzzle, board=Board(grid.size, holes), fence_at=(*puzzle.fence_at, *grid.fences)
    )
    if own and not forget:
        puzzle = with_own_constraints(puzzle, own)
    search, level = SearchOptions.of(keywords), keywords.get("difficulty")
    if puzzle != asked and not refusal(search, asked) and (reason := refusal(search, puzzle)):
        raise CpmazeError(f"{reason}; {FORGET}")
    recorded = own.build.get("difficulty") if own else None
    if level is None and recorded in LEVELS and search.heeds("difficulty"):
        search = replace(search, difficulty=(level := str(recorded)))
    if route is None:
        route = own.route if own and own.route else _shortest_solution(grid, puzzle)
    return Fix(grid, route, puzzle, search, own, puzzle != asked, level is not None)


def _shortest_solution(grid: Puzzle, puzzle: PuzzleOptions) -> RouteLike:
    """One that keeps clear of the new holes and fences."""
    paint = bytes(HOLE if cell in puzzle.holes else grid.color(cell) for cell in grid.size.cells())
    path = solve(replace(grid, paint=paint, fences=frozenset(puzzle.fence_at))).path
    if len(path) < 2:
        raise CpmazeError(
            "it has no solution to keep", Term("; give the route that you want with --route")
        )
    if len(set(path)) < len(path):
        raise CpmazeError(
            "its shortest solution enters a cell twice, as no route may",
            Term("; give one with --route"),
        )
    return path

"""fix(): recolour the fewest cells of any colour maze, so that a route is its only solution."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Unpack

from cpmaze.analysis.walks import solve
from cpmaze.errors import CpmazeError, Term
from cpmaze.files.tiles import with_tiles
from cpmaze.frontend.inputs import job_for, puzzle_options
from cpmaze.frontend.own_constraints import FORGET, with_own_constraints
from cpmaze.generation import pipelines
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
from cpmaze.options import takes
from cpmaze.puzzle.geometry import as_geometry
from cpmaze.puzzle.levels import LEVELS
from cpmaze.puzzle.maze import Maze, as_puzzle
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
    grid, asked = read_fix(maze, options)
    own, search = maze if isinstance(maze, Maze) else None, SearchOptions.of(options)
    puzzle = with_own_constraints(asked, own) if own and not forget else asked
    if puzzle != asked and not refusal(search, asked) and (reason := refusal(search, puzzle)):
        raise CpmazeError(f"{reason}; {FORGET}")
    level, recorded = options.get("difficulty"), own.build.get("difficulty") if own else None
    if level is None and recorded in LEVELS and search.heeds("difficulty"):
        search = replace(search, difficulty=(level := str(recorded)))
    if route is None:
        route = own.route if own and own.route else _shortest_solution(grid, puzzle)
    job = job_for(route, puzzle, search, seed, jobs, own.title if own and title is None else title)
    result = pipelines.fix(replace(job, given=list(grid.paint)), on_round)
    if result.maze is None:
        return replace(result, advice=result.advice + (f"{FORGET}.",) * (puzzle != asked))
    # A grid made by hand is not hard just because ties are broken that way.
    record = {k: v for k, v in result.maze.build.items() if k != "difficulty" or level is not None}
    kept: dict[str, Any] = {"instruction": own.instruction, "source": own.source} if own else {}
    return replace(result, maze=replace(result.maze, build=record, **kept))


def read_fix(
    maze: Maze | Puzzle, keywords: Mapping[str, Any], on_read: OnRead | None = None
) -> tuple[Puzzle, PuzzleOptions]:
    """The grid and the puzzle, with what the keywords add to them."""
    if (tiles := keywords.get("tiles")) is not None:
        maze = with_tiles(maze, tiles)
    grid = as_puzzle(maze)
    if (pattern := keywords.get("pattern")) is not None:
        sequence = patterned(grid.colors, pattern, "the colours").sequence
        grid = replace(grid, sequence=sequence, repeats=True)
    grid = replace(grid, geometry=as_geometry(keywords.get("geometry") or grid.geometry))
    own = {"size": grid.size, "geometry": grid.geometry}
    puzzle = puzzle_options({**keywords, **own}, on_read, grid.rule)
    holes = puzzle.holes | {cell for cell in grid.size.cells() if grid.color(cell) == HOLE}
    paint = bytes(HOLE if cell in holes else grid.color(cell) for cell in grid.size.cells())
    board, fences = Board(grid.size, holes), (*puzzle.fence_at, *grid.fences)
    return replace(grid, paint=paint), replace(puzzle, board=board, fence_at=fences)


def _shortest_solution(grid: Puzzle, puzzle: PuzzleOptions) -> RouteLike:
    """One that keeps clear of the new holes and fences."""
    path = solve(replace(grid, fences=frozenset(puzzle.fence_at))).path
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

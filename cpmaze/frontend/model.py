"""Model: the whole-grid CP-SAT model, open to one's own constraints, objective and cuts."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Unpack

from cpmaze.errors import CpmazeError, check_whole
from cpmaze.files.disk import PathLike, suffix_of, write_files
from cpmaze.files.text import decode, opened
from cpmaze.frontend.building import MODEL_FORMATS
from cpmaze.frontend.inputs import as_drawn, job_for, puzzle_options
from cpmaze.frontend.pins import color_index
from cpmaze.generation import pipelines
from cpmaze.generation.cpsat.additions import Additions
from cpmaze.generation.cpsat.export import model_bytes
from cpmaze.generation.cpsat.extending import Boolean, CpModel, Expression, ExtensibleModel
from cpmaze.generation.cpsat.listing import colorings
from cpmaze.generation.cpsat.shrinking import whole_window
from cpmaze.generation.feasibility.preparing import prepare
from cpmaze.generation.feasibility.proofs import check_route_alone
from cpmaze.generation.finishing import verified_maze
from cpmaze.generation.graph import Coloring, recolored
from cpmaze.generation.options.puzzle import PuzzleKeywords, PuzzleOptions, RouteLike
from cpmaze.generation.options.search import SearchOptions
from cpmaze.generation.result import BuildResult, GaveUp, Impossible, OnRound
from cpmaze.generation.stages.own_method import checked_maze
from cpmaze.generation.stages.own_model import Rival, own_cut
from cpmaze.options import takes
from cpmaze.puzzle.grid import as_cell, check_inside, show
from cpmaze.puzzle.maze import Maze
from cpmaze.puzzle.problem import Problem
from cpmaze.reading.solver_values import chosen_colors, parse_values
from cpmaze.verification import measure


class Model:
    """`cp` is a plain `CpModel`, whose solutions are the unique mazes of `problem`. Add to it.

    The keywords are the puzzle's, as for `build`. `seed` places spare fences.
    """

    @takes(PuzzleOptions)
    def __init__(
        self, route: RouteLike, *, seed: int = 0, **options: Unpack[PuzzleKeywords]
    ) -> None:
        puzzle, is_sound = puzzle_options(as_drawn(options, route)), False
        job = job_for(route, puzzle, SearchOptions(), seed, 1, None)
        with suppress(Impossible, GaveUp):  # `solve` gives the reason
            graph, needed = prepare(job.puzzle, job.route, job.rng, job.clock)
            job = replace(job, prepared=graph, needed=needed)
        with suppress(Impossible):
            check_route_alone(job.graph)
            is_sound = True
        window = whole_window(job.open_graph, job.aims, job.graph.route_coloring())
        self._job, self._model = job, ExtensibleModel(window, job.aims, is_sound)
        self.problem: Problem = job.open_graph.problem
        self.cp: CpModel = self._model.cp

    def color(self, cell: Sequence[int], color: int | str) -> Boolean:
        """True if the cell has the colour with this index or name. A hole has none."""
        index = color_index(color if isinstance(color, str) else int(color), self.problem.rule)
        return self._model.variable(self._model.colors.has(self._number(cell), index))

    def reached(self, cell: Sequence[int], backward: bool = False) -> Boolean:
        """True if a walker from the start, or `backward` from the goal, can get to the cell."""
        number = self._number(cell)
        on_route = number in self._model.window.graph.index
        return self._model.variable(self._model.reached(int(backward)).get(number, on_route))

    @property
    def coverage(self) -> Expression:
        """The number of off-route cells that a walker can reach, from the worse end."""
        return self._model.coverage()

    @property
    def traps(self) -> Expression:
        """The number of steps with a trap, from the worse end."""
        return self._model.traps()

    def solve(
        self,
        *,
        hint: Maze | str = "auto",
        difficulty: str | int | None = None,
        blocking: str = "lazy",
        cut: Callable[[Model, Rival], object] | None = None,
        seed: int | None = None,
        jobs: int | None = None,
        budget: float | None = None,
        time_limit: float | None = None,
        title: str | None = None,
        on_round: OnRound | None = None,
    ) -> BuildResult:
        """Search as `build` does, under your constraints. Afterwards the model is as it was.

        `hint` is a maze to start from, or a name as for `build`. With an objective or a `cut`, the
        cut loop solves the whole model instead, and given only a `time_limit` may use all of it.
        `cut(model, rival)` replaces our cut, and must add to `model.cp` what forbids the rival.
        """
        self._validate()
        endless = bool(time_limit and not budget)
        own = Additions(self._model, cut and own_cut(partial(cut, self)), endless)
        if own.is_for_solver and (difficulty is not None or hint == "anneal"):
            raise CpmazeError(
                "with an objective or a cut of your own, CP-SAT works alone; "
                'drop difficulty and hint="anneal", or give a maze as the hint'
            )
        start = self._coloring_of(hint) if isinstance(hint, Maze) else None
        options: dict[str, object] = {"hint": "greedy" if start else hint, "difficulty": difficulty}
        options |= {"blocking": blocking, "exact": own.is_for_solver}
        options |= {"budget": budget, "time_limit": time_limit}
        first = self._job
        job = job_for(first.route, first.puzzle, SearchOptions.of(options), seed, jobs, title)
        job = replace(job, own=own, hint=start, prepared=first.prepared, needed=first.needed)
        return pipelines.solve(job, on_round)

    def mazes(self, limit: int | None = None) -> Iterator[Maze]:
        """The different unique mazes that meet your constraints as they are now, in no useful
        order and not measured. An objective plays no part."""
        self._validate()
        if limit is not None:
            check_whole("the limit", limit, 0, sys.maxsize)
        route = self._job.graph.route_coloring()
        found = islice(colorings(self._model), limit)
        return (verified_maze(self.problem, recolored(route, colors)) for colors in found)

    def export(self, path: PathLike) -> None:
        """Write it as .pbtxt, .pb, .mps or .lp."""
        write_files({Path(path): model_bytes(self._model, suffix_of(path, MODEL_FORMATS))})

    def maze(self, values: Mapping[str, float] | PathLike) -> Maze:
        """The verified maze for any solver's values of an export: by name, or a solution file."""
        if not isinstance(values, Mapping):
            with opened(values) as data:
                cells, count = self.problem.grid.cells(), len(self.problem.rule.colors)
                return self.maze(parse_values(decode(data), cells, count))
        problem, (rows, cols) = self.problem, self.problem.grid.size
        colors = {cell: problem.rule.color(step) for step, cell in enumerate(problem.route)}
        colors |= chosen_colors(values)
        for cell in sorted(colors.keys() ^ set(problem.grid.cells())):
            fault = "is no cell of this board" if cell in colors else "has no color_ROW_COL_K of 1"
            raise CpmazeError(f"{show(cell)} {fault}; are the route and options the export's?")
        grid = [[colors.get((r, c)) for c in range(cols)] for r in range(rows)]
        maze = checked_maze(problem, grid)
        self._validate()
        if not Additions(self._model).allows(maze.puzzle.paint):
            raise CpmazeError("these colours break your constraints")
        record = {"method": "imported", "status": "feasible"}
        return replace(maze, measures=measure(maze), build=record)

    def _validate(self) -> None:
        if fault := self.cp.validate():
            raise CpmazeError(f"CP-SAT refuses the model: {fault}")

    def _coloring_of(self, maze: Maze) -> Coloring:
        size, colors = self.problem.grid.size, self.problem.rule.colors
        if (maze.size, len(maze.colors)) != (size, len(colors)):
            raise CpmazeError(
                f"the hint is {maze.size} with {len(maze.colors)} colours, "
                f"but the model is {size} with {len(colors)}"
            )
        return maze.puzzle.paint

    def _number(self, cell: Sequence[int]) -> int:
        size = self.problem.grid.size
        check_inside(size, cell := as_cell(cell), "the cell")
        return size.number(cell)

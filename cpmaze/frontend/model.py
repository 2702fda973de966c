"""Model: the whole-grid CP-SAT model, open to one's own constraints, objective and cuts."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from typing import Unpack

from cpmaze.errors import CpmazeError
from cpmaze.files.disk import PathLike, suffix_of, write_files
from cpmaze.files.text import decode, opened
from cpmaze.frontend.inputs import puzzle_options, with_drawn_colors
from cpmaze.frontend.pins import color_index
from cpmaze.generation.aims import make_aims
from cpmaze.generation.builder import build_maze
from cpmaze.generation.clock import Clock
from cpmaze.generation.cpsat.export import model_bytes
from cpmaze.generation.cpsat.extending import Boolean, CpModel, Expression, ExtensibleModel
from cpmaze.generation.exporting import SUFFIXES
from cpmaze.generation.feasibility.preparing import changes, prepare
from cpmaze.generation.graph import StateGraph
from cpmaze.generation.job import Job
from cpmaze.generation.options.difficulty import HARD
from cpmaze.generation.options.puzzle import PuzzleKeywords, PuzzleOptions, RouteLike
from cpmaze.generation.options.search import SearchOptions
from cpmaze.generation.own_method import checked_maze
from cpmaze.generation.result import BuildResult, GaveUp, Impossible, OnRound
from cpmaze.generation.search.extended import Rival, own_cut, solve_extended
from cpmaze.generation.search.shrinking import whole_window
from cpmaze.generation.seeds import pick_seed
from cpmaze.generation.stages import EXACT_WORK
from cpmaze.options import takes
from cpmaze.puzzle.grid import as_cell, check_inside, show
from cpmaze.puzzle.maze import Maze, check_title
from cpmaze.puzzle.problem import Problem
from cpmaze.puzzle.route import place_route
from cpmaze.reading.solver_values import chosen_colors, parse_values


class Model:
    """`cp` is a plain `CpModel` with a colour for each cell of `problem`. Add to it, and `solve`.

    The keywords are the puzzle's, as for `build`. `seed` places spare fences.
    """

    @takes(PuzzleOptions)
    def __init__(
        self, route: RouteLike, *, seed: int = 0, **options: Unpack[PuzzleKeywords]
    ) -> None:
        puzzle, self._needed = puzzle_options(with_drawn_colors(options, route)), None
        self._drawn, size = place_route(route, puzzle.size)
        self._route, self._puzzle = self._drawn, replace(puzzle, size=size)
        with suppress(Impossible, GaveUp):  # `solve` gives the reason
            graph, needed = prepare(puzzle, self._drawn, Random(pick_seed(seed)), Clock())
            self._route, self._needed = graph.problem.route, needed if puzzle.fences else None
            fences = tuple(graph.problem.grid.fences)
            self._puzzle = replace(self._puzzle, fences=False, mend=False, fence_at=fences)
        self.problem: Problem = self._puzzle.problem(self._route)
        graph = StateGraph(self.problem)
        aims = make_aims(graph, HARD)
        self._model = ExtensibleModel(whole_window(graph, aims, graph.route_coloring()), aims)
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
        blocking: str = "lazy",
        cut: Callable[[Model, Rival], object] | None = None,
        seed: int | None = None,
        budget: float | None = None,
        time_limit: float | None = None,
        title: str | None = None,
        on_round: OnRound | None = None,
    ) -> BuildResult:
        """Run the cut loop, and give what `build` does. Afterwards the model is as it was.

        `cut(model, rival)` replaces our cut, and must add to `model.cp` what forbids the rival.
        Given only a `time_limit`, the work has no other bound.
        """
        check_title(title)
        if fault := self.cp.validate():
            raise CpmazeError(f"CP-SAT refuses the model: {fault}")
        limits = {"budget": budget, "time_limit": time_limit}
        search = SearchOptions.of({"blocking": blocking, "exact": True, **limits})
        work = math.inf if time_limit and not budget else EXACT_WORK * search.budget

        def run(job: Job) -> None:
            job.log.facts.update(hint=None, difficulty=None, fences_needed=self._needed)
            solve_extended(self._model, job, work, own_cut(partial(cut, self)) if cut else None)

        with self._model.for_now():
            result = build_maze(
                self._route, self._puzzle, search, pick_seed(seed),
                title=title, on_round=on_round, run=run,
            )  # fmt: skip
        added, dropped = changes(self._drawn, result.route)
        needed = self._needed if result.maze else result.fences_needed
        return replace(result, added=added, dropped=dropped, fences_needed=needed)

    def export(self, path: PathLike) -> None:
        """Write it with all blocking constraints, as .pbtxt, .pb, .mps or .lp."""
        with self._model.for_now():
            write_files({Path(path): model_bytes(self._model, suffix_of(path, SUFFIXES))})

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
        checked_maze(problem, [[colors.get((r, c)) for c in range(cols)] for r in range(rows)])
        with self._model.for_now():
            self.cp.add_bool_and([self.color(*choice) for choice in colors.items()])
            self.cp.clear_objective()  # type: ignore[no-untyped-call]
            maze = self.solve(blocking="paths", seed=0).maze
        if maze is None:
            raise CpmazeError("these colours break your constraints")
        return replace(maze, build={"method": "imported", "status": "feasible"})

    def _number(self, cell: Sequence[int]) -> int:
        size = self.problem.grid.size
        check_inside(size, cell := as_cell(cell), "the cell")
        return size.number(cell)

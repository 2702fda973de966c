"""Have CP-SAT recolour one small window after another, and keep what raises the true score."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from random import Random
from typing import NamedTuple

from cpmaze.generation.area import Area, surroundings
from cpmaze.generation.cpsat.choices import choices_for
from cpmaze.generation.cpsat.cuts import Found, cut_loop
from cpmaze.generation.cpsat.model import MazeModel
from cpmaze.generation.cpsat.objective import WINDOW_PRECISION, chance, changed_cells, window_value
from cpmaze.generation.cpsat.shrinking import make_window
from cpmaze.generation.cpsat.sides import violation
from cpmaze.generation.cpsat.solvers import SMALL_CORES, Solvers
from cpmaze.generation.graph import Coloring, StateGraph
from cpmaze.generation.job import Job
from cpmaze.generation.loop import Allowance, Step, Steps
from cpmaze.generation.scoring.current import CurrentMaze
from cpmaze.generation.scoring.demands import CHANGE_COST

WINDOW_CELLS = 9
WINDOW_WORK = 0.05  # at most, for all rounds of one window
TRAP_CHANCE = 0.4  # traps are slow to model, and the search keeps those that come by themselves
HANDLING_WORK = 3e-5  # for each cell of its area: to make a window, and to score its answer
AT_ONCE = 3  # more would keep more cores busy, but spoil each other's plans
HEAT = (1.5, 0.4)  # the mean loss that a small grid accepts, at first and at last


class _Part(NamedTuple):
    """The maze as it was when a window was dealt out. It never changes, so threads may read it."""

    area: Area
    coloring: Coloring
    cells: Sequence[int]
    price: float  # of each unit of violation


def solve_windows(job: Job, start: Coloring, allowance: Allowance) -> Steps:
    """The first sweep is never cut short, so that every cell has its turn."""
    return _sweeps(job, start, allowance, every_cell=True)


def polish(job: Job, start: Coloring, allowance: Allowance) -> Steps:
    return _sweeps(job, start, allowance, every_cell=False)


def _sweeps(job: Job, start: Coloring, allowance: Allowance, every_cell: bool) -> Steps:
    """Sweep the grid while work is left, or while a violation of the side constraints falls."""
    maze, rng, progress = CurrentMaze(job, start), job.rng, allowance.progress
    first, falling, shown = True, False, None

    def tasks() -> Iterator[Callable[[], tuple[Area, list[Found]]]]:
        for cells in sweep(job.graph, job.cells, rng, from_route=first):
            if progress() < 1 or (first and every_cell) or maze.peak.costs.violation:
                part = _Part(maze.area_around(cells), maze.now.coloring, cells, maze.demands.price)
                yield partial(_solve_window, job, part, rng.randrange(2**31), solvers)

    with Solvers(job.threads, job.clock) as solvers:
        attempts = count(1)
        while first or falling or progress() < 1:
            before = maze.peak.costs.violation
            for area, rounds in solvers.in_order(tasks(), AT_ONCE):
                heat = maze.is_small * HEAT[0] * (HEAT[1] / HEAT[0]) ** min(1, progress())
                maze.offer(rounds[-1].colors or {}, loss=heat * rng.expovariate(1))
                maze.demands.steer(maze.now.costs, progress())
                if maze.peak.coloring is not shown:
                    yield Step(shown := maze.peak.coloring, maze.measures())
                attempt, handling = next(attempts), HANDLING_WORK * len(area.cells)
                for i, found in enumerate(rounds):
                    work = found.answer.work + (not i) * handling
                    yield Step(round=replace(found.round, attempt=attempt, work=work))
            maze.survey()
            if maze.peak.coloring is not shown:
                yield Step(shown := maze.peak.coloring, maze.measures())
            first, falling = False, 0 < maze.peak.costs.violation < before


def _solve_window(job: Job, part: _Part, seed: int, solvers: Solvers) -> tuple[Area, list[Found]]:
    rng, aims, (area, coloring, cells, price) = Random(seed), job.aims, part
    window = make_window(area, aims, coloring, choices_for(area, coloring, cells, rng, job.watched))
    model = job.own.model_for(window) if job.own else MazeModel(window, cp=solvers.empty_model())
    value = window_value(model, aims, bool(aims.dead_end_limit) or rng.random() < TRAP_CHANCE)
    if area.graph.problem.side:
        value -= round(WINDOW_PRECISION * price) * violation(model)
    if job.given is not None:
        value -= WINDOW_PRECISION * CHANGE_COST * changed_cells(model, job.given)
    model.cp.maximize(value + chance(model, rng))
    solve = partial(solvers.solve, model.cp, seed=seed, style=SMALL_CORES)
    return area, list(cut_loop(model, job.options.blocking, WINDOW_WORK, solve))


def sweep(
    graph: StateGraph, cells: Sequence[int], rng: Random, from_route: bool
) -> Iterator[list[int]]:
    """Connected windows of random shapes, which together hold all these cells. A blank maze has to
    grow `from_route` outwards, since a walker gets nowhere else."""
    order, left = rng.sample(cells, len(cells)), set(cells)
    if from_route:
        order = surroundings(graph, rng.sample(graph.route, len(graph.route)), len(graph.free))
    for first in order:
        if first in left:
            window = _grow(graph, first, rng)
            left.difference_update(window)
            yield window


def _grow(graph: StateGraph, first: int, rng: Random) -> list[int]:
    cells = [first]
    while len(cells) < WINDOW_CELLS:
        border = [
            n for c in cells for n in graph.near[c] if n not in graph.index and n not in cells
        ]
        if not border:
            break
        cells.append(rng.choice(border))
    return cells

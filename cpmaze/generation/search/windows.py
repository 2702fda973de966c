"""Have CP-SAT recolour one small window after another, and keep what raises the true score."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random

from cpmaze.generation.aims import Aims
from cpmaze.generation.cpsat.cuts import Outcome, cut_loop
from cpmaze.generation.cpsat.model import MazeModel
from cpmaze.generation.cpsat.objective import WINDOW_PRECISION, chance, changed_cells, window_value
from cpmaze.generation.cpsat.sides import violation
from cpmaze.generation.cpsat.solvers import CORES, Solvers
from cpmaze.generation.graph import Coloring, StateGraph
from cpmaze.generation.job import Job
from cpmaze.generation.search.area import Area, surroundings
from cpmaze.generation.search.choices import choices_for
from cpmaze.generation.search.current import CurrentMaze
from cpmaze.generation.search.demands import CHANGE_COST
from cpmaze.generation.search.driver import Search
from cpmaze.generation.search.shrinking import make_window
from cpmaze.generation.search.tally import measures_of

WINDOW_CELLS = 9
WINDOW_WORK = 0.05  # at most, for all rounds of one window
TRAP_CHANCE = 0.4  # traps are slow to model, and the search keeps those that come by themselves
HANDLING_WORK = 3e-5  # for each cell of its area: to make a window, and to score its answer
AT_ONCE = 3  # more would keep more cores busy, but spoil each other's plans
HEAT = (1.5, 0.4)  # the mean loss that a small grid accepts, at first and at last


def solve_windows(search: Search, work: float, every_cell: bool, time_share: float) -> None:
    """Sweep the grid while work is left, or while a violation of the side constraints falls. With
    `every_cell`, the first sweep is never cut short."""
    graph, job, rng = search.graph, search.job, search.rng
    maze, first, falling = CurrentMaze(graph, search.aims, search.coloring, job.given), True, False
    progress = search.pace(work, time_share)

    def tasks() -> Iterator[Callable[[], tuple[Area, list[Outcome]]]]:
        for cells in sweep(graph, search.cells, rng, from_route=first):
            if progress() < 1 or (first and every_cell) or maze.best.costs.violation:
                area, seed = maze.area_around(cells), rng.randrange(2**31)
                problem = area, search.aims, maze.now.coloring, cells, maze.demands.price
                yield partial(_solve_window, *problem, job, seed, solvers)

    def keep() -> None:
        if search.coloring is not maze.best.coloring or search.measures is None:
            search.keep(maze.best.coloring, measures_of(graph, search.aims, maze.best.tally))

    with Solvers(job.threads, job.clock) as solvers:
        while first or falling or progress() < 1:
            before = maze.best.costs.violation
            for area, outcomes in solvers.in_order(tasks(), AT_ONCE):
                heat = maze.is_small * HEAT[0] * (HEAT[1] / HEAT[0]) ** min(1, progress())
                maze.offer(outcomes[-1].colors or {}, loss=heat * rng.expovariate(1))
                maze.demands.steer(maze.now.costs, progress())
                keep()
                for i, outcome in enumerate(outcomes):
                    spent = outcome.answer.work + (not i) * HANDLING_WORK * len(area.cells)
                    search.record("solve", spent, not i, rivals=outcome.rivals, cuts=outcome.cuts)
            maze.survey()
            keep()
            first, falling = False, 0 < maze.best.costs.violation < before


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


def _solve_window(
    area: Area,
    aims: Aims,
    coloring: Coloring,
    cells: Sequence[int],
    price: float,
    job: Job,
    seed: int,
    solvers: Solvers,
) -> tuple[Area, list[Outcome]]:
    rng = Random(seed)
    model = MazeModel(make_window(area, aims, coloring, choices_for(area, coloring, cells, rng)))
    value = window_value(model, aims, bool(aims.dead_end_limit) or rng.random() < TRAP_CHANCE)
    if area.graph.problem.side:
        value -= round(WINDOW_PRECISION * price) * violation(model)
    if job.given is not None:
        value -= WINDOW_PRECISION * CHANGE_COST * changed_cells(model, job.given)
    model.cp.maximize(value + chance(model, rng))
    solve = partial(solvers.solve, model.cp, seed=seed, style=CORES)
    return area, list(cut_loop(model, job.options.blocking, WINDOW_WORK, solve))

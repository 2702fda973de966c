"""The default method: a first maze from the hint, which CP-SAT then recolours window by window."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from functools import partial

from cpmaze.generation.cpsat.cuts import Outcome, cut_loop
from cpmaze.generation.cpsat.objectives import window_model
from cpmaze.generation.cpsat.solvers import Solvers
from cpmaze.generation.cpsat.whole import solve_exactly, solve_whole
from cpmaze.generation.difficulty import DIFFICULTIES
from cpmaze.generation.methods import Job
from cpmaze.generation.search.annealing import anneal
from cpmaze.generation.search.draft import Snapshot
from cpmaze.generation.search.progress import Search, Stage
from cpmaze.generation.search.windows import Window, at_once, tiling

WHOLE_GRID_CELLS = 24  # with no more off-route cells than this, one model covers the grid
WHOLE_GRID_WORK = 0.5
WINDOW_SIDE = 4
WINDOW_WORK = 0.07  # for all rounds of one window
# The default work. Small grids get more for each cell: nobody minds the wait.
WORK_PER_CELL, WORK_PER_SIDE, MOST_WORK_PER_CELL = 0.0012, 0.07, 0.007
ANNEALING_SHARE = 0.75


def search(job: Job) -> None:
    settings, level = job.settings, DIFFICULTIES[job.settings.difficulty]
    if settings.exact:
        return solve_exactly(job)
    state = Search(job, start_blank=settings.hint == "none")
    cells = len(state.cells)
    work = min(WORK_PER_CELL * cells + WORK_PER_SIDE * math.sqrt(cells), MOST_WORK_PER_CELL * cells)
    work *= settings.budget
    stages: list[Stage] = []
    if settings.hint == "anneal":
        stages.append((anneal, ANNEALING_SHARE * work))
        work *= 1 - ANNEALING_SHARE
    if len(job.graph.free) <= WHOLE_GRID_CELLS and level.whole:
        stages.append(
            (partial(solve_whole, weights=level.whole), WHOLE_GRID_WORK * settings.budget)
        )
    else:
        stages.append((solve_windows, work))
    return state.run(stages)


def solve_windows(search: Search, work: float) -> None:
    """One sweep takes every cell through a solve. Further ones use up the work."""
    draft, end, first = search.draft, search.spent + work, True
    mode, limit = search.job.settings.blocking, WINDOW_WORK

    def tasks(windows: list[Window]) -> Iterator[Callable[[], list[Outcome]]]:
        for window in windows:
            if first or search.spent < end:
                seed = search.rng.randrange(2**31)
                yield partial(_solve_window, draft.snapshot(window), mode, limit, seed, solvers)

    with Solvers(search.job.threads, search.job.clock) as solvers:
        while first or search.spent < end:
            windows = tiling(search.graph, search.cells, WINDOW_SIDE, search.rng)
            windows.sort(key=draft.unreached_share, reverse=True)
            for outcomes in solvers.in_order(tasks(windows), at_once(windows)):
                colors = outcomes[-1].colors
                if colors and draft.offer(list(colors), list(colors.values())):
                    search.keep()
                for i, outcome in enumerate(outcomes):
                    search.record(
                        "solve", outcome.work, not i, rivals=outcome.rivals, cuts=outcome.cuts
                    )
            draft.reset(draft.coloring)
            search.keep(always=True)
            first = False


def _solve_window(
    snapshot: Snapshot, mode: str, work: float, seed: int, solvers: Solvers
) -> list[Outcome]:
    model = window_model(snapshot, seed)
    return list(cut_loop(model, mode, work, lambda left: solvers.solve(model.logic, left, seed)))

"""The methods `cpsat` and `anneal`: their stages, and the work that each gets."""

from __future__ import annotations

import math
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from importlib import import_module

from cpmaze.generation.aims import cells_per_step
from cpmaze.generation.annealer import anneals, load_annealer
from cpmaze.generation.clock import GRACE_SECONDS, TimeUp
from cpmaze.generation.feasibility.proofs import blank_coloring
from cpmaze.generation.graph import Coloring, StateGraph, differences
from cpmaze.generation.job import Job
from cpmaze.generation.options.difficulty import DIFFICULTIES, Difficulty
from cpmaze.generation.options.weights import Weights
from cpmaze.generation.result import GaveUp
from cpmaze.generation.search.driver import Search, Stage
from cpmaze.generation.search.greedy import without_bypasses

WHOLE_GRID_CELLS = 24  # with no more off-route cells than this, one model covers the grid
WHOLE_GRID_WORK, EXACT_WORK = 0.5, 15.0
EXACT_HINT_SHARE = 0.5  # of the usual work for windows
EXACT_ANNEALING_WORK, ANNEALING_ALONE_WORK = 0.0045, 0.00066  # for each cell
AFTER_ANNEALING_SHARE = 0.08
SIDES_SHARE, ANNEALED_SIDES_SHARE = 1.5, 0.4  # of the solver's usual work


def cpsat(job: Job) -> None:
    """A first maze from the hint, and then the solver: in windows, or on the whole grid."""
    options, level = job.options, DIFFICULTIES[job.options.difficulty]
    weights, annealing = options.weights or level.exact, anneals(options, job.graph.problem.grid)
    hint = job.log.facts["hint"] = "none" if options.hint == "none" else "greedy"
    if options.exact:
        level = _as_level(weights, level, job.graph)
    search = Search(job, level, start_blank=hint == "none")
    if annealing and load_annealer(options, job.log):
        hint = job.log.facts["hint"] = "anneal"
    stages = _exact_stages(search, hint, weights) if options.exact else _stages(search, hint)
    with ThreadPoolExecutor(1) as loader:
        loader.submit(import_module, "cpmaze.generation.cpsat")  # while the annealer works
        search.run([(stage, work * options.budget) for stage, work in stages])


def fix_cpsat(job: Job, given: Coloring) -> None:
    """A rough repair comes first, so that there is a maze however soon the search is stopped."""
    job = replace(job, graph=job.open_graph)
    if blank := _rough_repair(job, given):
        job.clock.check()
        from cpmaze.generation.search.fixing import fix_by_solver

        fix_by_solver(job, given, blank)


def refence_cpsat(job: Job, given: Coloring, bare: StateGraph, most: int) -> Job:
    """The job with its new fences where they save the most changes."""
    if not _rough_repair(job, given):
        return job
    job.clock.check()
    from cpmaze.generation.search.refencing import refenced_by_solver

    return refenced_by_solver(job, given, bare, most)


def _rough_repair(job: Job, given: Coloring) -> Coloring | None:
    """Log one, and give the blank maze that it drew on. None if the forced changes are enough."""
    graph, log = job.open_graph, job.log
    forced, blank = graph.conformed(given), blank_coloring(graph, job.clock.part(1, GRACE_SECONDS))
    log.best = log.best or without_bypasses(graph, forced, blank)
    log.facts.update(hint=None, bound=job.bound or len(differences(forced, given)))
    return blank if log.best != forced or graph.violation(forced) else None


def anneal_alone(job: Job) -> None:
    search = Search(job, DIFFICULTIES[job.options.difficulty])
    if load_annealer(job.options, job.log):
        work = ANNEALING_ALONE_WORK * len(search.cells) * job.options.budget
        search.run([(partial(_anneal, time_share=0.9), work)])


def _stages(search: Search, hint: str) -> list[Stage]:
    cells, weights = len(search.cells), search.level.whole
    stages: list[Stage] = [(_solve_windows, _solver_work(search))]
    if search.graph.problem.side:
        stages = _side_stages(search, hint, time_share=0.9)
    elif hint == "anneal":
        work = _annealing_work(cells)
        stages = [(_anneal, work)]
        stages.append((partial(_solve_windows, every_cell=False), AFTER_ANNEALING_SHARE * work))
    # A bound would have to hold for colours that spare fences rule out, and so reveal them.
    is_open = search.job.open_graph is search.graph
    if len(search.graph.free) <= WHOLE_GRID_CELLS and weights and is_open:
        stages.append((partial(_solve_whole, weights=weights), WHOLE_GRID_WORK))
    return stages


def _exact_stages(search: Search, hint: str, weights: Weights) -> list[Stage]:
    cells, budget = len(search.cells), search.job.options.budget
    search.job.log.facts["weights"] = str(weights)
    if not cells:
        search.job.log.facts.update(objective=0, bound=0, gap=0)
    stages: list[Stage] = [(partial(_solve_whole, weights=weights), EXACT_WORK)]
    if search.graph.problem.side:
        first = [(_meet_sides, 0.0)] if hint == "none" else _side_stages(search, hint, 0.5)
        return [
            *((stage, EXACT_HINT_SHARE * work / max(1, budget)) for stage, work in first),
            *stages,
        ]
    if hint == "none":
        return stages
    if hint == "anneal":
        stage, work = partial(_anneal, time_share=0.5), EXACT_ANNEALING_WORK * cells
    else:
        stage = partial(_solve_windows, time_share=0.5)
        work = EXACT_HINT_SHARE * _solver_work(search)
    return [(stage, work / max(1, budget)), *stages]  # a larger budget is for the proof alone


def _side_stages(search: Search, hint: str, time_share: float) -> list[Stage]:
    """The annealer knows nothing of side constraints, so the solver has more to do after it."""
    obey, work = partial(_obey_sides, time_share=time_share), _solver_work(search)
    if hint != "anneal":
        return [(obey, SIDES_SHARE * work)]
    start = partial(_anneal, time_share=time_share / 3), _annealing_work(len(search.cells))
    return [start, (obey, ANNEALED_SIDES_SHARE * work)]


def _as_level(weights: Weights, level: Difficulty, graph: StateGraph) -> Difficulty:
    """The hint of a whole model aims at the same weights, and breaks ties by effort and pincer."""
    unit = 3 / max(weights.coverage, weights.traps / 2, weights.lures)
    trap = (unit * weights.traps + 0.3) / cells_per_step(graph)
    return replace(
        level, reached=unit * weights.coverage, trap=trap, spread=0, opening=0,
        effort=unit * weights.lures + 0.1, pincer=0.1, meeting=0, floor=0, effort_share=None,
    )  # fmt: skip


def _solver_work(search: Search) -> float:
    """Tiny grids have few good colourings to try. On large ones, the wait sets the limit."""
    cells = len(search.cells)
    work = min(0.0007 * cells**2, 0.02 * cells, 1.4 + 0.006 * cells)
    # Only with two or four places in the sequence does a cell have two states at most.
    return work if len(search.graph.rule.sequence) in (2, 4) else 1.8 * work


def _annealing_work(cells: int) -> float:
    """Small grids get more for each cell: nobody minds the wait."""
    return min(0.0009 * cells + 0.0525 * math.sqrt(cells), 0.00525 * cells)


# Numba and OR-Tools are slow to load, so each stage is imported when its turn comes.


def _anneal(search: Search, work: float, time_share: float = 0.7) -> None:
    from cpmaze.generation.anneal.stages import anneal_maze

    anneal_maze(search, work, time_share)


def _solve_windows(
    search: Search, work: float, every_cell: bool = True, time_share: float = 1
) -> None:
    from cpmaze.generation.search.windows import solve_windows

    solve_windows(search, work, every_cell, time_share)


def _obey_sides(search: Search, work: float, time_share: float) -> None:
    job = search.job
    if job.options.time_limit:  # a plain maze first, in case the windows have no time to settle
        from cpmaze.generation.search.whole import meeting_sides

        with suppress(TimeUp, GaveUp):
            job.log.best = meeting_sides(job.open_graph, search.coloring, job.clock.part(0.5))
    _solve_windows(search, work, time_share=time_share)
    _meet_sides(search, work)


def _meet_sides(search: Search, _: float) -> None:
    from cpmaze.generation.search.whole import meeting_sides

    job = search.job
    job.log.best = search.coloring = meeting_sides(job.open_graph, search.coloring, job.clock)


def _solve_whole(search: Search, work: float, weights: Weights) -> None:
    from cpmaze.generation.search.whole import solve_whole

    solve_whole(search, work, weights)

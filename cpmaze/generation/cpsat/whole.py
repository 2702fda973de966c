"""One model over the whole grid, with a bound on the best that any colouring can reach."""

from __future__ import annotations

import math
from dataclasses import replace
from functools import partial

from cpmaze.generation.cpsat.cuts import cut_loop
from cpmaze.generation.cpsat.model import WindowModel
from cpmaze.generation.cpsat.objectives import whole_model
from cpmaze.generation.cpsat.solvers import Answer, Solvers
from cpmaze.generation.difficulty import DIFFICULTIES
from cpmaze.generation.methods import Job
from cpmaze.generation.search.annealing import MOVE_WORK, anneal
from cpmaze.generation.search.draft import Draft, cells_per_step
from cpmaze.generation.search.progress import Search, Stage
from cpmaze.generation.weights import Weights

EXACT_WORK = 15.0
HINT_MOVES = 1500  # for each cell
TIME_SHARE = 0.85  # of what a time limit leaves: a solve must end in time to hand over its maze


def solve_exactly(job: Job) -> None:
    """The option `exact`. The annealer aims at the same weights, and breaks ties by the level's."""
    settings, level = job.settings, DIFFICULTIES[job.settings.difficulty]
    weights = settings.weights or level.exact
    unit = 3 / max(weights.coverage, weights.traps / 2, weights.lures)
    trap = (unit * weights.traps + 0.3) / cells_per_step(job.graph)
    level = replace(
        level, reached=unit * weights.coverage, trap=trap, spread=0, opening=0,
        effort=unit * weights.lures + 0.1, pincer=0.1, meeting=0, floor=0, effort_share=None,
    )  # fmt: skip
    search = Search(job, level, start_blank=settings.hint == "none")
    stages: list[Stage] = [(partial(solve_whole, weights=weights), EXACT_WORK * settings.budget)]
    if settings.hint == "anneal":
        work = HINT_MOVES * MOVE_WORK * len(search.cells) * min(1, settings.budget)
        stages.insert(0, (anneal, work))
    job.log.facts["weights"] = str(weights)
    if not search.cells:
        job.log.facts.update(objective=0, bound=0, gap=0)
    search.run(stages)


def model_of(draft: Draft, weights: Weights) -> WindowModel:
    """The route's cells with echoes join the window, so that nothing lies outside it."""
    graph = draft.graph
    echoes = [cell for cell in graph.route if draft.tables.possible[cell].any()]
    return whole_model(draft.snapshot(graph.free + echoes), weights)


def solve_whole(search: Search, work: float, weights: Weights) -> None:
    """Every round solves a relaxation, so each bound holds for the complete model."""
    draft, clock, log = search.draft, search.job.clock, search.job.log
    model, seed = model_of(draft, weights), search.rng.randrange(2**31)
    objective, bound = model.logic.objective, model.logic.ceiling
    deadline = clock.elapsed + TIME_SHARE * clock.remaining

    def solve(left: float) -> Answer:
        seconds = max(0.0, deadline - clock.elapsed)
        return solvers.run(
            partial(solvers.solve, model.logic, left, seed, cores=True, seconds=seconds)
        )

    _report(search, objective, bound)
    with Solvers(1, clock) as solvers:
        for i, outcome in enumerate(cut_loop(model, search.job.settings.blocking, work, solve)):
            bound = min(bound, math.inf if outcome.answer.bound is None else outcome.answer.bound)
            if outcome.colors is not None and outcome.answer.objective > objective:
                draft.reset([outcome.colors.get(*item) for item in enumerate(draft.coloring)])
                # A solution that is not optimal may fail to claim all that its colours give.
                objective = model_of(draft, weights).logic.objective
                search.keep(always=True)
            _report(search, objective, bound)
            facts = {"rivals": outcome.rivals, "cuts": outcome.cuts}
            search.record("solve", outcome.work, not i, objective=objective, bound=bound, **facts)
            if log.optimal:
                return
    log.hurried |= clock.elapsed >= deadline


def _report(search: Search, objective: float, bound: float) -> None:
    gap = round((bound - objective) / max(1, abs(bound)), 4)
    whole = [int(value) if value == int(value) else value for value in (objective, bound)]
    search.job.log.facts.update(objective=whole[0], bound=whole[1], gap=gap)
    search.job.log.optimal = objective >= bound

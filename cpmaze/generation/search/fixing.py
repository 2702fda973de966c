"""Recolour the fewest cells of a given grid: one whole model, and then windows to break ties."""

from __future__ import annotations

import math
from dataclasses import replace

from cpmaze.analysis.measures import measure_route
from cpmaze.generation.aims import make_aims
from cpmaze.generation.cpsat.cuts import cut_loop
from cpmaze.generation.cpsat.model import MazeModel
from cpmaze.generation.cpsat.objective import all_changes
from cpmaze.generation.cpsat.sides import require_sides
from cpmaze.generation.cpsat.solvers import COUNTING, SMALL_CORES, Solvers
from cpmaze.generation.graph import Coloring, differences, recolored
from cpmaze.generation.job import Job
from cpmaze.generation.options.difficulty import DIFFICULTIES
from cpmaze.generation.search.driver import Search
from cpmaze.generation.search.greedy import without_bypasses
from cpmaze.generation.search.shrinking import whole_window
from cpmaze.generation.search.whole import meeting_sides
from cpmaze.generation.search.windows import solve_windows

PROOF_WORK, PROOF_SHARE = 30.0, 0.7  # the latter of a time limit
TIE_WORK = 0.02  # times the root of the number of changes
IMPROVING_WORK = 0.02  # for each change of a repair that is not proven least


def fix_by_solver(job: Job, given: Coloring, blank: Coloring) -> None:
    """`job.log.best` is a rough repair already."""
    graph, budget = job.graph, job.options.budget
    level = DIFFICULTIES[job.options.difficulty]
    search = Search(job, replace(level, effort_share=None), first=job.log.best)
    search.run([(lambda search, work: _fewest(search, work, given, blank), PROOF_WORK * budget)])
    if level.effort_share is not None:  # a level between the ends keeps the effort that it has
        effort = measure_route(graph.puzzle(search.coloring), graph.problem.route.cells).effort
        search.aims = make_aims(graph, level, effort * len(graph.free))
    changed = [cell for cell in differences(search.coloring, given) if cell not in graph.index]
    work = TIE_WORK * math.sqrt(len(changed)) if job.log.optimal else IMPROVING_WORK * len(changed)
    search.cells = graph.free if graph.violation(search.coloring) else changed
    if search.cells:
        solve_windows(search, max(TIE_WORK, work) * budget, every_cell=False, time_share=0.9)
    job.log.best = meeting_sides(graph, search.coloring, job.clock)


def _fewest(search: Search, work: float, given: Coloring, blank: Coloring) -> None:
    """Every round solves a relaxation, so each bound holds for every unique colouring."""
    job, graph, log = search.job, search.graph, search.job.log

    def costs(coloring: Coloring) -> tuple[int, int]:
        return graph.violation(coloring), len(differences(coloring, given))

    if job.bound is not None and costs(search.coloring) == (0, job.bound):
        log.optimal = True
        return
    model = MazeModel(whole_window(graph, None, search.coloring))
    require_sides(model)
    model.cp.minimize(all_changes(model, given))
    if job.options.blocking == "lazy":  # these are known to bind, and on a dense grid they are many
        model.blocking.post_at(set(graph.bypass_cells(graph.conformed(given))))
    bound = log.facts["bound"]
    with Solvers(1, job.clock) as solvers:
        style = COUNTING if graph.problem.side.is_counting else SMALL_CORES
        solve = solvers.one_by_one(model.cp, job.rng.randrange(2**31), PROOF_SHARE, style)
        for i, outcome in enumerate(cut_loop(model, job.options.blocking, work, solve)):
            answer = outcome.answer
            if answer.infeasible:
                meeting_sides(graph, search.coloring, job.clock)  # it raises the proof
            if math.isfinite(found := answer.solver.best_objective_bound):
                bound = max(bound, round(found))
            if answer.solved:
                coloring = recolored(search.coloring, model.colors.read(answer.solver))
                coloring = without_bypasses(graph, coloring, blank)
                log.best = search.coloring = min(search.coloring, coloring, key=costs)
            violation, objective = costs(search.coloring)
            claim = bound if job.bound is None else job.bound  # ours is for these fences alone
            log.facts["bound"], log.optimal = claim, (violation, objective) == (0, claim)
            facts = {} if violation else {"objective": objective, "bound": claim}
            search.record(
                "solve", answer.work, not i, rivals=outcome.rivals, cuts=outcome.cuts, **facts
            )
            if (violation, objective) == (0, bound):
                return
    log.hurried |= solvers.hurried

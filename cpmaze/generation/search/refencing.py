"""In a fix, choose the places of the new fences together with the colours."""

from __future__ import annotations

import math
from contextlib import suppress
from dataclasses import replace

from cpmaze.generation.clock import TimeUp
from cpmaze.generation.cpsat.fences import Fences, window_of_moves
from cpmaze.generation.cpsat.model import MazeModel
from cpmaze.generation.cpsat.objective import changed_cells
from cpmaze.generation.cpsat.sides import require_sides
from cpmaze.generation.cpsat.solvers import COUNTING, SMALL_CORES, Solvers
from cpmaze.generation.feasibility.decision import is_possible, with_fences
from cpmaze.generation.feasibility.fencing import with_spares
from cpmaze.generation.graph import Coloring, StateGraph, differences, recolored
from cpmaze.generation.job import Job

WORK, TIME_SHARE = 15.0, 0.4


def refenced_by_solver(job: Job, given: Coloring, bare: StateGraph, most: int) -> Job:
    """`bare` has only the fences that were given, and may get `most` more.

    This is the cut loop again. Every round solves a relaxation, so its bound holds wherever the
    fences stand.
    """
    base, forced = with_fences(bare, bare.shortcuts()), bare.conformed(given)
    model = MazeModel(window_of_moves(base, {c: base.domain(c) for c in base.free}, forced))
    require_sides(model)
    on_route = sum(forced[cell] != given[cell] for cell in base.route)
    model.cp.minimize(on_route + changed_cells(model, given))
    fences, spare = Fences(model), most - len(bare.shortcuts())
    graph, coloring, bound = base, forced, len(differences(forced, given))
    cells, work = set(base.bypass_cells(forced)), WORK * job.options.budget
    is_solved = False
    with suppress(TimeUp), Solvers(1, job.clock) as solvers:
        style = COUNTING if base.problem.side.counts else SMALL_CORES
        solve = solvers.one_by_one(model.cp, job.rng.randrange(2**31), TIME_SHARE, style)
        while work > 0 and not is_solved:
            cuts = fences.post(lambda link: link[0][0] in cells or link[1][0] in cells)
            model.cp.add(sum(fences.of.values()) <= spare)
            answer = solve(work)
            work -= answer.work
            if math.isfinite(found := answer.solver.best_objective_bound) and not answer.infeasible:
                bound = max(bound, round(found))
            job.log.add_round("solve", 1, progress=0, cuts=cuts, work=answer.work)
            if not answer.solved:
                break
            coloring = recolored(forced, model.colors.read(answer.solver))
            placed = fences.read(answer.solver)
            stopping = [(a, b) for a, b in placed if base.rule.joins(coloring[a], coloring[b])]
            graph = with_fences(base, stopping)
            cells.clear()
            cells.update(graph.bypass_cells(coloring))
            is_solved = not cells
    job.log.hurried |= solvers.hurried
    if not is_solved and (graph.problem.side or not is_possible(graph.problem, job.clock)):
        return replace(job, bound=bound)
    used = len(graph.problem.grid.fences - bare.problem.grid.fences)
    graph = with_spares(graph, coloring, most - used, job.rng)
    log = replace(job.log, best=coloring if is_solved else None)
    return replace(job, graph=graph, open_graph=graph, log=log, bound=bound)

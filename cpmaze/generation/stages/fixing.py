"""Recolour the fewest cells of a given grid: one whole model, and then windows to break ties."""

from __future__ import annotations

from dataclasses import replace

from cpmaze.analysis.measures import measure_route
from cpmaze.generation.cpsat.cuts import cut_loop
from cpmaze.generation.cpsat.model import MazeModel
from cpmaze.generation.cpsat.objective import all_changes
from cpmaze.generation.cpsat.shrinking import whole_window
from cpmaze.generation.cpsat.sides import require_sides
from cpmaze.generation.cpsat.solvers import COUNTING, SMALL_CORES
from cpmaze.generation.feasibility.sides import meeting_sides
from cpmaze.generation.graph import Coloring, StateGraph, differences, recolored
from cpmaze.generation.job import Job
from cpmaze.generation.loop import Allowance, Step, Steps
from cpmaze.generation.stages.first_maze import without_bypasses
from cpmaze.generation.stages.whole import whole_solver
from cpmaze.generation.stages.windows import polish


def fewest_changes(job: Job, start: Coloring, allowance: Allowance) -> Steps:
    """Every round solves a relaxation, so each bound holds for every unique colouring."""
    graph, given, best, bound = job.graph, job.given or (), start, job.least

    def costs(coloring: Coloring) -> tuple[int, int]:
        return graph.violation(coloring), len(differences(coloring, given))

    if job.needed and costs(best) == (0, bound):
        yield Step(objective=bound)
        return
    model = MazeModel(whole_window(graph, None, start))
    require_sides(model)
    model.cp.minimize(all_changes(model, given))
    if job.options.blocking == "lazy":  # these are known to bind, and on a dense grid they are many
        model.blocking.post_at(set(graph.bypass_cells(graph.conformed(given))))
    solve = whole_solver(model, job, allowance.clock, fixing_style(graph))
    for found in cut_loop(model, job.options.blocking, allowance.work, solve):
        if found.answer.infeasible:
            meeting_sides(graph, best, job.clock)  # it raises the proof
        bound = max(bound, found.answer.least)
        if found.answer.solved:
            coloring = recolored(best, model.colors.read(found.answer.solver))
            best = min(best, without_bypasses(graph, coloring, job.blank), key=costs)
        violation, changes = costs(best)
        claim = job.least if job.needed else bound  # this model's holds for these fences alone
        yield Step(best, round=found.round, objective=None if violation else changes, bound=claim)
        if (violation, changes) == (0, bound):
            return


def break_ties(job: Job, start: Coloring, allowance: Allowance) -> Steps:
    """Windows around the changed cells. A level between the ends keeps the effort that it has."""
    graph = job.graph
    if job.level.effort_share:
        effort = measure_route(graph.puzzle(start), graph.problem.route.cells).effort
        job = replace(job, target=effort * len(graph.free))
    changed = [cell for cell in differences(job.given or (), start) if cell not in graph.index]
    if cells := graph.free if graph.violation(start) else changed:
        yield from polish(replace(job, focus=cells), start, allowance)


def fixing_style(graph: StateGraph) -> str:
    return COUNTING if graph.problem.side.is_counting else SMALL_CORES

"""One model over the whole grid, with a bound on the best that any colouring can reach."""

from __future__ import annotations

from collections.abc import Callable

from cpmaze.analysis.measures import View, measure_route
from cpmaze.errors import InternalError
from cpmaze.generation.aims import FAULT_COST
from cpmaze.generation.clock import Clock
from cpmaze.generation.cpsat.cuts import cut_loop
from cpmaze.generation.cpsat.model import MazeModel
from cpmaze.generation.cpsat.objective import aim_whole
from cpmaze.generation.cpsat.shrinking import whole_window
from cpmaze.generation.cpsat.sides import require_sides
from cpmaze.generation.cpsat.solvers import CORES, Answer, solve_alone
from cpmaze.generation.graph import WAYS, Coloring, recolored
from cpmaze.generation.job import Job
from cpmaze.generation.loop import Allowance, Step, Steps
from cpmaze.generation.options.weights import Weights
from cpmaze.generation.scoring.tally import count_steps

DIGITS = 6


def solve_whole(job: Job, start: Coloring, allowance: Allowance) -> Steps:
    """Every round solves a relaxation, so each bound holds for the complete model."""
    assert job.weights
    graph, (model, bound) = job.open_graph, whole_model(job, job.weights, start)
    model.hint_colors(start)
    objective = _objective(job, job.weights, start)
    solve = whole_solver(model, job, allowance.clock)
    yield Step(objective=objective, bound=bound)
    for found in cut_loop(model, job.options.blocking, allowance.work, solve):
        if found.answer.solved:
            bound = min(bound, round(found.answer.solver.best_objective_bound, DIGITS))
        coloring = recolored(start, found.colors or {})
        if found.colors and (value := _objective(job, job.weights, coloring)) > objective:
            measures = measure_route(graph.puzzle(coloring), graph.problem.route.cells)
            yield Step(coloring, measures, objective=(objective := value))
        if objective > bound:
            raise InternalError(f"a maze has the objective {objective}, past the bound {bound}")
        yield Step(round=found.round, objective=objective, bound=bound)
        if objective == bound:
            return


def whole_model(job: Job, weights: Weights, coloring: Coloring) -> tuple[MazeModel, float]:
    """The model with its side constraints and its objective, and a plain bound."""
    model = MazeModel(whole_window(job.open_graph, job.aims, coloring, bool(weights.lures)))
    require_sides(model)
    return model, round(aim_whole(model, job.aims, weights), DIGITS)


def whole_solver(
    model: MazeModel, job: Job, part: Clock, style: str = CORES
) -> Callable[[float], Answer]:
    """For the cut loop. Solves end within this part of a time limit, to hand over their maze."""
    seed = job.rng.randrange(2**31)
    return lambda work: solve_alone(model.cp, job.clock, work, seed, style, part.remaining)


def _objective(job: Job, weights: Weights, coloring: Coloring) -> float:
    """Counted on the maze itself: a solution that is not optimal may not claim all that it has."""
    graph = job.open_graph
    views = [View(graph.puzzle(coloring), graph.problem.route.cells, way) for way in WAYS]
    traps, faults = count_steps(graph, job.aims, coloring)
    value = weights.coverage * min(len(view.reached()) for view in views) + weights.traps * traps
    value += weights.lures * min(len(view.lured()) for view in views)
    return round(value - FAULT_COST * sum(weights) * faults, DIGITS)

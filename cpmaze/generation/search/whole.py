"""One model over the whole grid, with a bound on the best that any colouring can reach."""

from __future__ import annotations

from cpmaze.analysis.measures import View, measure_route
from cpmaze.errors import InternalError
from cpmaze.generation.aims import FAULT_COST, Aims
from cpmaze.generation.clock import Clock
from cpmaze.generation.cpsat.cuts import cut_loop
from cpmaze.generation.cpsat.model import MazeModel
from cpmaze.generation.cpsat.objective import aim_whole
from cpmaze.generation.cpsat.sides import require_sides
from cpmaze.generation.cpsat.solvers import Solvers
from cpmaze.generation.feasibility.sides import colors_meeting_sides
from cpmaze.generation.graph import WAYS, Coloring, StateGraph, recolored
from cpmaze.generation.options.weights import Weights
from cpmaze.generation.result import Log
from cpmaze.generation.search.area import whole_area
from cpmaze.generation.search.driver import Search
from cpmaze.generation.search.shrinking import make_window, whole_window
from cpmaze.generation.search.tally import count_steps

TIME_SHARE = 0.85  # of what a time limit leaves
DIGITS = 6


def whole_model(
    graph: StateGraph, aims: Aims, weights: Weights, coloring: Coloring
) -> tuple[MazeModel, float]:
    """The model with its side constraints and its objective, and a plain bound."""
    model = MazeModel(whole_window(graph, aims, coloring, bool(weights.lures)))
    require_sides(model)
    return model, round(aim_whole(model, aims, weights), DIGITS)


def meeting_sides(graph: StateGraph, coloring: Coloring, clock: Clock) -> Coloring:
    """This unique colouring if it meets the side constraints, or else another that does."""
    if not graph.violation(coloring):
        return coloring
    # Not the graph's domains: those heed the longest run already, and would hide it from blame.
    choices = {cell: graph.pins.get(cell) or range(len(graph.places)) for cell in graph.free}
    window = make_window(whole_area(graph), None, coloring, choices)
    return recolored(coloring, colors_meeting_sides(window, clock))


def solve_whole(search: Search, work: float, weights: Weights) -> None:
    """Every round solves a relaxation, so each bound holds for the complete model."""
    graph, clock, log = search.job.open_graph, search.job.clock, search.job.log
    model, bound = whole_model(graph, search.aims, weights, search.coloring)
    model.hint_colors(search.coloring)
    objective = objective_of(graph, search.aims, weights, search.coloring)
    _report(log, objective, bound)
    with Solvers(1, clock) as solvers:
        solve = solvers.one_by_one(model.cp, search.rng.randrange(2**31), TIME_SHARE)
        for i, outcome in enumerate(cut_loop(model, search.job.options.blocking, work, solve)):
            if outcome.answer.solved:
                bound = min(bound, round(outcome.answer.solver.best_objective_bound, DIGITS))
            if outcome.colors is not None:
                coloring = recolored(search.coloring, outcome.colors)
                if (found := objective_of(graph, search.aims, weights, coloring)) > objective:
                    measures = measure_route(graph.puzzle(coloring), graph.problem.route.cells)
                    search.keep(coloring, measures)
                    objective = found
            _report(log, objective, bound)
            facts = {"objective": objective, "bound": bound}
            facts |= {"rivals": outcome.rivals, "cuts": outcome.cuts}
            search.record("solve", outcome.answer.work, not i, **facts)
            if log.optimal:
                return
    log.hurried |= solvers.hurried


def objective_of(graph: StateGraph, aims: Aims, weights: Weights, coloring: Coloring) -> float:
    """Counted on the maze itself: a solution that is not optimal may not claim all that it has."""
    views = [View(graph.puzzle(coloring), graph.problem.route.cells, way) for way in WAYS]
    traps, faults = count_steps(graph, aims, coloring)
    value = weights.coverage * min(len(view.reached()) for view in views) + weights.traps * traps
    value += weights.lures * min(len(view.lured()) for view in views)
    return round(value - FAULT_COST * sum(weights) * faults, DIGITS)


def _report(log: Log, objective: float, bound: float) -> None:
    if objective > bound:
        raise InternalError(f"a maze has the objective {objective}, past the bound {bound}")
    log.set_bound(objective, bound)

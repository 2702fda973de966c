"""What CP-SAT maximises: a level's aims in a window, or chosen weights on the whole grid."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import Any

from ortools.sat.python.cp_model import CpModel, LinearExpr

from cpmaze.generation.aims import FAULT_COST, Aims
from cpmaze.generation.cpsat.decoys import reached_cells
from cpmaze.generation.cpsat.literals import Condition, negated
from cpmaze.generation.cpsat.model import MazeModel
from cpmaze.generation.cpsat.traps import WrongTurns
from cpmaze.generation.graph import VIEW_NAMES, Coloring
from cpmaze.generation.options.weights import PRECISION, Weights

Term = tuple[Condition, float]

WINDOW_PRECISION = 4  # CP-SAT wants whole weights, so these are rounded to quarters
TRAP_WEIGHT = 0.55  # of the level's: with more, the solver seldom trades a trap for anything
NUDGE, NUDGED_SHARE = 2.0, 0.4
PUSH, PUSH_CHANCE = 60.0, 0.5


def window_value(model: MazeModel, aims: Aims, with_traps: bool) -> LinearExpr:
    """Coverage and traps. Effort and pincer cost more time in a model than they win, so the search
    chooses by them among the solver's answers."""
    terms: list[Term] = []
    for view, name in enumerate(VIEW_NAMES):
        if aims.reached:
            cells = reached_cells(model, model.window.reach[view], f"reached_{name}")
            terms += [(literal, count * aims.reached) for literal, count in cells]
        if with_traps:
            turns = WrongTurns(model, aims, view)
            terms += [(literal, TRAP_WEIGHT * aims.trap) for literal in turns.traps().values()]
            terms += [(negated(literal), -FAULT_COST) for literal in turns.within_limit()]
    return _weighted_sum(terms, WINDOW_PRECISION)


def chance(model: MazeModel, rng: Random) -> LinearExpr:
    """Nudges make each solve find another good colouring. A push gives one cell a new colour, and
    has the solver fit the others to it."""
    window, terms, changes = model.window, list[Term](), []
    for cell, literals in model.colors.of.items():
        for color, literal in literals.items():
            if rng.random() < NUDGED_SHARE:
                terms.append((literal, NUDGE))
            if color != window.coloring[cell] and window.graph.decoy_states(cell, color):
                changes.append(literal)
    if changes and rng.random() < PUSH_CHANCE:
        terms.append((rng.choice(changes), PUSH))
    return _weighted_sum(terms, WINDOW_PRECISION)


def changed_cells(model: MazeModel, given: Coloring) -> LinearExpr:
    """The number of the window's cells that lose their given colour."""
    return LinearExpr.sum(
        [negated(model.colors.has(cell, given[cell])) for cell in model.colors.of]
    )


def all_changes(model: MazeModel, given: Coloring) -> LinearExpr:
    """Those of a whole model's cells, and those that the route forces."""
    window = model.window
    on_route = sum(window.coloring[cell] != given[cell] for cell in window.graph.route)
    return on_route + changed_cells(model, given)


def aim_whole(model: MazeModel, aims: Aims, weights: Weights) -> float:
    """Each count is that of the worse view, as in the measures. Gives a plain bound."""
    window, turns = model.window, [WrongTurns(model, aims, view) for view in range(2)]
    terms, bound = list[Term](), 0.0
    for name, weight in weights._asdict().items():
        if not weight:
            continue
        if name == "traps":
            counted = [list(own.traps().values()) for own in turns]
        else:
            word, pair = ("lured", window.lures) if name == "lures" else ("reached", window.reach)
            counted = [
                [literal for literal, _ in reached_cells(model, approach, f"{word}_{view}")]
                for approach, view in zip(pair, VIEW_NAMES, strict=True)
            ]
        terms += _lesser(model, name, counted[0], counted[1], weight)
        bound += weight * min(sum(literal is not False for literal in own) for own in counted)
    # Not a constraint, since three colours can leave a pocket no choice.
    for own in turns:
        terms += [(negated(literal), -FAULT_COST * sum(weights)) for literal in own.within_limit()]
    model.cp.maximize(_weighted_sum(terms, 2 * PRECISION))
    model.cp.proto.objective.scaling_factor /= 2 * PRECISION
    return bound


def maximizes(cp: CpModel) -> bool:
    if cp.proto.has_floating_point_objective():
        return bool(cp.proto.floating_point_objective.maximize)
    return cp.proto.has_objective() and cp.proto.objective.scaling_factor < 0


def objective_terms(cp: CpModel) -> tuple[list[tuple[int, float]], float]:
    """The indices and weights of the objective's variables as they were given, and its constant."""
    is_float = cp.proto.has_floating_point_objective()
    goal: Any = cp.proto.floating_point_objective if is_float else cp.proto.objective
    scale = 1 if is_float else goal.scaling_factor or 1
    return [
        (i, scale * w) for i, w in zip(goal.vars, goal.coeffs, strict=True)
    ], scale * goal.offset


def _lesser(
    model: MazeModel,
    name: str,
    first: Sequence[Condition],
    second: Sequence[Condition],
    weight: float,
) -> list[Term]:
    """The lesser of two counts is half of their sum less their difference. In this form, cores
    of missed cells bound the objective directly."""
    difference = model.cp.new_int_var(0, max(len(first), len(second)), f"{name}_difference")
    lead = LinearExpr.sum(first) - LinearExpr.sum(second)
    model.cp.add(difference >= lead)
    model.cp.add(difference >= -lead)
    return [(literal, weight / 2) for literal in (*first, *second)] + [(difference, -weight / 2)]


def _weighted_sum(terms: Sequence[Term], precision: int) -> LinearExpr:
    weights = [round(weight * precision) for _, weight in terms]
    return LinearExpr.weighted_sum([literal for literal, _ in terms], weights)

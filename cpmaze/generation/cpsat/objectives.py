"""What CP-SAT maximises: the search's score in a window, or chosen weights on a whole grid."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from cpmaze.generation.anneal.compiler import Array
from cpmaze.generation.anneal.score import FAULT_COST, SHORTFALL_COST, WORSE_SHARE
from cpmaze.generation.anneal.tables import REACHED, TRAP, TRAPS
from cpmaze.generation.cpsat.decoys import WAYS, reached_cells
from cpmaze.generation.cpsat.logic import FALSE, Literal, Logic, as_terms
from cpmaze.generation.cpsat.model import WindowModel
from cpmaze.generation.cpsat.traps import Steps
from cpmaze.generation.search.draft import Snapshot
from cpmaze.generation.weights import PRECISION, Weights

WINDOW_SCALE = 20
# Slopes do not add up: two cells of one corridor both claim all that lies behind it. Each window
# guesses how far to trust them, and the draft keeps the guesses that pay.
TRUST = (0.3, 0.6)


def window_model(snapshot: Snapshot, seed: int) -> WindowModel:
    """Coverage and traps are modelled exactly; effort and pincer by their slopes."""
    model, rng, aims = WindowModel(snapshot, WINDOW_SCALE), Random(seed), snapshot.aims
    logic, tally = model.logic, snapshot.totals.tally
    for view in range(2):
        if aims.reached:
            for literal, cells in reached_cells(model, view):
                logic.reward(literal, cells * aims.reached * _leaning(tally[:, REACHED], view))
        steps = Steps(model, view)
        traps = steps.traps()
        urgency = SHORTFALL_COST if tally[view, TRAPS] < aims.quota else 0
        for literal in traps.values():
            logic.reward(literal, aims.trap * _leaning(tally[:, TRAPS], view) + urgency)
        _reward_spread(model, view, traps)
        for literal in steps.within_limit():
            logic.reward(~literal, -FAULT_COST)
    literals = [literal for options in model.colors.of.values() for literal in options.values()]
    trust = rng.choice(TRUST)
    for literal, slope in zip(literals, snapshot.slopes().tolist(), strict=True):
        # The random part chooses among equal optima, so that seeds differ and the search drifts.
        logic.reward(literal, trust * slope + (rng.random() < 0.3) / WINDOW_SCALE)
    return model


def whole_model(snapshot: Snapshot, weights: Weights) -> WindowModel:
    """Each count is that of the worse direction, as in the measures."""
    model = WindowModel(snapshot, 2 * PRECISION)
    logic, steps = model.logic, [Steps(model, view) for view in range(2)]
    for name, weight in weights._asdict().items():
        if not weight:
            continue
        if name == "traps":
            counted = [list(own.traps().values()) for own in steps]
        else:
            groups = [reached_cells(model, view, lured=name == "lures") for view in range(2)]
            counted = [[literal for literal, _ in own] for own in groups]
        _reward_lesser(logic, name, counted[0], counted[1], weight)
    # Not a constraint, since three colours can leave a pocket no choice.
    for own in steps:
        for literal in own.within_limit():
            logic.reward(~literal, -FAULT_COST * sum(weights))
    return model


def _reward_lesser(
    logic: Logic, name: str, first: Sequence[Literal], second: Sequence[Literal], weight: float
) -> None:
    """The lesser of two counts is half of their sum less their difference. In this form, cores
    of missed cells bound the objective directly."""
    lead = sum(map(logic.holds, first)) - sum(map(logic.holds, second))
    difference = logic.new(f"{name}_difference", abs(lead), 0, max(len(first), len(second)))
    for sign in (1, -1):
        terms = as_terms(first, sign)
        terms.update(as_terms(second, -sign))
        logic.linear({**terms, difference: 1}, 0)
    for literal in (*first, *second):
        logic.reward(literal, weight / 2)
    logic.reward(difference, -weight / 2)


def _reward_spread(model: WindowModel, view: int, traps: dict[int, Literal]) -> None:
    """Reward each run of steps that holds a trap."""
    aims, flags = model.snapshot.aims, model.snapshot.totals.flags[view].tobytes()
    weights: defaultdict[tuple[int, ...], float] = defaultdict(float)
    for start in sorted({step - back for step in traps for back in range(aims.stretch)}):
        run = range(max(0, start), min(len(flags), start + aims.stretch))
        if not any(flags[step] & TRAP for step in run if step not in traps):
            steps = tuple(step for step in run if traps.get(step, FALSE) != FALSE)
            weights[steps] += aims.spread + aims.opening * (start <= 0)
    for steps, weight in weights.items():
        name = f"some_trap_{WAYS[view]}_{'_'.join(map(str, steps))}"
        model.logic.reward(model.logic.any_of(name, (traps[step] for step in steps)), weight / 2)


def _leaning(counts: Array, view: int) -> float:
    """A direction's share in the slope of the score."""
    lead = max(-1.0, min(1.0, float(counts[view] - counts[1 - view]) / 2))
    return (1 - WORSE_SHARE * lead) / 2

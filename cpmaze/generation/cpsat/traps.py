"""The reward for traps, and the limits on dead ends that make a maze easier.

The colour of a cell that lies n moves behind a wrong turn is known beforehand, so these
conditions need only colour literals, and no arcs.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import combinations

from cpmaze.generation.cpsat.colors import Colors
from cpmaze.generation.cpsat.logic import Maybe, negated
from cpmaze.generation.difficulty import Difficulty
from cpmaze.generation.search.flow import View
from cpmaze.generation.search.score import FAULT


def trap_literals(colors: Colors, view: View, steps: Sequence[int], depth: int) -> dict[int, Maybe]:
    """For each step, a literal that implies a wrong turn of `depth` cells."""
    graph, logic = colors.graph, colors.logic

    def goes_on(cell: int, before: int, color: int, length: int) -> Maybe:
        following = (color + view.way) % graph.colors
        return logic.any_of(
            runs(near, _way_back(colors, cell), following, length)
            for near in graph.near_free[cell]
            if near != before
        )

    @cache
    def runs(cell: int, before: int, color: int, length: int) -> Maybe:
        here = colors.has(cell, color)
        if here is False or length == 1:
            return here
        return logic.all_of([here, goes_on(cell, before, color, length - 1)])

    return {
        step: goes_on(view.route[step], -1, graph.index[view.route[step]], depth) for step in steps
    }


def reward_spread(colors: Colors, traps: dict[int, Maybe], current: int, rules: Difficulty) -> None:
    """Reward each run of steps that holds a trap. `current` has a bit for each trap now."""
    weights: defaultdict[tuple[int, ...], float] = defaultdict(float)
    for start in sorted({step - back for step in traps for back in range(rules.stretch)}):
        run = range(max(0, start), start + rules.stretch)
        if not any(current >> step & 1 for step in run if step not in traps):
            steps = tuple(step for step in run if traps.get(step, False) is not False)
            weights[steps] += rules.spread + rules.opening * (start <= 0)
    for steps, weight in weights.items():
        colors.logic.reward(colors.logic.any_of(traps[step] for step in steps), weight / 2)


def limit_dead_ends(colors: Colors, view: View, steps: Sequence[int], rules: Difficulty) -> None:
    """Keep every wrong turn short and away from the route.

    This is a heavy reward and no constraint, since three colours can leave a pocket no choice.
    """
    graph, logic = colors.graph, colors.logic

    @cache
    def ends(cell: int, before: int, color: int, room: int) -> Maybe:
        """The cell is not entered with this colour, or all ways on from it end in time."""
        elsewhere = negated(colors.has(cell, color))
        if elsewhere is True or not room or cell in graph.index:
            return elsewhere
        following = (color + view.way) % graph.colors
        onward = [near for near in graph.near[cell] if near != before]
        parts = [ends(near, _way_back(colors, cell), following, room - 1) for near in onward]
        if not rules.forks:
            closed = [negated(colors.has(near, following)) for near in onward]
            parts += [logic.any_of(pair) for pair in combinations(closed, 2)]
        return logic.any_of([elsewhere, logic.all_of(parts)])

    for step in steps:
        cell = view.route[step]
        color = (graph.index[cell] + view.way) % graph.colors
        before = _way_back(colors, cell)
        turns = [ends(near, before, color, rules.dead_end_limit) for near in graph.near_free[cell]]
        logic.reward(logic.all_of(turns), FAULT)


def _way_back(colors: Colors, cell: int) -> int:
    """Only two colours let a walker step straight back, so only they need to remember the cell."""
    return cell if colors.graph.colors == 2 else -1

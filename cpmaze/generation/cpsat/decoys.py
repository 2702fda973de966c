"""Which cells a walker can reach, as a forest that grows from the wrong turns."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from functools import cache

from ortools.sat.python.cp_model import IntVar

from cpmaze.generation.cpsat.literals import Condition
from cpmaze.generation.cpsat.model import MazeModel
from cpmaze.generation.cpsat.window import Approach
from cpmaze.generation.graph import State


def reached_cells(model: MazeModel, approach: Approach, name: str) -> list[tuple[Condition, int]]:
    """A literal for each cell of the window, and for each group of cells beyond it, with the number
    of its cells."""
    reached, any_of = reached_states(model, approach, name), model.logic.any_of
    return [(literal, 1) for literal in by_cell(model, reached, name).values()] + [
        (any_of(f"{name}_beyond{i}", (reached.get(state, False) for state in states)), cells)
        for i, (states, cells) in enumerate(approach.beyond.items())
    ]


def by_cell(
    model: MazeModel, reached: Mapping[State, Condition], name: str
) -> dict[int, Condition]:
    graph, states = model.window.graph, defaultdict(list)
    for state, literal in reached.items():
        states[state[0]].append(literal)
    return {c: model.logic.any_of(f"{name}_{graph.name(c)}", own) for c, own in states.items()}


def reached_states(model: MazeModel, approach: Approach, name: str) -> dict[State, Condition]:
    """A reached state is alive, and is an entry or has a reached parent. Parents are less deep, so
    that a loop cannot feed itself."""
    cp, colors, graph = model.cp, model.colors, model.window.graph
    parents = defaultdict(list)
    for tail, head in approach.links:
        parents[head].append(tail)
    names = {state: f"{name}_{graph.name(state[0])}_place{state[1]}" for state in parents}
    reached = {state: colors.alive(state) for state in approach.entries}
    reached |= {state: cp.new_bool_var(names[state]) for state in parents}

    @cache
    def depth(slot: str) -> IntVar:
        return cp.new_int_var(0, len(reached), f"{name}_{slot}_depth")

    for state, tails in parents.items():
        chosen: list[Condition] = []
        for tail in tails:
            if tail in parents:
                is_parent = cp.new_bool_var(f"{names[state]}_from_{graph.name(tail[0])}_{tail[1]}")
                cp.add_implication(is_parent, reached[tail])
                deeper = depth(colors.slot[tail]) < depth(colors.slot[state])
                cp.add(deeper).only_enforce_if(is_parent)
                chosen.append(is_parent)
            else:  # an entry is on no loop
                chosen.append(reached[tail])
        cp.add_implication(reached[state], colors.alive(state))
        cp.add_bool_or(~reached[state], *chosen)
    for tail, head in approach.links if model.logic.exact else ():
        cp.add_bool_or(reached[head]).only_enforce_if(reached[tail], colors.alive(head))
    return reached

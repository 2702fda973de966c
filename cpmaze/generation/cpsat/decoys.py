"""Which cells a walker can reach, as a forest that grows from the wrong turns."""

from __future__ import annotations

from collections import defaultdict
from functools import cache

from ortools.sat.python.cp_model import IntVar

from cpmaze.generation.cpsat.literals import Condition, any_of
from cpmaze.generation.cpsat.model import MazeModel
from cpmaze.generation.cpsat.window import Approach
from cpmaze.generation.graph import State


def reached_cells(model: MazeModel, approach: Approach, name: str) -> list[tuple[Condition, int]]:
    """A literal for each cell of the window, and for each group of cells beyond it, with the number
    of its cells."""
    cp, graph, reached = model.cp, model.window.graph, reached_states(model, approach, name)
    by_cell = defaultdict(list)
    for state, literal in reached.items():
        by_cell[state[0]].append(literal)
    own = [(any_of(cp, f"{name}_{graph.name(c)}", states), 1) for c, states in by_cell.items()]
    return own + [
        (any_of(cp, f"{name}_beyond{i}", (reached.get(state, False) for state in states)), cells)
        for i, (states, cells) in enumerate(approach.beyond.items())
    ]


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
    return reached

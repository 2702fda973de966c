"""The colours that a window's cells may take. The fewer they are, the quicker is a solve."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Sequence
from random import Random

from cpmaze.generation.area import Area
from cpmaze.generation.graph import Coloring, State

MOST_COLORS = 5  # for one cell, inert ones aside; with more, a window gets a sample
EXTRA_COLORS = 2  # for one cell, under such constraints
SAMPLED = 3  # for each cell and view


def choices_for(
    area: Area, coloring: Coloring, cells: Sequence[int], rng: Random, watched: Container[int] = ()
) -> dict[int, list[int]]:
    """Each cell may keep its colour. The inert colours act alike, so one stands for all, unless
    a side constraint tells them apart, or one's own constraint at a `watched` cell."""
    graph = area.graph
    active = {c: [k for k in graph.domain(c) if graph.decoy_states(c, k)] for c in cells}
    inert = {c: [k for k in (coloring[c], *graph.domain(c)) if k not in active[c]] for c in cells}
    if any(len(colors) > MOST_COLORS for colors in active.values()):
        states = [
            s for c, colors in active.items() for k in colors for s in graph.decoy_states(c, k)
        ]
        kept = {(c, graph.rule.cycle[p]) for c, p in _sample(area, coloring, states, rng)}
        kept |= {(cell, coloring[cell]) for cell in cells}
        active = {c: [k for k in colors if (c, k) in kept] for c, colors in active.items()}
    choices = {cell: active[cell] + inert[cell][:1] for cell in cells}
    side = graph.problem.side
    lacking = side.lacking(coloring) if side else ()
    for cell, colors in choices.items():
        if side or cell in watched:
            others = [color for color in graph.domain(cell) if color not in colors]
            colors += sorted(others, key=lambda k: (k not in lacking, rng.random()))[:EXTRA_COLORS]
    return choices


def _sample(area: Area, coloring: Coloring, states: list[State], rng: Random) -> list[State]:
    """Grow random walks into the window from where each walker can get to now."""
    cells, found = {cell for cell, _ in states}, []
    fixed = area.alive(coloring, without=cells)
    for view, moves in enumerate(area.moves(fixed + states)):
        ahead = [state for state in area.earliest(view, moves, cells) if state[0] in cells]
        seen, taken = set(ahead), Counter[int]()
        while ahead:
            state = ahead.pop(rng.randrange(len(ahead)))
            if state[0] in cells:
                if taken[state[0]] == SAMPLED:
                    continue
                taken[state[0]] += 1
                found.append(state)
            ahead += [other for other in moves[state] if other not in seen]
            seen.update(moves[state])
    return found

"""A quick first colouring for the solver to start from. Each cell is coloured once, greedily."""

from __future__ import annotations

from collections.abc import Container, Sequence
from random import Random

from cpmaze.generation.clock import Clock
from cpmaze.generation.graph import Coloring, StateGraph
from cpmaze.generation.search.flow import View

UNSET = -9
# A cell's lack of a way in or out matters less by this factor for each neighbour still to come.
PATIENCE = 0.3


def first_coloring(
    views: Sequence[View], blank: Coloring, pockets: Container[int], rng: Random, clock: Clock
) -> Coloring:
    """Give as many cells as possible a way in and a way out, with no bypass."""
    graph = views[0].graph
    growth = _Growth(graph, blank)
    shore = graph.within(graph.route, 1)
    # Open ground first: it has no constraints, and the shore can then join it to the route.
    for cell in sorted(graph.free, key=shore.__contains__):
        clock.check()
        growth.color(cell, rng)
    coloring = growth.coloring
    # With an odd number of colours a cell may have had no safe choice. Every bypass leaves the
    # route by a cell that is not blank, so blanking those ends in a unique maze.
    while graph.colors % 2:
        forward, backward = (view.origins(coloring, graph.free) for view in views)
        bypass = [cell for cell in graph.free if forward[cell] + backward[cell] < graph.last]
        if not bypass:
            break
        for cell in bypass:
            if cell in shore or cell in pockets:
                coloring[cell] = blank[cell]
    return coloring


class _Growth:
    """Gives each coloured cell a label that never rises along a move, as blocking does."""

    def __init__(self, graph: StateGraph, blank: Coloring) -> None:
        self._graph = graph
        self._blank = blank
        self.coloring = [blank[c] if c in graph.index else UNSET for c in range(graph.size.area)]
        self._label = {**_middle_labels(graph), **graph.index}
        self._open_sides = [len(near) for near in graph.near_free]
        self._entered = set(graph.route)
        self._left = set(graph.route)

    def color(self, cell: int, rng: Random) -> None:
        graph, label = self._graph, self._label
        best: tuple[float, int, list[int], list[int], int] = (-1, self._blank[cell], [], [], 0)
        for color in graph.live_colors(cell):
            ins = [n for n in graph.near[cell] if self.coloring[n] == (color - 1) % graph.colors]
            outs = [n for n in graph.near[cell] if self.coloring[n] == (color + 1) % graph.colors]
            top = min([label[n] for n in ins], default=graph.last)
            bottom = max([label[n] for n in outs], default=0)
            if bottom <= top:
                use = self._usefulness(cell, ins, outs) + PATIENCE * rng.random()
                best = max(best, (use, color, ins, outs, max(bottom, min(top, label[cell]))))
        _, self.coloring[cell], ins, outs, label[cell] = best
        self._left.update(ins, [cell] if outs else [])
        self._entered.update(outs, [cell] if ins else [])
        for near in graph.near_free[cell]:
            self._open_sides[near] -= 1

    def _usefulness(self, cell: int, ins: list[int], outs: list[int]) -> float:
        served = [n for n in ins if n not in self._left] + [
            n for n in outs if n not in self._entered
        ]
        own = (bool(ins) + bool(outs)) * PATIENCE ** self._open_sides[cell]
        return own + sum(PATIENCE ** (self._open_sides[near] - 1) for near in served)


def _middle_labels(graph: StateGraph) -> dict[int, int]:
    """For each region between parts of the route, the median index of the route around it.

    With that label the region is one large loop that half of its shore leads into, and that leads
    out to the other half, so walkers from both ends get lost in it.
    """
    labels: dict[int, int] = {}
    for region in graph.regions():
        steps = sorted(i for member in region for i in graph.touched_steps(member))
        labels.update(dict.fromkeys(region, steps[len(steps) // 2]))
    return labels

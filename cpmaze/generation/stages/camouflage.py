"""Recolour the cells that no walker meets, so that they give nothing away."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container
from random import Random

from cpmaze.generation.feasibility.decision import entered_colors
from cpmaze.generation.graph import Coloring, StateGraph
from cpmaze.generation.job import Job
from cpmaze.generation.loop import Allowance, Step, Steps
from cpmaze.puzzle.rules import HOLE

TWIN = 1.0  # the cost, or the gain, of matching a neighbour
PATCH = 3.0  # of matching one that has a twin already
COMMON_COLOR = 2.0  # for each fair share that the colour has so far


def hide(job: Job, start: Coloring, allowance: Allowance) -> Steps:
    yield Step(camouflage(job.graph, start, Random(job.seed), job.watched))


def camouflage(
    graph: StateGraph, coloring: Coloring, rng: Random, kept: Container[int] = ()
) -> list[int]:
    """Open no new move for a walker from either end, so uniqueness and measures stay the same.

    Beside the route, a cell that must stay out of reach often has to match a neighbour. Such twins
    would trace the route, so open ground gets them as often.
    """
    painter = _Painter(graph, coloring, rng, kept)
    shore = graph.within(graph.route, 1)
    for cell in painter.unseen:
        if cell in shore:
            painter.paint(cell, want_twin=False)
    share = sum(map(painter.has_twin, shore)) / len(shore)
    for cell in painter.unseen:
        if cell not in shore:
            painter.paint(cell, want_twin=rng.random() < share)
    return painter.coloring


class _Painter:
    def __init__(
        self, graph: StateGraph, coloring: Coloring, rng: Random, kept: Container[int]
    ) -> None:
        self._graph, self._rng = graph, rng
        self._entered = [entered_colors(graph, coloring, way) for way in (1, -1)]
        self.unseen = [
            cell
            for cell in graph.free
            if cell not in kept
            and all(coloring[cell] not in entered.get(cell, ()) for entered in self._entered)
        ]
        rng.shuffle(self.unseen)
        self._before, self.coloring = coloring, list(coloring)
        for cell in self.unseen:
            self.coloring[cell] = HOLE
        self._counts = Counter(self.coloring)

    def has_twin(self, cell: int) -> bool:
        color = self.coloring[cell]
        return any(self.coloring[near] == color for near in self._graph.near[cell])

    def paint(self, cell: int, want_twin: bool) -> None:
        graph = self._graph
        per_cell = COMMON_COLOR * len(graph.rule.colors) / graph.size.area
        closed = [
            c for c in graph.domain(cell) if all(c not in e.get(cell, ()) for e in self._entered)
        ]
        # Nothing led to the cell's old colour, but a whole model may go outside a domain.
        closed = closed or [self._before[cell]]
        cost = {c: per_cell * self._counts[c] + self._rng.random() / 2 for c in closed}
        around = [self.coloring[near] for near in graph.near[cell]]
        for near, color in zip(graph.near[cell], around, strict=True):
            if color in cost:
                patch = around.count(color) > 1 or self.has_twin(near)
                cost[color] += PATCH if patch else -TWIN if want_twin else TWIN
        self.coloring[cell] = min(cost, key=cost.__getitem__)
        self._counts[self.coloring[cell]] += 1

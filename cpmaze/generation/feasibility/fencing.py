"""Make a route possible with the fewest fences, and hide those among as many others."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, product
from random import Random

from cpmaze.generation.clock import Clock
from cpmaze.generation.feasibility.decision import decide, entered_colors, with_fences
from cpmaze.generation.feasibility.proofs import proof
from cpmaze.generation.graph import Coloring, Pair, StateGraph
from cpmaze.generation.result import Impossible
from cpmaze.puzzle.geometry import Geometry
from cpmaze.puzzle.grid import Cell, Fence


def fenced(graph: StateGraph, rng: Random, clock: Clock) -> tuple[StateGraph, int]:
    """The graph with all its fences, and the number of new ones that the route needs."""
    decision = decide(graph, clock, fencing=True)
    if decision.coloring is None:
        found = proof(decision, clock)
        raise Impossible(f"{found} No fence can cure that.", found.cells, obstacle=found.obstacle)
    needed = len(decision.graph.problem.grid.fences - graph.problem.grid.fences)
    if not needed:
        return graph, 0
    return _Disguise(decision.graph, decision.coloring, rng).add(needed), needed


def with_spares(graph: StateGraph, coloring: Coloring, count: int, rng: Random) -> StateGraph:
    """So many more fences, where the colours as they are would allow a move."""
    spared = _Disguise(graph, list(coloring), rng, recolors=False).add(count)
    return StateGraph(replace(spared.problem, pins=graph.problem.pins))


class _Disguise:
    """Adds fences that the route does not need, never between two of its cells.

    The cells beside each are limited to colours that would allow a move across it. Those include
    the colours of a maze that stays unique throughout, so the route stays possible.
    """

    def __init__(
        self, graph: StateGraph, coloring: list[int], rng: Random, recolors: bool = True
    ) -> None:
        self._graph, self._coloring, self._rng, self._recolors = graph, coloring, rng, recolors
        self._entered = entered_colors(graph, coloring, 1)
        self._pins = dict(graph.pins)
        self._settled = {*graph.index, *(cell for cell, _ in graph.origins(coloring))}

    def add(self, count: int) -> StateGraph:
        graph, chosen = self._graph, list[Pair]()
        pairs = [(a, b) for a in graph.free for b in graph.near[a] if a < b or b in graph.index]
        self._rng.shuffle(pairs)
        lengths = _row_lengths(graph)
        # First in open ground, where a fence costs no wrong turn and shuts no cell in.
        for crowded in (False, True):
            for first in pairs:
                for pair in self._row(first, self._rng.choice(lengths)):
                    wanted = len(chosen) < count and (crowded or self._is_open(pair))
                    if not wanted or pair in chosen or not self._fit(*pair):
                        break
                    chosen.append(pair)
        pins = {graph.size.cell(cell): colors for cell, colors in self._pins.items()}
        return with_fences(StateGraph(replace(graph.problem, pins=pins)), chosen)

    def _row(self, first: Pair, length: int) -> Iterator[Pair]:
        """The route's own fences stand in rows, so these do too."""
        graph, fence = self._graph, tuple(map(self._graph.size.cell, first))
        yield first
        for _ in range(length - 1):
            fence = _next_in_row(graph.grid.geometry, *fence)
            a, b = map(graph.size.number, fence)
            inside = all(map(graph.size.holds, fence)) and b in graph.near[a]
            if not inside or a in graph.index or b in graph.index:
                return
            yield min(a, b), max(a, b)

    def _is_open(self, pair: Pair) -> bool:
        return self._settled.isdisjoint(pair) and all(len(self._graph.near[c]) > 2 for c in pair)

    def _fit(self, a: int, b: int) -> bool:
        options = [p for p in product(self._safe(a), self._safe(b)) if self._graph.rule.joins(*p)]
        if not options:
            return False
        active = [p for p in options if all(map(self._graph.states, (a, b), p))]
        self._coloring[a], self._coloring[b] = self._rng.choice(active or options)
        self._settled |= {a, b}
        self._limit(b, [self._coloring[a]])
        self._limit(a, list(self._pins[b]))
        return True

    def _safe(self, cell: int) -> list[int]:
        if cell in self._settled or not self._recolors:
            return [self._coloring[cell]]
        return [c for c in self._graph.domain(cell) if c not in self._entered.get(cell, ())]

    def _limit(self, cell: int, others: list[int]) -> None:
        colors = self._pins.get(cell) or self._graph.domain(cell)
        self._pins[cell] = tuple(
            c for c in colors if all(self._graph.rule.joins(c, o) for o in others)
        )


def _next_in_row(geometry: Geometry, a: Cell, b: Cell) -> tuple[Cell, Cell]:
    """The fence that goes on from this one's lower end, or its right one, as straight as can be."""
    first, last = sorted(geometry.side(a, b) or (), key=lambda point: point[::-1])
    cells = [a, b, *(near for cell in (a, b) for near in geometry.around(cell))]
    meeting = {
        near for cell in cells for near in geometry.around(cell) if last in geometry.corners(near)
    }
    sides = {
        pair: side for pair in combinations(sorted(meeting), 2) if (side := geometry.side(*pair))
    }
    return max(sides, key=lambda pair: max(math.dist(first, end) for end in sides[pair]))


def _row_lengths(graph: StateGraph) -> list[int]:
    """The lengths of the straight rows in which the graph's fences stand."""
    ending: dict[Fence, int] = {}  # by the place after a row's last fence
    for fence in sorted(graph.problem.grid.fences):
        ending[_next_in_row(graph.grid.geometry, *fence)] = ending.pop(fence, 0) + 1
    return list(ending.values()) or [1]

"""Find a possible route near an impossible one, with the same ends, piece by piece."""

from __future__ import annotations

import heapq
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from cpmaze.errors import setting
from cpmaze.generation.clock import Clock
from cpmaze.generation.cpsat.mending import Fault, RouteModel
from cpmaze.generation.feasibility.decision import clashing_pins, decide
from cpmaze.generation.graph import StateGraph
from cpmaze.generation.result import GaveUp
from cpmaze.puzzle.grid import show
from cpmaze.puzzle.problem import Problem
from cpmaze.puzzle.route import Route

CORRIDOR = 2  # a mended route stays within so many cells of the drawn one, or of its last form
# Each attempt at one fault: the window's cells, its work, and the most changes that a cure may
# cost. The last may drop any loop.
ATTEMPTS = ((40, 0.15, 9), (70, 0.3, 20), (100, 0.5, 60), (100, 0.5, 10**5))
LATER_COST, NEW_COST = 2, 4  # of a fault that is left for another window, and of making one
POLISH_CELLS, POLISH_WORK = 70, 0.25
ROUNDS_PER_CELL = 3
# Where a pattern repeats a tile, harmful touches are many, and are learnt a few at a time. After
# some redraws, every touch that could be one is a fault; after more, none is left for later.
TRUSTING_REDRAWS, PATIENT_REDRAWS = 6, 10
WARY_WORK = 0.4  # the share of its work that such a redraw gets


def mended(problem: Problem, drawn: Route, clock: Clock) -> Problem:
    """`problem.route` is `drawn`, or as near to it as the holes allow."""
    mender = _Mender(problem, drawn, clock)
    mender.cure()
    mender.polish()
    return mender.graph.problem


class _Mender:
    """The model knows shortcuts and pins. Any other fault is learnt when a route turns out to have
    it: the lazy cut of mending."""

    def __init__(self, problem: Problem, drawn: Route, clock: Clock) -> None:
        self.graph, self._clock = StateGraph(problem), clock
        self._drawn = set(map(self.graph.size.number, drawn))
        self._corridor = self.graph.within(self.graph.route, CORRIDOR)
        self._crossed = self.graph.crossed(drawn)
        self._learnt: dict[Fault, None] = {}
        self._redraws = 0

    def cure(self) -> None:
        attempts: Counter[int] = Counter()
        for _ in range(20 + ROUNDS_PER_CELL * len(self._drawn)):
            if not (trouble := self._trouble(self.graph)):
                return
            centre = trouble[-1]
            if attempts[centre] < len(ATTEMPTS):
                self.graph = self._redraw(centre, trouble, *ATTEMPTS[attempts[centre]])
            elif touches := _touches(self.graph, trouble):
                first, last = map(self.graph.index.__getitem__, touches[0])
                self.graph = self._along(self.graph.route[: first + 1] + self.graph.route[last:])
            elif attempts[centre] < 4 * len(ATTEMPTS):
                self.graph = self._redraw(centre, trouble, *ATTEMPTS[-1])
            else:
                break
            attempts[centre] += 1
        raise GaveUp(
            "mending found no possible route around ", show(self.graph.size.cell(centre)), "; ",
            *[setting("fences"), ", or "] * self.graph.grid.geometry.takes_fences,
            "another colour would help",
        )  # fmt: skip

    def polish(self) -> None:
        """Early cures did not know of later ones. Look at each change again, and allow no fault."""
        seen: set[int] = set()
        for cell in sorted(self._drawn.symmetric_difference(self.graph.route) & self._corridor):
            if cell not in seen:
                seen.update(self._nearest(cell, POLISH_CELLS // 2))
                graph = self._redraw(cell, None, POLISH_CELLS, POLISH_WORK, 10**5)
                if self._changes(graph) < self._changes(self.graph) and not self._trouble(graph):
                    self.graph = graph

    def _changes(self, graph: StateGraph) -> int:
        return len(self._drawn.symmetric_difference(graph.route))

    def _trouble(self, graph: StateGraph) -> Sequence[int]:
        """The cells of the route's first fault, if it has one."""
        if pins := clashing_pins(graph):
            return pins[:1]
        if shortcuts := graph.shortcuts():
            return min(shortcuts, key=lambda pair: graph.index[pair[1]])
        if crossed := graph.crossed(graph.problem.route) - self._crossed:
            return min(map(sorted, crossed))
        decision = decide(graph, self._clock)
        if decision.coloring is not None:
            return ()
        if decision.core:
            self._learn(graph, decision.core)
            return decision.core
        echoes = sorted(graph.bypass_cells(graph.route_coloring()), key=graph.index.__getitem__)
        if not (touches := _touches(graph, echoes)):
            self._learn(graph, echoes)
            return echoes
        for touch in touches:
            self._learnt[tuple((c, graph.rule.place(graph.index[c])) for c in touch)] = None
        return touches[0]

    def _learn(self, graph: StateGraph, blamed: Sequence[int]) -> None:
        """The route must not pass these cells in the same way again."""
        cells = {
            *blamed,
            *(near for cell in blamed for near in graph.near[cell] if near in graph.index),
        }
        # Unless a pin, a pattern or an end tells the places apart, it is the same fault at each.
        alike = graph.rule.repeats and not graph.rule.revisits and cells.isdisjoint(graph.pins)
        for shift in range(len(graph.rule.sequence) if alike else 1):
            places = {
                c: graph.rule.place(graph.index[c] + shift) for c in cells if c in graph.index
            }
            self._learnt[tuple((cell, places.get(cell)) for cell in sorted(cells))] = None

    def _redraw(
        self, centre: int, target: Sequence[int] | None, cells: int, work: float, worth: int
    ) -> StateGraph:
        """Faults at the `target`, or without one all faults, cost `worth`."""
        self._redraws += 1
        tries = self._redraws if target and self.graph.rule.revisits else 0
        wary, target = tries > TRUSTING_REDRAWS, None if tries > PATIENT_REDRAWS else target
        urgent = None if target is None else {n for c in target for n in self._nearest(c, 5)}

        def price(where: Iterable[int], present: bool) -> int:
            if urgent is None or not urgent.isdisjoint(where):
                return worth
            return LATER_COST if present else NEW_COST

        self._corridor |= self.graph.within(self.graph.route, 1)
        model = RouteModel(self.graph, set(self._nearest(centre, cells)), self._drawn)
        model.charge_faults(self._learnt, price, wary)
        model.charge_crossings(self._crossed, price)
        return self._along(model.solve(self._clock, work * WARY_WORK if wary else work))

    def _nearest(self, centre: int, count: int) -> list[int]:
        row, col = self.graph.size.cell(centre)

        def gap(cell: int) -> tuple[int, int]:
            r, c = self.graph.size.cell(cell)
            return (r - row) ** 2 + (c - col) ** 2, cell

        return heapq.nsmallest(count, self._corridor, key=gap)

    def _along(self, cells: list[int]) -> StateGraph:
        size, geometry = self.graph.size, self.graph.grid.geometry
        route = Route(map(size.cell, cells), size, geometry=geometry)
        return StateGraph(replace(self.graph.problem, route=route))


def _touches(graph: StateGraph, cells: Sequence[int]) -> list[tuple[int, int]]:
    """Where the route touches itself at these cells, each with the earlier cell first."""
    index = graph.index
    return [
        (cell, near) if index[cell] < index[near] else (near, cell)
        for cell in cells
        for near in graph.near[cell]
        if cell in index and near in index and abs(index[cell] - index[near]) > 1
    ]

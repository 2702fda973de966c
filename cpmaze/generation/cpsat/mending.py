"""The model that redraws one part of a route: a circuit, with a place in the sequence for each
cell, that differs least from the drawn route and has the fewest faults."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import groupby, pairwise

from cpmaze.generation.cpsat.logic import FALSE, TRUE, Literal, Logic
from cpmaze.generation.cpsat.solvers import Solvers
from cpmaze.generation.graph import StateGraph

# Conditions that must not all hold: a cell is on the route at a place, or with None, off it.
Fault = tuple[tuple[int, int | None], ...]
# The cost of leaving a fault at these cells, given whether the present route has it.
Price = Callable[[Iterable[int], bool], float]


class RouteModel:
    """Its nodes are the window's cells, and the stretches of the present route outside it. A
    stretch may be left out, but only as a whole."""

    def __init__(self, graph: StateGraph, window: Collection[int], drawn: Collection[int]) -> None:
        self._graph, self._logic = graph, Logic()
        self._period = len(graph.rule.sequence)
        runs = groupby(graph.route, lambda cell: cell if cell in window else -1)
        self._nodes = [list(cells) for _, cells in runs]
        self._goal = len(self._nodes) - 1
        self._nodes += [[cell] for cell in sorted(window) if cell not in graph.index]
        self._home = {c: (n, i) for n, cells in enumerate(self._nodes) for i, c in enumerate(cells)}
        self._used: list[Literal] = []
        self._order: list[int] = []
        self._phase: list[dict[int, Literal]] = []
        for number, cells in enumerate(self._nodes):
            self._add_node(number, cells)
            self._logic.reward(self._used[number], sum(1 if c in drawn else -1 for c in cells))
        self._arcs = self._add_circuit()

    def charge_faults(self, learnt: Iterable[Fault], price: Price) -> None:
        graph, logic = self._graph, self._logic
        for cell in self._home:
            for near in graph.near[cell]:
                if near in self._home and self._home[near][0] != self._home[cell][0]:
                    self._charge_shortcut(cell, near, price)
        pins = [
            ((cell, place),)
            for cell, colors in graph.pins.items()
            for place, color in enumerate(graph.rule.sequence)
            if color not in colors
        ]
        for fault in (*pins, *learnt):
            found = [~self._on_route(c) if p is None else self._at(c, p) for c, p in fault]
            if FALSE not in found:
                present = all(map(logic.holds, found))
                excuse = logic.new("fault", present)
                logic.clause(excuse, *(~literal for literal in found))
                logic.reward(excuse, -price((cell for cell, _ in fault), present))

    def solve(self, solvers: Solvers, work: float) -> list[int]:
        answer = solvers.run(lambda: solvers.solve(self._logic, work))
        if answer.values is None:
            return self._graph.route
        following = dict(ends for ends, arc in self._arcs.items() if answer.holds(arc))
        path = [0]
        while path[-1] != self._goal:
            path.append(following[path[-1]])
        return [cell for node in path for cell in self._nodes[node]]

    def _add_node(self, number: int, cells: Sequence[int]) -> None:
        """`phase` has a literal for each place that the node's first cell may have."""
        graph, logic, on_route = self._graph, self._logic, number <= self._goal
        used = TRUE if number in (0, self._goal) else logic.new("used", on_route)
        now = graph.rule.place(graph.index[cells[0]]) if on_route else None
        # With a sequence of even length, a cell's square fixes the parity of its place.
        shade = sum(graph.size.cell(cells[0])) + sum(graph.size.cell(graph.route[0]))
        places = range(self._period) if self._period % 2 else range(shade % 2, self._period, 2)
        phase = {p: logic.new("phase", p == now) for p in (places if number else [0])}
        logic.exactly_one([~used, *phase.values()])
        self._used.append(used)
        self._phase.append(phase)
        self._order.append(
            logic.new("order", number * on_route, 0, len(self._nodes) * bool(number))
        )

    def _add_circuit(self) -> dict[tuple[int, int], Literal]:
        logic, heads = self._logic, {cells[0]: n for n, cells in enumerate(self._nodes) if n}
        present = set(pairwise(range(self._goal + 1)))
        arcs = {}
        for tail, cells in enumerate(self._nodes):
            for head in map(heads.get, self._graph.near[cells[-1]]):
                if head is None or tail in (head, self._goal):
                    continue
                arc = arcs[tail, head] = logic.new("arc", (tail, head) in present)
                logic.linear({self._order[head]: 1, self._order[tail]: -1}, 1, when=[arc])
                for place, literal in self._phase[tail].items():
                    onward = self._phase[head].get(
                        self._graph.rule.place(place + len(cells)), FALSE
                    )
                    logic.clause(~arc, ~literal, onward)
        loops = {(node, node): ~used for node, used in enumerate(self._used) if used != TRUE}
        logic.circuit(arcs | loops | {(self._goal, 0): TRUE})
        return arcs

    def _charge_shortcut(self, cell: int, near: int, price: Price) -> None:
        """A legal move between two route cells must be the route's own step, or lead back."""
        graph, logic, goal = self._graph, self._logic, self._graph.route[-1]
        (tail, offset), (head, entry) = self._home[cell], self._home[near]
        legal = [
            (self._at(cell, place), self._at(near, landing))
            for place, following in enumerate(graph.onward[1])
            for landing in (
                graph.places[graph.rule.sequence[following]] if near == goal else [following]
            )
        ]
        legal = [pair for pair in legal if FALSE not in pair]
        if cell == goal or not legal:
            return
        is_end = (offset, entry) == (len(self._nodes[tail]) - 1, 0)
        step = self._arcs.get((tail, head), FALSE) if is_end else FALSE
        leads_back = head < tail <= self._goal
        present = not (leads_back or logic.holds(step)) and any(
            logic.holds(here) and logic.holds(there) for here, there in legal
        )
        back, excuse = logic.new("back", leads_back), logic.new("shortcut", present)
        logic.linear({self._order[tail]: 1, self._order[head]: -1}, 1, when=[back])
        for here, there in legal:
            logic.clause(~here, ~there, step, back, excuse)
        logic.reward(excuse, -price((cell, near), present))

    def _on_route(self, cell: int) -> Literal:
        return self._used[self._home[cell][0]] if cell in self._home else FALSE

    def _at(self, cell: int, place: int) -> Literal:
        if cell not in self._home:
            return FALSE
        node, offset = self._home[cell]
        return self._phase[node].get(self._graph.rule.place(place - offset), FALSE)

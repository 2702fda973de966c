"""The model that redraws one part of a route: a circuit, with a place in the sequence for each
cell, that differs least from the drawn route and has the fewest faults."""

from __future__ import annotations

from collections.abc import Callable, Collection, Container, Iterable, Sequence
from itertools import groupby, pairwise

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExprT

from cpmaze.generation.clock import Clock
from cpmaze.generation.cpsat.literals import Condition, negated
from cpmaze.generation.cpsat.solvers import solve_alone
from cpmaze.generation.graph import StateGraph

# Conditions that must not all hold: a cell is on the route at a place, or with None, off it.
Fault = tuple[tuple[int, int | None], ...]
# The cost of leaving a fault at these cells, given whether the present route has it.
Price = Callable[[Iterable[int], bool], int]


class RouteModel:
    """Its nodes are the window's cells, and the stretches of the present route outside it. A
    stretch may be left out, but only as a whole. The present route is a complete hint."""

    def __init__(self, graph: StateGraph, window: Collection[int], drawn: Collection[int]) -> None:
        self._graph, self._cp = graph, CpModel()
        self._period = len(graph.rule.cycle)
        runs = groupby(graph.route, lambda cell: cell if cell in window else -1)
        self._nodes = [list(cells) for _, cells in runs]
        self._goal = len(self._nodes) - 1
        self._nodes += [[cell] for cell in sorted(window) if cell not in graph.index]
        self._home = {c: (n, i) for n, cells in enumerate(self._nodes) for i, c in enumerate(cells)}
        self._used: list[Condition] = []
        self._order: list[IntVar] = []
        self._phase: list[dict[int, IntVar]] = []
        self._costs: list[LinearExprT] = []
        for number, cells in enumerate(self._nodes):
            self._add_node(number, cells)
            self._costs.append(self._used[number] * sum(-1 if c in drawn else 1 for c in cells))
        self._arcs = self._add_circuit()

    def charge_faults(self, learnt: Iterable[Fault], price: Price, wary: bool) -> None:
        """If `wary`, it is a shortcut too if a walker could enter a later cell out of step."""
        graph = self._graph
        for cell in self._home:
            for near in graph.near[cell]:
                if near in self._home and self._home[near][0] != self._home[cell][0]:
                    self._charge_shortcut(cell, near, price, wary)
        pins = [
            ((cell, place),)
            for cell, colors in graph.pins.items()
            for place, color in enumerate(graph.rule.sequence)
            if color not in colors
        ]
        for fault in (*pins, *learnt):
            found = [self._at(cell, place) for cell, place in fault]
            if not any(literal is False for literal in found):
                present = all(self._place_now(cell) == place for cell, place in fault)
                excuse = self._new("fault", present)
                self._cp.add_bool_or(excuse, *map(negated, found))
                self._costs.append(excuse * price((cell for cell, _ in fault), present))

    def charge_crossings(self, drawn: Container[frozenset[int]], price: Price) -> None:
        """Steps must not cross, but where the `drawn` route's do, between the same four cells."""
        graph = self._graph
        steps: dict[tuple[int, int], Condition] = {
            (self._nodes[tail][-1], self._nodes[head][0]): arc
            for (tail, head), arc in self._arcs.items()
        }
        for cells, used in zip(self._nodes, self._used, strict=True):
            steps |= dict.fromkeys(pairwise(cells), used)
        for one, other in graph.crossings(steps):
            if frozenset(one + other) not in drawn:
                present = graph.is_step(*one) and graph.is_step(*other)
                excuse = self._new("crossing", present)
                self._cp.add_bool_or(excuse, negated(steps[one]), negated(steps[other]))
                self._costs.append(excuse * price(one + other, present))

    def solve(self, clock: Clock, work: float) -> list[int]:
        self._cp.minimize(sum(self._costs))
        answer = solve_alone(self._cp, clock, work)
        if not answer.solved:
            return self._graph.route
        following = dict(e for e, arc in self._arcs.items() if answer.solver.boolean_value(arc))
        path = [0]
        while path[-1] != self._goal:
            path.append(following[path[-1]])
        return [cell for node in path for cell in self._nodes[node]]

    def _new(self, name: str, now: int, most: int = 1) -> IntVar:
        variable = self._cp.new_int_var(0, most, name)
        self._cp.add_hint(variable, now)
        return variable

    def _add_node(self, number: int, cells: Sequence[int]) -> None:
        """`phase` has a literal for each place that the node's first cell may have."""
        graph, on_route = self._graph, number <= self._goal
        used = True if number in (0, self._goal) else self._new("used", on_route)
        now = self._place_now(cells[0])
        places = range(self._period if graph.rule.repeats else self._period - len(cells))
        if graph.grid.geometry.is_chequered and not (graph.rule.repeats and self._period % 2):
            # The shade of a cell's square fixes the parity of its place.
            shade = sum(graph.size.cell(cells[0])) + sum(graph.size.cell(graph.route[0]))
            places = places[shade % 2 :: 2]
        phase = {p: self._new("phase", p == now) for p in (places if number else [0])}
        self._cp.add_exactly_one(negated(used), *phase.values())
        self._used.append(used)
        self._phase.append(phase)
        self._order.append(self._new("order", number * on_route, len(self._nodes) * bool(number)))

    def _add_circuit(self) -> dict[tuple[int, int], IntVar]:
        cp, heads = self._cp, {cells[0]: n for n, cells in enumerate(self._nodes) if n}
        present = set(pairwise(range(self._goal + 1)))
        arcs = {}
        for tail, cells in enumerate(self._nodes):
            for head in map(heads.get, self._graph.near[cells[-1]]):
                if head is None or tail in (head, self._goal):
                    continue
                arc = arcs[tail, head] = self._new("arc", (tail, head) in present)
                cp.add(self._order[tail] < self._order[head]).only_enforce_if(arc)
                for place, literal in self._phase[tail].items():
                    onward = self._at(self._nodes[head][0], place + len(cells))
                    cp.add_bool_or(~arc, ~literal, onward)
        loops = [(n, n, negated(used)) for n, used in enumerate(self._used) if used is not True]
        cp.add_circuit(
            [*((*ends, arc) for ends, arc in arcs.items()), *loops, (self._goal, 0, True)]
        )
        return arcs

    def _charge_shortcut(self, cell: int, near: int, price: Price, wary: bool) -> None:
        """A legal move between two route cells must be the route's own step, or lead back."""
        graph, goal = self._graph, self._graph.route[-1]
        (tail, offset), (head, entry) = self._home[cell], self._home[near]
        legal = [
            (place, landing)
            for place, following in enumerate(graph.onward[1])
            for landing in (
                graph.rule.places(graph.rule.cycle[following])
                if wary or near == goal
                else [following]
            )
            if self._at(cell, place) is not False and self._at(near, landing) is not False
        ]
        if cell == goal or not legal:
            return
        is_end = (offset, entry) == (len(self._nodes[tail]) - 1, 0)
        step = self._arcs.get((tail, head), False) if is_end else False
        leads_back = head < tail <= self._goal
        is_legal = (self._place_now(cell), self._place_now(near)) in legal
        present = is_legal and not leads_back and not graph.is_step(cell, near)
        back, excuse = self._new("back", leads_back), self._new("shortcut", present)
        self._cp.add(self._order[head] < self._order[tail]).only_enforce_if(back)
        for place, landing in legal:
            both = self._at(cell, place), self._at(near, landing)
            self._cp.add_bool_or(*map(negated, both), step, back, excuse)
        self._costs.append(excuse * price((cell, near), present))

    def _at(self, cell: int, place: int | None) -> Condition:
        """The cell is on the route at this place, or with None, off it."""
        if cell not in self._home:
            return place is None
        node, offset = self._home[cell]
        if place is None:
            return negated(self._used[node])
        return self._phase[node].get(self._graph.rule.place(place - offset), False)

    def _place_now(self, cell: int) -> int | None:
        index = self._graph.index.get(cell)
        return None if index is None else self._graph.rule.place(index)

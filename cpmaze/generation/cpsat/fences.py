"""Fences as variables: a fence lifts the blocking constraints between its two cells."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from ortools.sat.python.cp_model import CpSolver, IntVar

from cpmaze.generation.cpsat.model import MazeModel
from cpmaze.generation.cpsat.window import Link, Span, Window
from cpmaze.generation.graph import Coloring, StateGraph

Pair = tuple[int, int]  # of cells, the smaller first


class Fences:
    """For the model of a `window_of_moves`. `of[pair]` says that a new fence stands there."""

    def __init__(self, model: MazeModel) -> None:
        self._model, self.of = model, dict[Pair, IntVar]()

    def post(self, wanted: Callable[[Link], bool]) -> int:
        """Post these blocking constraints, and count them. No fence stands on the route."""
        model, graph = self._model, self._model.window.graph
        links = model.blocking.take(wanted)
        for link in links:
            a, b = sorted(cell for cell, _ in link)
            if graph.is_step(a, b):
                model.blocking.post(link)
                continue
            if (a, b) not in self.of:
                self.of[a, b] = model.cp.new_bool_var(f"fence_{graph.name(a)}_{graph.name(b)}")
            model.blocking.post(link, ~self.of[a, b])
        return len(links)

    def read(self, solver: CpSolver) -> list[Pair]:
        return [pair for pair, fence in self.of.items() if solver.boolean_value(fence)]


def window_of_moves(
    graph: StateGraph, options: Mapping[int, Sequence[int]], hint: Coloring
) -> Window:
    """Any move may get a fence, so each is a link of its own, those of the route's cells too."""
    coloring = graph.route_coloring()
    spans = {state: Span(index, index) for state, index in graph.step.items()}
    links, queue = [], graph.route_states[:-1]
    for state in queue:
        place = graph.onward[1][state[1]]
        for near in graph.near[state[0]]:
            ahead, colors = (near, place), options.get(near, [coloring[near]])
            is_direct = state in graph.step and ahead in graph.step  # the caller's business
            if graph.rule.cycle[place] in colors and not is_direct:
                links.append((state, ahead))
                if ahead not in spans:
                    spans[ahead] = Span(0, graph.last)
                    queue.append(ahead)
    for cell in options:
        coloring[cell] = hint[cell]
    return Window(graph, coloring, options, spans, links)

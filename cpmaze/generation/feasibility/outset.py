"""A child may take the start of AAB for its second A. That reading should lead nowhere."""

from __future__ import annotations

from dataclasses import replace

from cpmaze.generation.clock import Clock
from cpmaze.generation.feasibility.decision import is_possible
from cpmaze.generation.graph import StateGraph


def with_one_outset(graph: StateGraph, clock: Clock) -> StateGraph:
    """Deny cells the colours by which such a walker could leave the route. Where that would make
    the route impossible the graph stays as it is, and the sheet says which place is meant."""
    start, on_route = graph.route[0], graph.route_coloring()
    states = [(start, place) for place in graph.places[graph.rule.color(0)][1:]]
    limits: dict[int, list[int]] = {}
    for cell, place in states:
        wanted = graph.rule.color(place + 1)
        for near in graph.near[cell]:
            if near not in graph.index:
                limits[near] = [k for k in limits.get(near, graph.domain(near)) if k != wanted]
        ahead = graph.moves(on_route, (cell, place))
        states += [state for state in ahead if state[0] != start and state not in states]
    if not limits or not all(limits.values()):
        return graph
    pins = {graph.size.cell(cell): tuple(colors) for cell, colors in limits.items()}
    problem = replace(graph.problem, pins={**graph.problem.pins, **pins})
    return StateGraph(problem) if is_possible(problem, clock) else graph

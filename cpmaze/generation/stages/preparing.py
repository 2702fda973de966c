"""Before any colouring: check, fence or mend the route, and guard the start of a pattern."""

from __future__ import annotations

from dataclasses import replace

from cpmaze.generation.clock import GRACE_SECONDS
from cpmaze.generation.feasibility.decision import is_possible
from cpmaze.generation.feasibility.preparing import prepare
from cpmaze.generation.graph import Coloring, StateGraph
from cpmaze.generation.job import Job
from cpmaze.generation.loop import Allowance, Step, Steps


def prepare_route(job: Job, start: Coloring, allowance: Allowance) -> Steps:
    if job.prepared is None:
        graph, needed = prepare(job.puzzle, job.route, job.rng, job.clock)
        yield Step(job=replace(job, prepared=graph, needed=needed))


def one_outset(job: Job, start: Coloring, allowance: Allowance) -> Steps:
    """A child may take the start of AAB for its second A. Deny cells the colours by which such a
    walker could leave the route, unless that makes it impossible. The sheet then says which A."""
    graph = job.graph
    first, on_route = graph.route[0], graph.route_coloring()
    states = [(first, place) for place in graph.places[graph.rule.color(0)][1:]]
    limits: dict[int, list[int]] = {}
    for cell, place in states:
        wanted = graph.rule.color(place + 1)
        for near in graph.near[cell]:
            if near not in graph.index:
                limits[near] = [k for k in limits.get(near, graph.domain(near)) if k != wanted]
        ahead = graph.moves(on_route, (cell, place))
        states += [state for state in ahead if state[0] != first and state not in states]
    if limits and all(limits.values()) and not (job.options.exact or graph.problem.side):
        pins = {graph.size.cell(cell): tuple(colors) for cell, colors in limits.items()}
        problem = replace(graph.problem, pins={**graph.problem.pins, **pins})
        if is_possible(problem, job.clock.part(1, GRACE_SECONDS)):
            yield Step(job=replace(job, prepared=StateGraph(problem)))

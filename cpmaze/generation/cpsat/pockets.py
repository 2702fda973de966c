"""Colour the cells that the route enters whatever their colour, or prove that it cannot be done.

The model holds only those cells, the pins and the route. Cells that it leaves out can only add
bypasses, so what is impossible here is impossible on the whole grid, and so with fewer fences.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from ortools.sat.python.cp_model import IntVar

from cpmaze.generation.cpsat.model import MazeModel
from cpmaze.generation.cpsat.solvers import CORES, Solvers
from cpmaze.generation.cpsat.window import Span, Window
from cpmaze.generation.graph import Coloring, StateGraph
from cpmaze.generation.result import GaveUp
from cpmaze.puzzle.rules import HOLE

MAX_WORK = 60.0
Pair = tuple[int, int]  # of cells, the smaller first


@dataclass(frozen=True)
class Pockets:
    """Safe colours, with the fences that they need; or a core: cells that have none."""

    colors: dict[int, int] | None
    fences: list[Pair]
    core: list[int]


def solve_pockets(
    graph: StateGraph, cells: Collection[int], hint: Coloring, solvers: Solvers, fencing: bool
) -> Pockets:
    """With `fencing`, use the fewest fences that will do."""
    # For a core, a cell may be a hole, and is assumed not to be.
    options = {cell: [*graph.domain(cell), *[HOLE] * (not fencing)] for cell in sorted(cells)}
    model = MazeModel(_window(graph, options, hint))
    model.hint_colors(model.window.coloring)
    there = {cell: ~own[HOLE] for cell, own in model.colors.of.items() if HOLE in own}
    model.cp.add_assumptions(there.values())
    fences = _post_with_fences(model) if fencing else {}
    model.blocking.post_all()
    answer = solvers.run(lambda: solvers.solve(model.cp, MAX_WORK, style=CORES * fencing))
    if answer.infeasible:
        core = set(answer.solver.sufficient_assumptions_for_infeasibility())
        return Pockets(None, [], [cell for cell, literal in there.items() if literal.index in core])
    if not answer.optimal:
        question = "how few fences will do" if fencing else "whether the route is possible"
        raise GaveUp(f"CP-SAT could not decide {question}")
    placed = [pair for pair, fence in fences.items() if answer.solver.boolean_value(fence)]
    return Pockets(model.colors.read(answer.solver), placed, [])


def _window(graph: StateGraph, options: Mapping[int, Sequence[int]], hint: Coloring) -> Window:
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


def _post_with_fences(model: MazeModel) -> dict[Pair, IntVar]:
    """A fence lifts the blocking constraints between two cells, unless they are a route's step."""
    graph, fences = model.window.graph, dict[Pair, IntVar]()
    for link in model.blocking.take(lambda link: not graph.is_step(link[0][0], link[1][0])):
        a, b = sorted(cell for cell, _ in link)
        if (a, b) not in fences:
            fences[a, b] = model.cp.new_bool_var(f"fence_{graph.name(a)}_{graph.name(b)}")
        model.blocking.post(link, ~fences[a, b])
    model.cp.minimize(sum(fences.values()))
    return fences

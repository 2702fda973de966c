"""Colour the cells that the route enters whatever their colour, or prove that it cannot be done.

The model holds only those cells, the pins and the route. Cells that it leaves out can only add
bypasses, so what is impossible here is impossible on the whole grid, and so with fewer fences.
"""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass

from cpmaze.generation.cpsat.blocking import Blocking, Link, Node
from cpmaze.generation.cpsat.colors import Colors
from cpmaze.generation.cpsat.logic import FALSE, TRUE, Literal, Logic
from cpmaze.generation.cpsat.solvers import Solvers
from cpmaze.generation.graph import Coloring, State, StateGraph
from cpmaze.generation.result import GaveUp
from cpmaze.puzzle.rules import HOLE

MAX_WORK = 60.0


@dataclass(frozen=True)
class Pockets:
    """Safe colours, with the fences that they need; or a core: cells that have none."""

    colors: dict[int, int] | None
    fences: list[tuple[int, int]]
    core: list[int]


def solve_pockets(
    graph: StateGraph, cells: Collection[int], hint: Coloring, solvers: Solvers, fencing: bool
) -> Pockets:
    """With `fencing`, use the fewest fences that will do."""
    logic, coloring = Logic(), graph.route_coloring()
    for cell in cells:
        coloring[cell] = hint[cell]
    # For a core, a cell may be a hole, and is assumed not to be.
    options = {cell: [*graph.domain(cell), *[HOLE] * (not fencing)] for cell in sorted(cells)}
    colors = Colors(logic, graph, options, coloring)
    fences = _add_blocking(colors, fencing)
    present = {~own[HOLE]: cell for cell, own in colors.of.items() if HOLE in own}
    answer = solvers.run(lambda: solvers.solve(logic, MAX_WORK, cores=fencing, assumptions=present))
    if answer.infeasible:
        return Pockets(None, [], [present[literal] for literal in answer.core])
    if not answer.optimal:
        question = "how few fences will do" if fencing else "whether the route is possible"
        raise GaveUp(f"CP-SAT could not decide {question}")
    return Pockets(
        colors.read(answer), [p for p, fence in fences.items() if answer.holds(fence)], []
    )


def _add_blocking(colors: Colors, fencing: bool) -> dict[tuple[int, int], Literal]:
    """Label all states that a walker may reach, and give the literal of each possible fence."""
    graph, logic = colors.graph, colors.logic
    numbers: dict[State, int] = {state: i for i, state in enumerate(graph.step)}
    fences: dict[tuple[int, int], Literal] = {}

    def unfenced(a: int, b: int) -> Literal:
        if not fencing or abs(graph.index.get(a, -9) - graph.index.get(b, -5)) == 1:
            return TRUE
        pair = min(a, b), max(a, b)
        if pair not in fences:
            fences[pair] = logic.new(f"fence_{colors.name(a)}_{colors.name(b)}")
            logic.reward(fences[pair], -1)
        return ~fences[pair]

    links, queue = [], graph.route_states[:-1]
    for state in queue:
        for near in graph.near[state[0]]:
            ahead = near, graph.onward[1][state[1]]
            if colors.alive(ahead) == FALSE or (state in graph.step and ahead in graph.step):
                continue  # the caller has dealt with shortcuts
            if ahead not in numbers:
                numbers[ahead] = len(numbers)
                queue.append(ahead)
            links.append(Link(numbers[state], numbers[ahead], unfenced(state[0], near)))
    nodes = [
        Node(colors.slot(s), colors.alive(s), graph.step.get(s, 0), graph.step.get(s, graph.last))
        for s in numbers
    ]
    Blocking(logic, nodes, links).post_all()
    return fences

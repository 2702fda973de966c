"""Is a route possible? If so, give a first unique colouring, if need be with fences."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import count

from cpmaze.generation.clock import Clock
from cpmaze.generation.graph import Coloring, StateGraph, recolored
from cpmaze.generation.result import GaveUp
from cpmaze.puzzle.grid import fence_between
from cpmaze.puzzle.problem import Problem
from cpmaze.puzzle.rules import HOLE


@dataclass(frozen=True)
class Decision:
    """A dull but unique `coloring` of `graph`; or None, and off-route cells that are to blame."""

    graph: StateGraph
    coloring: list[int] | None
    core: tuple[int, ...] = ()


def decide(graph: StateGraph, clock: Clock, fencing: bool = False) -> Decision:
    """With `fencing`, the decision's graph has the fewest more fences that make it possible."""
    if clashing_pins(graph) or graph.fenced_steps() or (graph.shortcuts() and not fencing):
        return Decision(graph, None)
    graph = with_fences(graph, graph.shortcuts())
    coloring = graph.route_coloring()
    pinned = {cell for cell, colors in graph.pins.items() if len(colors) == 1} - set(graph.index)
    for cell in pinned:
        coloring[cell] = graph.pins[cell][0]
    blocked = not graph.bypass_cells(coloring)
    if not blocked and not pinned and not fencing:
        return Decision(graph, None)
    forced = seal(graph, coloring)
    if blocked and not forced:
        return Decision(graph, coloring)
    return _ask_solver(graph, pinned | set(forced), coloring, clock, fencing)


def is_possible(problem: Problem, clock: Clock | None = None) -> bool:
    """Whether some colouring is known to make the route the only solution."""
    try:
        return decide(StateGraph(problem), clock or Clock()).coloring is not None
    except GaveUp:
        return False


def clashing_pins(graph: StateGraph) -> list[int]:
    """The route's cells that are pinned to another colour than their place has."""
    return [
        cell
        for cell in graph.route
        if cell in graph.pins and graph.domain(cell)[0] not in graph.pins[cell]
    ]


def with_fences(graph: StateGraph, pairs: list[tuple[int, int]]) -> StateGraph:
    if not pairs:
        return graph
    grid = graph.problem.grid
    fences = grid.fences | {fence_between(*map(grid.size.cell, pair)) for pair in pairs}
    return StateGraph(replace(graph.problem, grid=replace(grid, fences=fences)))


def entered_colors(graph: StateGraph, coloring: Coloring, way: int) -> dict[int, set[int]]:
    """For each cell beside a walker's reach, the colours with which it would be entered."""
    entered: dict[int, set[int]] = {}
    # A walker from the goal may come by an echo of it, which `origins` counts as the route's.
    echoes = graph.echoes(graph.route[-1]) if way == -1 else ()
    for cell, place in (*graph.route_states[::way][:-1], *echoes, *graph.origins(coloring, way)):
        for near in graph.near[cell]:
            entered.setdefault(near, set()).add(graph.rule.cycle[graph.onward[way][place]])
    return entered


def seal(graph: StateGraph, coloring: list[int]) -> list[int]:
    """Give each cell that has no colour yet one with which a walker from the start does not enter
    it, nor if possible one from the goal. Return the cells that have no such colour."""
    forward, backward = (entered_colors(graph, coloring, way) for way in (1, -1))
    forced = []
    for cell in graph.free:
        if coloring[cell] == HOLE:
            colors = graph.domain(cell)
            if cell in forward or cell in backward:
                colors = [color for color in colors if color not in forward.get(cell, ())]
                colors.sort(key=backward.get(cell, set()).__contains__)
            if colors:
                coloring[cell] = colors[0]
            else:
                forced.append(cell)
    return forced


def _ask_solver(
    graph: StateGraph, cells: set[int], hint: list[int], clock: Clock, fencing: bool
) -> Decision:
    """Colour these cells alone. If the rest cannot then be sealed, take in more, and try again."""
    from cpmaze.generation.cpsat.pockets import solve_pockets

    for attempt in count():
        pockets = solve_pockets(graph, cells, hint, clock, fencing)
        if pockets.colors is None:
            break
        fenced = with_fences(graph, pockets.fences)
        hint = recolored(graph.route_coloring(), pockets.colors)
        if not (forced := seal(fenced, hint)):
            return Decision(fenced, hint)
        cells = cells | graph.within(forced, attempt // 3)
    return Decision(graph, None, tuple(sorted(pockets.core)))

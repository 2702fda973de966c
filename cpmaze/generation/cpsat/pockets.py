"""Decide whether the pockets that three colours force on a route can be coloured."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from ortools.sat.python import cp_model

from cpmaze.generation.clock import Clock
from cpmaze.generation.cpsat.blocking import Blocking
from cpmaze.generation.cpsat.colors import Colors
from cpmaze.generation.cpsat.logic import Logic
from cpmaze.generation.cpsat.rim import Span, safe_spans
from cpmaze.generation.cpsat.solvers import SOLVED, Solvers
from cpmaze.generation.graph import StateGraph
from cpmaze.generation.result import GaveUp, Impossible
from cpmaze.generation.search.flow import View
from cpmaze.puzzle.grid import show

MAX_WORK = 60.0


def seal_pockets(graph: StateGraph, forced: Sequence[int], clock: Clock) -> dict[int, int]:
    """Colour the cells around `forced` so that there is no bypass, and no way out of them.

    If these cells cannot be coloured even with the rest of the grid taken away, the route is
    impossible. If they can, but not sealed, take in more cells. Whole regions have no way out,
    so this ends.
    """
    views = [View(graph, way) for way in (1, -1)]
    radius = 0
    with Solvers(1, clock) as solvers:
        while True:
            cells = graph.within(forced, radius)
            colors, _ = _attempt(views, cells, solvers, sealed=True)
            if colors is not None:
                return colors
            colors, core = _attempt(views, cells, solvers, sealed=False)
            if colors is None:
                raise _proof(graph, _shrink(views, core, solvers))
            radius = 2 * radius + 1


def _attempt(
    views: Sequence[View], cells: Collection[int], solvers: Solvers, sealed: bool
) -> tuple[dict[int, int] | None, list[int]]:
    """Safe colours for the cells, or else CP-SAT's core: some that cannot all be coloured."""
    graph = views[0].graph
    spans = {cell: safe_spans(views, cell, [], [{}, {}]) for cell in sorted(cells)}
    for cell, options in spans.items():
        if sealed and any(near not in cells for near in graph.near_free[cell]):
            unreached = Span(graph.last, graph.last)
            spans[cell] = {c: unreached for c, span in options.items() if span.most == graph.last}
    logic = Logic()
    colors = Colors(logic, graph, spans, [], holes=True)
    Blocking(colors, spans, []).post_all()
    colored = {cell: ~hole for cell, hole in colors.blank.items()}
    logic.model.add_assumptions(list(colored.values()))
    status, solver = solvers.result(solvers.submit(lambda: solvers.solve(logic.model, MAX_WORK)))
    if status in SOLVED:
        return colors.read(solver), []
    if status != cp_model.INFEASIBLE:
        raise GaveUp("CP-SAT could not decide whether the route's pockets can be coloured")
    core = set(solver.sufficient_assumptions_for_infeasibility())
    return None, [cell for cell, literal in colored.items() if literal.index in core]


def _shrink(views: Sequence[View], core: list[int], solvers: Solvers) -> list[int]:
    """CP-SAT's cores are not always minimal: drop each cell that the proof can do without."""
    for cell in list(core):
        rest = [other for other in core if other != cell]
        if _attempt(views, rest, solvers, sealed=False)[0] is None:
            core = rest
    return core


def _proof(graph: StateGraph, core: Sequence[int]) -> Impossible:
    cells = tuple(map(graph.size.cell, core))
    listed = ", ".join(map(show, cells))
    if len(cells) == 1:
        return Impossible(f"each of the three colours at {listed} opens a shortcut.", cells)
    return Impossible(f"every way to colour the cells {listed} opens a shortcut.", cells)

"""Say why a route is impossible, and name a smallest set of cells or pins to blame."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from cpmaze.generation.clock import Clock
from cpmaze.generation.feasibility.decision import Decision, clashing_pins, decide
from cpmaze.generation.graph import StateGraph
from cpmaze.generation.result import Impossible
from cpmaze.puzzle.grid import show

T = TypeVar("T")
COUNT_WORDS = {2: "two", 3: "three", 4: "four"}


def blank_coloring(graph: StateGraph, clock: Clock) -> list[int]:
    """A unique maze in which a walker can leave the route only where it must be able to."""
    decision = decide(graph, clock)
    if decision.coloring is None:
        raise proof(decision, clock)
    return decision.coloring


def check_route_alone(graph: StateGraph) -> None:
    """Raise the proofs that need no solver, since no off-route cell plays a part."""
    names = graph.rule.colors
    for a, b in graph.fenced_steps():
        reason = f"the fence between {show(a)} and {show(b)} stands on the route."
        raise Impossible(reason, (a, b), cure="Or move the fence.", obstacle="fence")
    if shortcuts := graph.shortcuts():
        here, there = (names[graph.domain(cell)[0]] for cell in shortcuts[0])
        cells = tuple(map(graph.size.cell, dict.fromkeys(c for pair in shortcuts for c in pair)))
        others = f" (the first of {len(shortcuts)} such places)" if len(shortcuts) > 1 else ""
        raise Impossible(
            f"{show(cells[0])} is {here} and touches {show(cells[1])}, which comes later on the "
            f"route and has the next colour, {there}: a shortcut whatever the other cells "
            f"are{others}.",
            cells,
            obstacle="shortcut",
        )
    if graph.rule.revisits and (echoes := graph.bypass_cells(graph.route_coloring())):
        raise Impossible(
            f"a walker can enter the route's own cells {listed(graph, echoes)} at another place "
            "in the pattern, and so reach the goal another way, whatever the other cells are.",
            tuple(map(graph.size.cell, echoes)),
            obstacle="echo",
        )
    for cell in clashing_pins(graph):
        where, step = graph.size.cell(cell), graph.index[cell]
        raise Impossible(
            f"the pin at {show(where)} is {names[graph.pins[cell][0]]}, but the route gets there "
            f"at step {step}, which needs {names[graph.rule.color(step)]}.",
            (where,),
            obstacle="clash",
        )


def proof(decision: Decision, clock: Clock) -> Impossible:
    graph = decision.graph
    try:
        check_route_alone(graph)
    except Impossible as found:
        return found

    def keeping(pins: Iterable[int]) -> Decision:
        kept = {cell: graph.problem.pins[cell] for cell in map(graph.size.cell, pins)}
        return decide(StateGraph(replace(graph.problem, pins=kept)), clock)

    pins = [cell for cell in decision.core if cell in graph.pins]
    pins = minimal(pins, lambda rest: keeping(rest).coloring is None)
    if not pins:
        return _pocket_proof(keeping([]) if graph.pins else decision, clock)
    if len(pins) == 1:
        reason = f"the pin at {listed(graph, pins)} alone opens a shortcut"
    else:
        reason = f"the pins at {listed(graph, pins)} together open a shortcut"
    cells = tuple(map(graph.size.cell, pins))
    reason += f"{_or_run(graph, graph.free)}, whatever the other cells are."
    return Impossible(reason, cells, obstacle="pins")


def _pocket_proof(decision: Decision, clock: Clock) -> Impossible:
    from cpmaze.generation.cpsat.pockets import solve_pockets

    graph, hint = decision.graph, decision.graph.route_coloring()
    core = minimal(
        decision.core, lambda rest: solve_pockets(graph, rest, hint, clock, False).colors is None
    )
    count = len(graph.rule.colors)
    if len(core) == 1:
        reason = f"each of the {COUNT_WORDS.get(count, count)} colours at {listed(graph, core)}"
    else:
        reason = f"every way to colour the cells {listed(graph, core)}"
    fences = ", or fences" * graph.grid.geometry.takes_fences
    cure = f" Add a filler colour{fences}." if graph.rule.revisits else ""
    reason += f" opens a shortcut{_or_run(graph, core)}.{cure}"
    return Impossible(reason, tuple(map(graph.size.cell, core)), obstacle="pocket")


def _or_run(graph: StateGraph, cells: Sequence[int]) -> str:
    is_narrowed = not graph.narrowed.keys().isdisjoint(cells)
    return f" or breaks --max-run {graph.problem.side.max_run}" * is_narrowed


def minimal(core: Sequence[T], impossible: Callable[[list[T]], bool]) -> list[T]:
    """CP-SAT's cores are not always minimal: drop each part that the proof can do without."""
    kept = list(core)
    for part in core:
        if impossible(rest := [other for other in kept if other != part]):
            kept = rest
    return kept


def listed(graph: StateGraph, cells: Sequence[int], most: int = 12) -> str:
    more = f" and {len(cells) - most} more" if len(cells) > most else ""
    return ", ".join(show(graph.size.cell(cell)) for cell in cells[:most]) + more

"""Colour the cells that the route enters whatever their colour, or prove that it cannot be done.

The model holds only those cells, the pins and the route. Cells that it leaves out can only add
bypasses, so what is impossible here is impossible on the whole grid, and so with fewer fences.
"""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass

from cpmaze.generation.clock import Clock
from cpmaze.generation.cpsat.fences import Fences, Pair, window_of_moves
from cpmaze.generation.cpsat.model import MazeModel
from cpmaze.generation.cpsat.solvers import CORES, solve_alone
from cpmaze.generation.graph import Coloring, StateGraph
from cpmaze.generation.result import GaveUp
from cpmaze.puzzle.rules import HOLE

MAX_WORK = 60.0


@dataclass(frozen=True)
class Pockets:
    """Safe colours, with the fences that they need; or a core: cells that have none."""

    colors: dict[int, int] | None
    fences: list[Pair]
    core: list[int]


def solve_pockets(
    graph: StateGraph, cells: Collection[int], hint: Coloring, clock: Clock, fencing: bool
) -> Pockets:
    """With `fencing`, use the fewest fences that will do."""
    # For a core, a cell may be a hole, and is assumed not to be.
    options = {cell: [*graph.domain(cell), *[HOLE] * (not fencing)] for cell in sorted(cells)}
    model = MazeModel(window_of_moves(graph, options, hint))
    model.hint_colors(model.window.coloring)
    there = {cell: ~own[HOLE] for cell, own in model.colors.of.items() if HOLE in own}
    model.cp.add_assumptions(there.values())
    fences = Fences(model)
    if fencing:
        fences.post(lambda link: not graph.is_step(link[0][0], link[1][0]))
        model.cp.minimize(sum(fences.of.values()))
    model.blocking.post_all()
    answer = solve_alone(model.cp, clock, MAX_WORK, style=CORES * fencing)
    if answer.infeasible:
        core = set(answer.solver.sufficient_assumptions_for_infeasibility())
        return Pockets(None, [], [cell for cell, literal in there.items() if literal.index in core])
    if not answer.optimal:
        question = "how few fences will do" if fencing else "whether the route is possible"
        raise GaveUp(f"CP-SAT could not decide {question}")
    return Pockets(model.colors.read(answer.solver), fences.read(answer.solver), [])

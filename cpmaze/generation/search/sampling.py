"""Judge a route by the maze that a moment's annealing makes of it."""

from __future__ import annotations

from random import Random

from cpmaze.generation.anneal.tables import make_tables
from cpmaze.generation.difficulty import HARD
from cpmaze.generation.graph import Coloring, StateGraph
from cpmaze.generation.search.draft import Draft, make_aims
from cpmaze.generation.search.windows import SMALL_GRID_CELLS, tiling

MOVES = 24  # for each cell
SWEEP_HEATS = ((4.0, 2.0), (2.0, 0.7))


def promise(graph: StateGraph, blank: Coloring, seed: int) -> float:
    """The sum of the measures. Effort and pincer count double: they depend most on the route."""
    if not graph.free:
        return 0.0
    draft, rng = Draft(graph, make_tables(graph), make_aims(graph, HARD), blank), Random(seed)
    for heat in SWEEP_HEATS:
        small = len(graph.free) <= SMALL_GRID_CELLS
        for window in [graph.free] if small else tiling(graph, graph.free, 7, rng):
            moves = MOVES * len(window) // len(SWEEP_HEATS)
            draft.offer(window, draft.snapshot(window).anneal(moves, heat, rng.randrange(2**60))[0])
    found = draft.measures()
    return found.coverage + found.traps + 2 * (found.effort + (found.pincer or 0))

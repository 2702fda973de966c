"""Judge a route by the maze that a moment's annealing makes of it."""

from __future__ import annotations

from random import Random

from cpmaze.generation.anneal.tables import make_tables
from cpmaze.generation.clock import Clock
from cpmaze.generation.difficulty import HARD
from cpmaze.generation.graph import StateGraph
from cpmaze.generation.proofs import blank_coloring
from cpmaze.generation.search.annealing import SMALL_GRID_CELLS
from cpmaze.generation.search.draft import Draft, make_aims
from cpmaze.generation.search.windows import tiling
from cpmaze.puzzle.problem import Problem

MOVES = 20  # for each cell
SWEEP_HEATS = ((3.0, 2.0), (2.0, 1.0), (1.0, 0.7))


def promise(problem: Problem, seed: int) -> float:
    """The sum of the four measures."""
    graph, rng = StateGraph(problem), Random(seed)
    if not graph.free:
        return 0.0
    draft = Draft(graph, make_tables(graph), make_aims(graph, HARD), blank_coloring(graph, Clock()))
    for heat in SWEEP_HEATS:
        small = len(graph.free) <= SMALL_GRID_CELLS
        for window in [graph.free] if small else tiling(graph, graph.free, 7, rng):
            moves = MOVES * len(window) // len(SWEEP_HEATS)
            draft.offer(window, draft.snapshot(window).anneal(moves, heat, rng.randrange(2**60))[0])
    return sum(draft.measures().known().values())

"""The maze that is being annealed. It is always unique, and takes new colours window by window."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cpmaze.errors import InternalError
from cpmaze.generation.aims import Aims
from cpmaze.generation.anneal.chain import Schedule, anneal
from cpmaze.generation.anneal.compiler import Array
from cpmaze.generation.anneal.exploring import Explored, explore
from cpmaze.generation.anneal.moves import new_chain
from cpmaze.generation.anneal.rescoring import rescore
from cpmaze.generation.anneal.tables import Tables, Totals, make_survey, make_tables, make_totals
from cpmaze.generation.anneal.window_graph import WindowGraph, make_window_graph
from cpmaze.generation.graph import Coloring, StateGraph
from cpmaze.generation.scoring.tally import measures_of
from cpmaze.puzzle.maze import Measures

TOLERANCE = 1e-6
Heat = tuple[float, float]  # at the first move, and at the last


@dataclass(frozen=True)
class Snapshot:
    """A window, and the maze when it was chosen. None of it changes, so threads may share it."""

    tables: Tables
    aims: Aims
    totals: Totals
    graph: WindowGraph

    def anneal(self, moves: int, heat: Heat, seed: int) -> tuple[Array, float]:
        """New colours for the window, and the gain that they promise."""
        chain, schedule = new_chain(self.graph), Schedule(moves, *heat, seed)
        return anneal(self.tables, self.aims, self.graph, _copy(self.totals), chain, schedule)


class AnnealedMaze:
    """A change is scored exactly within its area, and by the last survey beyond. The survey's
    labels keep the maze unique; but on a large grid the score drifts until the next survey.

    Its kernels hand back arrays, so use it with `signals_held`.
    """

    def __init__(self, graph: StateGraph, aims: Aims, coloring: Coloring) -> None:
        self.graph, self.tables, self.aims = graph, make_tables(graph), aims
        self._survey = make_survey(self.tables)
        self.reset(coloring)

    @property
    def coloring(self) -> bytes:
        return self.totals.coloring.tobytes()

    def reset(self, coloring: Coloring) -> None:
        """Survey the whole grid, with a colouring that is known to be unique."""
        self.totals = make_totals(self.graph, coloring)
        self.score = self._rescore(self.totals, [], [], -math.inf)
        if self.score == -math.inf:
            raise InternalError("the search has opened a bypass")

    def snapshot(self, window: Sequence[int]) -> Snapshot:
        cells = np.array(window, np.int64)
        graph = make_window_graph(self.tables, self.aims, cells, self._explore(cells, []))
        return Snapshot(self.tables, self.aims, self.totals, graph)

    def offer(self, window: Sequence[int], colors: Sequence[int] | Array, loss: float = 0) -> bool:
        """Take the colours unless they open a bypass or cost more than `loss`."""
        totals, least = _copy(self.totals), self.score - loss - TOLERANCE
        score = self._rescore(totals, window, colors, least)
        if score >= least:
            self.totals, self.score = totals, score
        return score >= least

    def measures(self) -> Measures:
        return measures_of(self.graph, self.totals.tally, self.totals.waste)

    def _rescore(
        self, totals: Totals, window: Sequence[int], colors: Sequence[int] | Array, least: float
    ) -> float:
        cells = np.array(window, np.int64)
        new = self._explore(cells, colors)
        if not new.is_unique:
            return -math.inf
        totals.coloring[cells] = colors
        return rescore(self.tables, self.aims, self._survey, totals, new, least)

    def _explore(self, cells: Array, colors: Sequence[int] | Array) -> Explored:
        new = np.array(colors, np.uint8)
        return explore(self.tables, self._survey, self.totals.coloring, cells, new)


def _copy(totals: Totals) -> Totals:
    return Totals._make(array.copy() for array in totals)

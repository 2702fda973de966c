"""The maze under construction. It is always unique, and takes new colours window by window."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cpmaze.errors import InternalError
from cpmaze.generation.anneal.chain import anneal
from cpmaze.generation.anneal.compiler import Array
from cpmaze.generation.anneal.judging import judge
from cpmaze.generation.anneal.patch import Patch, make_patch
from cpmaze.generation.anneal.score import Aims
from cpmaze.generation.anneal.tables import (
    NO_TURN,
    REACHED,
    TRAPS,
    Tables,
    Totals,
    make_survey,
    make_totals,
)
from cpmaze.generation.difficulty import Difficulty
from cpmaze.generation.graph import Coloring, StateGraph
from cpmaze.generation.search.windows import SMALL_GRID_CELLS
from cpmaze.puzzle.maze import Measures

TOLERANCE = 1e-6
Heat = tuple[float, float]  # at the first move, and at the last


@dataclass(frozen=True)
class Snapshot:
    """A window, and the maze when it was chosen. None of it changes, so threads may share it."""

    graph: StateGraph
    tables: Tables
    aims: Aims
    totals: Totals
    patch: Patch

    def anneal(self, moves: int, heat: Heat, seed: int) -> tuple[Array, float]:
        """New colours for the window, and the gain that they promise."""
        return self._run(moves, heat, seed, np.zeros(0))

    def slopes(self) -> Array:
        """For each of the patch's options, what it alone would do to effort and pincer."""
        slopes = np.zeros(len(self.patch.options.items))
        self._run(0, (1.0, 1.0), 0, slopes)
        return slopes

    def _run(self, moves: int, heat: Heat, seed: int, slopes: Array) -> tuple[Array, float]:
        fixed = self.tables, self.aims, self.patch
        return anneal(*fixed, _copy(self.totals), moves, heat, seed, slopes)


class Draft:
    """A change is judged exactly within its context, and by the last survey beyond. The survey's
    labels keep the maze unique; but on a large grid the score drifts until the next survey."""

    def __init__(self, graph: StateGraph, tables: Tables, aims: Aims, coloring: Coloring) -> None:
        self.graph, self.tables, self.aims = graph, tables, aims
        self._survey = make_survey(tables)
        self.reset(coloring)

    @property
    def coloring(self) -> bytes:
        return self.totals.coloring.tobytes()

    def reset(self, coloring: Coloring) -> None:
        """Survey the whole grid, with a colouring that is known to be unique."""
        self.totals = make_totals(self.graph, coloring)
        self.score = self._judge(self.totals, [], [], -math.inf)
        if self.score == -math.inf:
            raise InternalError("the search has opened a bypass")

    def aim(self, aims: Aims) -> None:
        self.aims = aims
        self.reset(self.coloring)

    def unreached_share(self, window: Sequence[int]) -> float:
        """How weak a place is: the share of its cells, in both views, that no walker reaches."""
        first_turns = self._survey.turns[..., 0, 0][:, window]
        alive = self.totals.coloring[window, None] == self.tables.sequence
        return float(1 - (alive & (first_turns != NO_TURN)).any(axis=2).mean())

    def snapshot(self, window: Sequence[int]) -> Snapshot:
        cells = np.array(window, np.int64)
        patch = make_patch(self.tables, self.aims, self._survey, self.totals.coloring, cells)
        return Snapshot(self.graph, self.tables, self.aims, self.totals, patch)

    def offer(self, window: Sequence[int], colors: Sequence[int] | Array, loss: float = 0) -> bool:
        """Take the colours unless they open a bypass or cost more than `loss`."""
        totals, least = _copy(self.totals), self.score - loss - TOLERANCE
        score = self._judge(totals, window, colors, least)
        if score >= least:
            self.totals, self.score = totals, score
        return score >= least

    def measures(self) -> Measures:
        """The measures as the search sees them, for progress reports."""
        tally, spare = self.totals.tally, len(self.graph.free)
        shares = (
            tally[:, REACHED].min() / spare,
            tally[:, TRAPS].min() / self.graph.last,
            self.totals.waste.sum(axis=2).min() / spare,
            self._meetings().min() / spare,
        )
        return Measures(*(round(min(1.0, max(0.0, float(share))), 3) for share in shares))

    def _meetings(self) -> Array:
        """[walker, route index]: the waste of two walkers who meet there."""
        sums = np.zeros((2, 2, self.graph.last + 1))
        self.totals.waste.cumsum(axis=2, out=sums[:, :, 1:])
        both: Array = sums[0] + sums[1, :, ::-1]
        return both

    def _judge(
        self, totals: Totals, window: Sequence[int], colors: Sequence[int] | Array, least: float
    ) -> float:
        change = np.array(window, np.int64), np.array(colors, np.uint8)
        return judge(self.tables, self.aims, self._survey, totals, *change, least)


def make_aims(graph: StateGraph, level: Difficulty, target: float = -1) -> Aims:
    """`target` is the number of cells that a walker should enter in vain."""
    # An early trap costs a few cells of coverage, which a larger grid can better afford.
    opening = level.opening * math.sqrt(graph.size.area) / 10
    # Larger grids give up less of their coverage and traps for effort and pincer.
    boost = 1 if len(graph.free) <= SMALL_GRID_CELLS else 1.4
    floor = level.floor * len(graph.free)
    trap = level.trap * cells_per_step(graph)
    weights = (
        level.reached,
        trap,
        level.spread,
        opening,
        boost * level.effort,
        boost * level.pincer,
    )
    numbers = (*weights, level.meeting, floor, math.ceil(level.quota * graph.last), target)
    limits = (level.trap_depth, level.stretch, level.dead_end_limit or 0, level.forks)
    return Aims._make((*map(float, numbers), *limits))


def cells_per_step(graph: StateGraph) -> float:
    """The measures are shares, so a step is worth as many cells as there are for each."""
    return min(4, max(1.5, len(graph.free) / graph.last))


def _copy(totals: Totals) -> Totals:
    return Totals._make(array.copy() for array in totals)

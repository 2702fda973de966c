"""The maze that the solver works on. It is always unique, and takes only colours that pay."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple

from cpmaze.errors import InternalError
from cpmaze.generation.area import Area, Survey, surroundings, whole_area
from cpmaze.generation.graph import Coloring
from cpmaze.generation.job import Job
from cpmaze.generation.scoring.demands import Costs, Demands
from cpmaze.generation.scoring.tally import (
    REACHED,
    Tallies,
    count,
    counts_of,
    measures_of,
    score_of,
)
from cpmaze.puzzle.maze import Measures

AREA_CELLS = 150  # around a window; a grid with no more off the route is scored whole
TOLERANCE = 1e-6


class Scored(NamedTuple):
    coloring: bytes
    tally: Tallies
    score: float
    costs: Costs

    @property
    def rank(self) -> tuple[int, int, float]:
        return -self.costs.violation, -self.costs.changes, self.score


class CurrentMaze:
    """On a large grid, a change is scored exactly within its area, and by the last survey beyond.
    The survey's labels keep the maze unique, but the score drifts until the next survey.

    It may accept a loss, so `peak` is the highest that `now` has been.
    """

    def __init__(self, job: Job, coloring: Coloring, area_cells: int = AREA_CELLS) -> None:
        graph, self._own, self._area_cells = job.graph, job.own, area_cells
        self.demands = Demands(graph, job.given, coloring)
        self.graph, self.aims, self.is_small = graph, job.aims, len(graph.free) <= AREA_CELLS
        self._whole, self._survey = whole_area(graph), None if self.is_small else Survey()
        self.now = self.peak = self._surveyed = self._count_whole(bytes(coloring))

    def area_around(self, cells: Sequence[int]) -> Area:
        if self._survey is None:
            return self._whole
        around = surroundings(self.graph, cells, self._area_cells)
        return Area(self.graph, around, self._survey, self.now.coloring)

    def offer(self, colors: Mapping[int, int], loss: float) -> None:
        """Take the new colours, or else those parts of them that cost no more than `loss`."""
        changed = {cell: k for cell, k in colors.items() if k != self.now.coloring[cell]}
        if not changed:
            return
        area, parts = self.area_around(list(colors)), list(self.graph.groups(changed))
        before, rest = self.now, 0.0 if self.is_small else self.now.tally - self._count(area)
        counted = cache(partial(count, area, self.aims))  # the parts may add up to the whole again
        for cells in [list(changed), *parts] if len(parts) > 1 else parts:
            coloring = bytearray(self.now.coloring)
            for cell in cells:
                coloring[cell] = changed[cell]
            paint = bytes(coloring)
            if paint != self.now.coloring and (tally := counted(paint)) is not None:
                score = score_of(self.aims, tally := tally + rest)
                costs = self.demands.costs(paint)
                worth = score + self.demands.worth(costs, self.now.costs)
                pays = worth >= self.now.score - loss - TOLERANCE
                if pays and (not self._own or self._own.allows(paint)):
                    self.now = Scored(paint, tally, score, costs)
        if self.now is not before and self._survey:
            self._count(area, self._survey)
        if self.now.rank >= self.peak.rank:
            self.peak = self.now

    def survey(self) -> None:
        """Find the peak's true score. Go on from it, unless the last survey found better."""
        if self._survey:
            found = self._count_whole(self.peak.coloring)
            if found.rank < self._surveyed.rank:
                found = self._count_whole(self._surveyed.coloring)
            self.now = self.peak = self._surveyed = found

    def measures(self) -> Measures:
        tally = self.peak.tally
        return measures_of(self.graph, counts_of(self.aims, tally), tally[:, :REACHED])

    def _count_whole(self, coloring: bytes) -> Scored:
        tally = _checked(count(self._whole, self.aims, coloring, self._survey))
        return Scored(coloring, tally, score_of(self.aims, tally), self.demands.costs(coloring))

    def _count(self, area: Area, survey: Survey | None = None) -> Tallies:
        return _checked(count(area, self.aims, self.now.coloring, survey))


def _checked(tally: Tallies | None) -> Tallies:
    if tally is None:
        raise InternalError("the search has opened a bypass")
    return tally

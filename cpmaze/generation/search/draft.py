"""The maze under construction: it takes new colours for a window only if they are no worse."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from cpmaze.analysis.measures import TRAP_DEPTH
from cpmaze.generation.clock import Clock
from cpmaze.generation.difficulty import DIFFICULTIES, Difficulty
from cpmaze.generation.graph import Coloring
from cpmaze.generation.search.flow import View
from cpmaze.generation.search.score import Tally, count_cells, judge_steps, score
from cpmaze.generation.search.windows import Window, make_window
from cpmaze.puzzle.maze import Measures

TOLERANCE = 1e-6
Change = tuple[Window, Mapping[int, int]]


@dataclass(frozen=True)
class Survey:
    """A whole colouring and what is known of it. Lists have one item for each view."""

    coloring: Coloring
    origins: list[dict[int, int]]
    turns: list[dict[int, int]]
    tallies: list[Tally]


class Draft:
    """Changes are judged one by one in their context, and confirmed together on the whole grid.

    `survey` is always a unique maze and its score never falls. `coloring` and `tallies` run ahead
    of it by the changes that wait for `confirm`.
    """

    survey: Survey
    coloring: Coloring
    tallies: list[Tally]

    def __init__(
        self, views: Sequence[View], difficulty: Difficulty, coloring: Coloring, clock: Clock
    ) -> None:
        self.views = views
        self.graph = views[0].graph
        self.difficulty = difficulty
        self._clock = clock
        self._waiting: list[Change] = []
        self.reset(coloring)

    @property
    def score(self) -> float:
        return self._score(self.tallies)

    def reset(self, coloring: Coloring) -> None:
        """Start again from a colouring that is known to be unique."""
        self._adopt(self._take_survey(coloring))

    def offer(self, window: Window, colors: Mapping[int, int]) -> bool:
        """Take the colours unless they open a bypass or lower the score. True if it rises."""
        changed = {cell: color for cell, color in colors.items() if color != self.coloring[cell]}
        if not changed:
            return False
        coloring = _recolored(self.coloring, [(window, changed)])
        origins = [
            view.origins(coloring, window.context, view.inflow(coloring, window.border, known))
            for view, known in zip(self.views, self.survey.origins, strict=True)
        ]
        if self._on_bypass(origins):
            return False
        tallies = [self._retally(side, coloring, (window, changed)) for side in range(2)]
        gain = self._score(tallies) - self._score(self.tallies)
        if gain >= -TOLERANCE:
            self.coloring, self.tallies = coloring, tallies
            self._waiting.append((window, changed))
        return gain > TOLERANCE

    def borrow(self, coloring: Coloring) -> None:
        """Offer each region the colours that it has in another unique maze.

        A bypass stays within one region, so any mix of two unique mazes is unique.
        """
        for region in self.graph.regions():
            self.offer(make_window(self.graph, region), {cell: coloring[cell] for cell in region})

    def confirm(self) -> None:
        """Survey the whole grid, and undo the changes that did harm beyond their context."""
        changes, old = self._waiting, self.survey
        while changes:
            new = self._take_survey(_recolored(old.coloring, changes))
            if bypass := self._on_bypass(new.origins):
                kept = [change for change in changes if bypass.isdisjoint(change[1])]
            elif self._score(new.tallies) >= (self._score(old.tallies) - TOLERANCE):
                self._adopt(new)
                return
            else:
                kept = [c for c in changes if self._worth(new, c[0]) >= self._worth(old, c[0])]
            changes = kept if len(kept) < len(changes) else []
        self._adopt(old)

    def measures(self) -> Measures:
        """The confirmed maze's measures as the search sees them, for progress reports."""
        graph, survey = self.graph, self.survey
        traps = [tally.traps for tally in survey.tallies]
        if self.difficulty.trap_depth != TRAP_DEPTH:
            hard, steps = DIFFICULTIES["hard"], range(graph.last)
            traps = [judge_steps(view, survey.coloring, steps, hard)[0] for view in self.views]
        spare = len(graph.free)
        return Measures(
            coverage=round(min(t.reached for t in survey.tallies) / spare, 3),
            traps=round(min(mask.bit_count() for mask in traps) / graph.last, 3),
            effort=round(min(min(t.random, t.seeking) for t in survey.tallies) / spare, 3),
        )

    def _score(self, tallies: Sequence[Tally]) -> float:
        return score(self.graph, tallies, self.difficulty)

    def _adopt(self, survey: Survey) -> None:
        self.survey, self.coloring, self.tallies = survey, survey.coloring, survey.tallies
        self._waiting = []

    def _take_survey(self, coloring: Coloring) -> Survey:
        survey = Survey(coloring, [], [], [])
        for view in self.views:
            self._clock.check()
            survey.origins.append(view.origins(coloring, self.graph.free))
            survey.turns.append(view.turns(coloring, self.graph.free))
            self._clock.check()
            steps = judge_steps(view, coloring, range(self.graph.last), self.difficulty)
            survey.tallies.append(Tally(*count_cells(survey.turns[-1].values()), *steps))
        return survey

    def _on_bypass(self, origins: Sequence[Mapping[int, int]]) -> set[int]:
        forward, backward = origins
        last = self.graph.last
        return {cell for cell, origin in forward.items() if origin + backward[cell] < last}

    def _retally(self, side: int, coloring: Coloring, change: Change) -> Tally:
        """One view's tally as it would be with this change."""
        view, tally, (window, changed) = self.views[side], self.tallies[side], change
        before, after = (
            count_cells(
                view.turns(
                    colors,
                    window.context,
                    view.inflow(colors, window.border, self.survey.turns[side]),
                ).values()
            )
            for colors in (self.coloring, coloring)
        )
        steps = view.steps_beside(self.graph.within(changed, self.difficulty.reach))
        others = ~sum(1 << step for step in steps)
        traps, faults = judge_steps(view, coloring, steps, self.difficulty)
        return Tally(
            tally.reached + after[0] - before[0],
            tally.random + after[1] - before[1],
            tally.seeking + after[2] - before[2],
            tally.traps & others | traps,
            tally.faults & others | faults,
        )

    def _worth(self, survey: Survey, window: Window) -> float:
        """The score of the part of a survey that lies around one window."""
        around = self.graph.within(window.cells, self.difficulty.reach)
        tallies = []
        for view, turns, whole in zip(self.views, survey.turns, survey.tallies, strict=True):
            steps = sum(1 << step for step in view.steps_beside(around))
            cells = count_cells(turns[cell] for cell in window.context)
            tallies.append(Tally(*cells, whole.traps & steps, whole.faults & steps))
        return self._score(tallies)


def _recolored(coloring: Coloring, changes: Sequence[Change]) -> Coloring:
    result = list(coloring)
    for _, colors in changes:
        for cell, color in colors.items():
            result[cell] = color
    return result

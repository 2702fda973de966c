"""The complete model of one window: variables, constraints and objective."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

from cpmaze.generation.cpsat.blocking import Blocking
from cpmaze.generation.cpsat.colors import Colors
from cpmaze.generation.cpsat.decoys import reward_lures, reward_reach
from cpmaze.generation.cpsat.logic import Logic
from cpmaze.generation.cpsat.rim import survey_rim
from cpmaze.generation.cpsat.traps import limit_dead_ends, reward_spread, trap_literals
from cpmaze.generation.difficulty import Difficulty
from cpmaze.generation.graph import Coloring
from cpmaze.generation.search.flow import View
from cpmaze.generation.search.score import SHORTFALL, Tally, leanings, shortfall
from cpmaze.generation.search.windows import Window

# How many cells of effort a wrong turn is worth depends on what lies behind it, which the model
# does not count. Each window guesses, and the score keeps the guesses that pay.
LURE_CELLS = (1, 3)


@dataclass(frozen=True)
class Task:
    """A window, and the state of the search when it was chosen. None of it ever changes."""

    views: Sequence[View]
    difficulty: Difficulty
    window: Window
    coloring: Coloring
    origins: Sequence[Mapping[int, int]]
    tallies: Sequence[Tally]
    seed: int


class WindowModel:
    """The blocking constraints are prepared here, but posted by the cut loop."""

    def __init__(self, task: Task) -> None:
        self.task = task
        self.graph = task.views[0].graph
        self.rim = survey_rim(task.views, task.coloring, task.window, task.origins)
        self.logic = Logic()
        self.colors = Colors(self.logic, self.graph, self.rim.spans, task.coloring)
        self.blocking = Blocking(self.colors, self.rim.spans, self.rim.detours)
        self._rng = Random(task.seed)
        self._reward_decoys()
        self._reward_traps()
        self.colors.break_ties(self._rng)
        self.logic.maximize()

    def _reward_decoys(self) -> None:
        task, rules = self.task, self.task.difficulty
        if not rules.reached:
            return
        shares = leanings([tally.reached for tally in task.tallies])
        for view, origins, share in zip(task.views, self.rim.origins, shares, strict=True):
            reward_reach(self.colors, view, origins, share * rules.reached + rules.wasted / 4)
            reward_lures(self.colors, view, self._rng.choice(LURE_CELLS) * rules.wasted / 2)

    def _reward_traps(self) -> None:
        task, rules = self.task, self.task.difficulty
        shares = leanings([tally.traps.bit_count() for tally in task.tallies])
        around = self.graph.within(task.window.cells, rules.reach)
        for view, tally, share in zip(task.views, task.tallies, shares, strict=True):
            steps = view.steps_beside(around)
            traps = trap_literals(self.colors, view, steps, rules.trap_depth)
            urgency = SHORTFALL if shortfall(self.graph, tally, rules) else 0
            for literal in traps.values():
                self.logic.reward(literal, share * rules.trap + urgency * share)
            reward_spread(self.colors, traps, tally.traps, rules)
            if rules.dead_end_limit is not None:
                limit_dead_ends(self.colors, view, steps, rules)

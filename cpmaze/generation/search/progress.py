"""What the stages of a search share: the draft, the work that is spent, and the best maze."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

from cpmaze.generation.anneal.tables import FAULTS, TRAPS, make_tables
from cpmaze.generation.difficulty import DIFFICULTIES, HARD, Difficulty
from cpmaze.generation.methods import Job
from cpmaze.generation.proofs import blank_coloring
from cpmaze.generation.search.draft import Draft, make_aims
from cpmaze.generation.search.greedy import greedy_coloring
from cpmaze.puzzle.maze import Measures

PILOT_SHARE = 0.3  # of the first stage's work, to find out how much effort the route permits

# A function that improves the draft with an amount of work, and that amount.
Stage = tuple[Callable[["Search", float], None], float]


class Search:
    """Work is counted in units of about a second of one core, and never timed."""

    def __init__(
        self, job: Job, level: Difficulty | None = None, start_blank: bool = False
    ) -> None:
        self.job, self.graph, self.rng = job, job.graph, job.rng
        self.level = level or DIFFICULTIES[job.settings.difficulty]
        self.cells = self.graph.free  # those that can matter
        job.log.best = start = blank_coloring(self.graph, job.clock)
        if self.level.dead_end_limit is not None:
            nearby = self.graph.within(self.graph.route, self.level.dead_end_limit + 1)
            self.cells = [cell for cell in self.cells if cell in nearby]
        elif not start_blank:
            job.log.best = start = greedy_coloring(self.graph, start, job.rng, job.clock)
        job.clock.check()
        aims = make_aims(self.graph, self.level)
        self.draft = Draft(self.graph, make_tables(self.graph), aims, start)
        self.spent, self._budget, self._attempts = 0.0, 1.0, 0
        self._best_score = -math.inf
        self._measures: Measures | None = None

    def run(self, stages: Sequence[Stage]) -> None:
        if not self.cells:
            self.job.log.optimal = True
            return
        self._budget = sum(work for _, work in stages)
        if self.level.effort_share is not None:
            self._aim_at_share(self.level.effort_share, *stages[0])
        self.keep()
        for stage, work in stages:
            stage(self, work)
            assert self.job.log.best is not None
            self.draft.reset(self.job.log.best)
        self.job.log.advice += self._advice()

    def keep(self, always: bool = False) -> None:
        """Note the draft if it is the best so far."""
        if always or self.draft.score >= self._best_score:
            self._best_score, self._measures = self.draft.score, self.draft.measures()
            self.job.log.best = self.draft.coloring

    def record(self, stage: str, work: float, new_attempt: bool = True, **facts: Any) -> None:
        self.spent += work
        self._attempts += new_attempt
        self.job.log.add_round(
            stage, self._attempts, progress=self.spent / self._budget, measures=self._measures,
            work=work, **facts,
        )  # fmt: skip

    def _aim_at_share(
        self, share: float, stage: Callable[[Search, float], None], work: float
    ) -> None:
        self._budget, start = self._budget + PILOT_SHARE * work, self.draft.coloring
        self.draft.aim(make_aims(self.graph, HARD))
        self.keep()
        stage(self, PILOT_SHARE * work)
        target = share * self.draft.measures().effort * len(self.graph.free)
        self.draft.aim(make_aims(self.graph, self.level, target))
        if self.level.dead_end_limit is not None:
            self.draft.reset(start)
        self._best_score = -math.inf

    def _advice(self) -> list[str]:
        tally, advice = self.draft.totals.tally, []
        if faults := round(tally[:, FAULTS].sum()):
            advice.append(
                f"At {faults} step(s), a wrong turn runs further than this difficulty allows, or "
                "leads back to the route. Three colours, pins and patterns can force this."
            )
        if (fewest := round(tally[:, TRAPS].min())) < self.draft.aims.quota:
            advice.append(
                f"Only {fewest} of the {self.graph.last} steps have a wrong turn. Straighter runs "
                "with room beside them, or five colours, would allow more."
            )
        return advice

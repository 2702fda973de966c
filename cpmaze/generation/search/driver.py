"""What the stages of a search share: the aims, the work that is spent, and the best maze."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from cpmaze.generation.aims import make_aims
from cpmaze.generation.camouflage import camouflage
from cpmaze.generation.graph import Coloring
from cpmaze.generation.job import Job
from cpmaze.generation.options.difficulty import HARD, Difficulty
from cpmaze.generation.search.greedy import first_coloring
from cpmaze.generation.search.tally import count_steps
from cpmaze.puzzle.maze import Measures

PILOT_SHARE = 0.3  # of the first stage's work, to find out how much effort the route permits

# A function that improves the search's maze with an amount of work, and that amount.
Stage = tuple[Callable[["Search", float], None], float]


class Search:
    """Work is counted in units of about a second of one core, and never timed."""

    def __init__(
        self, job: Job, level: Difficulty, start_blank: bool = False, first: Coloring | None = None
    ) -> None:
        self.job, self.graph, self.rng, self.level = job, job.graph, job.rng, level
        self.cells = self.graph.free  # those that can matter
        if level.dead_end_limit is not None and not self.graph.problem.side:
            nearby = self.graph.within(self.graph.route, level.dead_end_limit + 1)
            self.cells = [cell for cell in self.cells if cell in nearby]
        self.coloring = first or first_coloring(job, start_blank or bool(level.dead_end_limit))
        if self.graph.problem.side and not first:  # to balance the cells that are out of reach
            self.coloring = camouflage(self.graph, self.coloring, self.rng)
        self.aims = make_aims(self.graph, level)
        self.spent, self._budget, self._attempts = 0.0, 1.0, 0
        self.measures: Measures | None = None
        self._time_share = 1.0

    def run(self, stages: Sequence[Stage]) -> None:
        if not self.cells:
            self.job.log.optimal = True
            return
        self._budget = sum(work for _, work in stages)
        if self.level.effort_share is not None:
            self._aim_at_share(self.level.effort_share, *stages[0])
        for stage, work in stages:
            self.job.clock.check()
            stage(self, work)
        self.job.log.advice += self._advice()

    def keep(self, coloring: Coloring, measures: Measures) -> None:
        """Note the best maze so far."""
        self.coloring, self.measures = coloring, measures
        if not self.graph.violation(coloring):
            self.job.log.best = coloring

    def record(self, stage: str, work: float, new_attempt: bool = True, **facts: Any) -> None:
        self.spent += work
        self._attempts += new_attempt
        self.job.log.add_round(
            stage, self._attempts, progress=self.spent / self._budget, measures=self.measures,
            work=work, **facts,
        )  # fmt: skip

    def pace(self, work: float, time_share: float) -> Callable[..., float]:
        """A function that says how far a stage is, given any work that is not yet recorded.

        Under a time limit that the work would pass, it goes by the clock instead, within this share
        of the time that is left.
        """
        clock, first_spent, first_elapsed = self.job.clock, self.spent, self.job.clock.elapsed
        seconds = max(1e-9, self._time_share * time_share * clock.remaining)

        def progress(unrecorded: float = 0) -> float:
            by_work = (self.spent + unrecorded - first_spent) / work
            by_time = (clock.elapsed - first_elapsed) / seconds - 0.05
            self.job.log.hurried |= by_time >= 1 and by_work < 0.99
            return max(by_work, by_time)

        return progress

    def _aim_at_share(
        self, share: float, stage: Callable[[Search, float], None], work: float
    ) -> None:
        self._budget, start = self._budget + PILOT_SHARE * work, self.coloring
        self.aims, self._time_share = make_aims(self.graph, HARD), PILOT_SHARE
        stage(self, PILOT_SHARE * work)
        assert self.measures is not None
        target = share * self.measures.effort * len(self.graph.free)
        self.aims, self._time_share = make_aims(self.graph, self.level, target), 1.0
        if self.level.dead_end_limit is not None:
            self.job.log.best = self.coloring = start

    def _advice(self) -> list[str]:
        if not self.aims.dead_end_limit:
            return []
        (traps, faults), advice = count_steps(self.graph, self.aims, self.coloring), []
        if faults:
            advice.append(
                f"At {faults} step(s), a wrong turn runs further than this difficulty allows, or "
                "leads back to the route. Three colours, pins and patterns can force this."
            )
        if traps < self.aims.quota:
            advice.append(
                f"Only {traps} of the {self.graph.last} steps have a wrong turn. Straighter runs "
                "with room beside them, or five colours, would allow more."
            )
        return advice

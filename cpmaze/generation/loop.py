"""The one search loop. It owns the best maze, the trace, the clock and Ctrl-C."""

from __future__ import annotations

from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from pkgutil import resolve_name
from typing import Any, NamedTuple

from cpmaze.generation.clock import Clock, TimeUp
from cpmaze.generation.graph import Coloring
from cpmaze.generation.job import Job
from cpmaze.generation.result import GaveUp, Impossible, OnRound, Round
from cpmaze.puzzle.maze import Measures


@dataclass(frozen=True)
class Step:
    """What a stage has found. It gives only the parts that are new."""

    coloring: Coloring | None = None  # unique; the next stage starts from the last one
    measures: Measures | None = None  # of that colouring, as the stage sees them
    round: Round | None = None  # work for the trace; a stage counts its attempts from 1
    objective: float | None = None  # in one whole model, that of the best maze
    bound: float | None = None  # and a bound on that of any maze
    job: Job | None = None  # the job from now on
    facts: Mapping[str, Any] = field(default_factory=dict)  # for the maze file, and nothing else
    advice: Sequence[str] = ()
    hurried: bool = False  # the time limit made it leave something out


Steps = Generator[Step, None, None]


@dataclass
class Allowance:
    """A stage's work, in units of about a second of one core, and its part of a time limit."""

    work: float
    clock: Clock
    report: Callable[[Step], None]  # for a stage that learns of a round where it cannot yield
    spent: float = 0.0

    def progress(self, unrecorded: float = 0) -> float:
        """From 0 to 1. Under a time limit that the work would pass, it goes by the clock."""
        return max((self.spent + unrecorded) / self.work, self.clock.used - 0.05)


class Stage(NamedTuple):
    """A row of a plan. Numba and OR-Tools load slowly, so a stage is imported only if it runs."""

    name: str  # `file:function`, in the folder `stages`
    runs: object = True
    work: float = 0  # at a budget of 1
    time: float = 1  # as a share of what a time limit has left

    def steps(self, job: Job, start: Coloring, allowance: Allowance) -> Steps:
        steps: Steps = resolve_name(f"cpmaze.generation.stages.{self.name}")(job, start, allowance)
        return steps


Plan = Callable[["Search"], Sequence[Stage]]


def only(*stages: Stage) -> Plan:
    return lambda _: stages


class Search:
    def __init__(self, job: Job, on_round: OnRound | None = None) -> None:
        self.job, self._on_round = job, on_round
        self.coloring: Coloring = ()  # the last step's
        self.best: Coloring | None = None  # the last that met all constraints
        self.objective: float | None = None
        self.bound: float | None = None
        self.trace: list[Round] = []
        self.facts: dict[str, Any] = {}
        self.advice: list[str] = []
        self.hurried = False
        self.end: BaseException | None = None  # what cut the search short
        self._measures: Measures | None = None
        self._spent = 0.0

    @property
    def is_proven(self) -> bool:
        return self.bound is not None and self.objective == self.bound

    def run(self, *plans: Plan) -> None:
        """A plan is read anew before each stage, since its rows depend on what was found."""
        try:
            for plan in plans:
                row = 0
                while row < len(stages := plan(self)):
                    if stages[row].runs:
                        self._run_stage(stages[row], sum(s.work for s in stages if s.runs))
                    row += 1
        except (TimeUp, KeyboardInterrupt, GaveUp, Impossible) as end:
            self.end = end
        self.coloring = self.best or self.coloring

    def _run_stage(self, stage: Stage, all_work: float) -> None:
        clock, budget = self.job.clock, self.job.options.budget
        attempts = self.trace[-1].attempt if self.trace else 0

        def report(step: Step) -> None:
            self._keep(step)
            if step.round:
                allowance.spent += step.round.work
                self._record(step, step.round, attempts, all_work * budget)

        if stage.work:
            clock.check()
        allowance = Allowance(stage.work * budget, clock.part(stage.time), report)
        with closing(stage.steps(self.job, self.coloring, allowance)) as steps:
            for step in steps:
                report(step)
        self.hurried |= allowance.spent < 0.99 * allowance.work and not allowance.clock.remaining

    def _keep(self, step: Step) -> None:
        job, best = step.job or self.job, self.best
        if step.coloring is not None:
            self.coloring = step.coloring
            best = step.coloring if job.allows(step.coloring) else best
        self.job, self.best = job, best  # together, whenever Ctrl-C comes
        self.objective = self.objective if step.objective is None else step.objective
        self.bound = self.bound if step.bound is None else step.bound
        self._measures = step.measures or self._measures
        self.facts |= step.facts
        self.advice += step.advice
        self.hurried |= step.hurried

    def _record(self, step: Step, entry: Round, attempts: int, all_work: float) -> None:
        self._spent += entry.work
        entry = replace(
            entry,
            number=len(self.trace) + 1,
            attempt=attempts + entry.attempt,
            measures=self._measures,
            progress=min(1.0, self._spent / all_work) if all_work else entry.progress,
            objective=step.objective,
            bound=None if step.objective is None else step.bound,
            seconds=self.job.clock.elapsed,
        )
        self.trace.append(entry)
        if self._on_round:
            self._on_round(entry)

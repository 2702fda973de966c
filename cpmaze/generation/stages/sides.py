"""One whole model with no objective meets the side constraints, or proves that none can."""

from __future__ import annotations

from contextlib import suppress

from cpmaze.generation.clock import TimeUp
from cpmaze.generation.feasibility.sides import meeting_sides
from cpmaze.generation.graph import Coloring
from cpmaze.generation.job import Job
from cpmaze.generation.loop import Allowance, Step, Steps
from cpmaze.generation.result import GaveUp


def plain_maze(job: Job, start: Coloring, allowance: Allowance) -> Steps:
    """A maze to fall back on, in case the windows have no time to settle."""
    with suppress(TimeUp, GaveUp):
        yield Step(meeting_sides(job.open_graph, start, job.clock.part(0.5)))
        yield Step(start)


def meet_sides(job: Job, start: Coloring, allowance: Allowance) -> Steps:
    yield Step(meeting_sides(job.open_graph, start, job.clock))

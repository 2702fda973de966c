"""The first and the last stage of a fix. They need no solver."""

from __future__ import annotations

from dataclasses import replace

from cpmaze.generation.graph import Coloring, differences
from cpmaze.generation.job import Job
from cpmaze.generation.loop import Allowance, Step, Steps
from cpmaze.generation.stages.first_maze import without_bypasses


def rough_repair(job: Job, start: Coloring, allowance: Allowance) -> Steps:
    """Make the changes that the route and the pins force, and blank the cells of all bypasses."""
    assert job.given is not None
    forced = job.open_graph.conformed(job.given)
    job = replace(job, prepared=job.open_graph, least=len(differences(forced, job.given)))
    coloring = without_bypasses(job.graph, forced, job.blank)
    yield Step(coloring, bound=job.least, job=job, facts={"hint": None})


def count_changes(job: Job, start: Coloring, allowance: Allowance) -> Steps:
    changed = [list(job.graph.size.cell(cell)) for cell in differences(job.given or (), start)]
    yield Step(objective=len(changed), facts={"objective": len(changed), "changed": changed})

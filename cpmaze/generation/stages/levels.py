"""The levels below hard: the effort that they aim at, and where a route keeps them from it."""

from __future__ import annotations

from dataclasses import replace

from cpmaze.generation.graph import Coloring
from cpmaze.generation.job import Job
from cpmaze.generation.loop import Allowance, Stage, Step, Steps
from cpmaze.generation.scoring.tally import count_steps


def pilot(job: Job, start: Coloring, allowance: Allowance) -> Steps:
    """Search as for a hard maze, and then aim at the level's share of that effort."""
    hard = replace(job, options=replace(job.options, difficulty="hard"), focus=job.cells)
    stage, effort = Stage("annealing:anneal" if job.anneals else "windows:solve_windows"), 0.0
    for step in stage.steps(hard, start, allowance):
        effort = step.measures.effort if step.measures else effort
        yield step
    target = (job.level.effort_share or 0) * effort * len(job.graph.free)
    # The dead ends of a hard maze are too long to start from, where they have a limit.
    yield Step(start if job.level.dead_end_limit else None, job=replace(job, target=target))


def advise(job: Job, start: Coloring, allowance: Allowance) -> Steps:
    (traps, faults), advice = count_steps(job.graph, job.aims, start), []
    causes = "Three colours" if job.graph.grid.geometry.is_chequered else "Tight bends, few colours"
    if faults:
        advice.append(
            f"At {faults} step(s), a wrong turn runs further than this difficulty allows, or "
            f"leads back to the route. {causes}, pins and patterns can force this."
        )
    if traps < job.aims.quota:
        advice.append(
            f"Only {traps} of the {job.graph.last} steps have a wrong turn. Straighter runs "
            "with room beside them, or five colours, would allow more."
        )
    yield Step(advice=advice)

"""Random repair, the baseline: recolour the cells of every rival until none is left."""

from __future__ import annotations

import heapq
from itertools import islice

from cpmaze.analysis.enumerator import simple_paths
from cpmaze.analysis.measures import measure_route
from cpmaze.analysis.walks import TARGET
from cpmaze.generation.graph import Coloring
from cpmaze.generation.job import Job
from cpmaze.generation.loop import Allowance, Step, Steps
from cpmaze.generation.result import GaveUp, Round
from cpmaze.puzzle.maze import Measures

MAX_PATHS = 200  # listed in one round; a round that has more repairs those, and the next goes on
MIN_ROUNDS = 200  # a route of more cells than this gets one round for each
SHORTLIST = 40
CELLS_PER_BUDGET = 500_000  # repair-best makes 5000 repairs of a 10x10 grid


def repair(job: Job, start: Coloring, allowance: Allowance) -> Steps:
    """From random colours, or in a fix from the given ones."""
    limit = max(1, round(_round_limit(job) * job.options.budget))
    coloring = _random_coloring(job) if job.given is None else job.graph.conformed(job.given)
    for done in range(1, limit + 1):
        rivals = _repair_round(job, coloring)
        yield Step(round=Round(stage="repair", rivals=rivals, progress=done / limit))
        if not rivals:
            yield Step(coloring)
            return
    raise GaveUp(f"random repair still had rivals after {limit} round(s)")


def repair_best(job: Job, start: Coloring, allowance: Allowance) -> Steps:
    """Keep a shortlist of the repairs with the most coverage, and choose among them by effort."""
    graph, rounds = job.graph, 0
    count = max(1, round(max(10, CELLS_PER_BUDGET // graph.size.area) * job.options.budget))
    shortlist: list[int] = []
    best: Measures | None = None
    for attempt in range(1, count + 1):
        coloring = _random_coloring(job)
        unique = False
        for _ in range(_round_limit(job)):
            rounds += 1
            if unique := not _repair_round(job, coloring):
                break
        yield Step(facts={"repairs": attempt, "rounds": rounds})
        if not unique:
            if best is None and attempt >= 10:
                break
            continue
        reach = min(len(graph.origins(coloring, way)) for way in (1, -1))
        heapq.heappush(shortlist, reach)
        if len(shortlist) > SHORTLIST and heapq.heappop(shortlist) == reach < shortlist[0]:
            continue
        measures = measure_route(graph.puzzle(coloring), graph.problem.route.cells)
        if best is None or (measures.effort, measures.coverage) > (best.effort, best.coverage):
            yield Step(coloring, best := measures)
        yield Step(round=Round(stage="repair", attempt=attempt, progress=attempt / count))
    if best is None:
        raise GaveUp(f"all {attempt} random repairs ran out of rounds")


def _random_coloring(job: Job) -> list[int]:
    coloring = job.graph.route_coloring()
    for cell in job.graph.free:
        colors = job.graph.domain(cell)
        coloring[cell] = colors[int(job.rng.random() * len(colors))]
    return coloring


def _repair_round(job: Job, coloring: list[int]) -> int:
    """List the solutions, give their off-route cells new colours, and count the rivals."""
    graph, area, sequence = job.graph, job.graph.size.area, job.graph.rule.cycle
    route = [place * area + cell for cell, place in graph.route_states]
    goals = [place * area + cell for (cell, place), i in graph.step.items() if i == graph.last]

    def moves(state: int, way: int) -> list[int]:
        place = graph.onward[way][state // area]
        return [
            place * area + n for n in graph.near[state % area] if coloring[n] == sequence[place]
        ]

    def successors(state: int) -> list[int]:
        return [TARGET] if state in goals else moves(state, 1)

    def predecessors(state: int) -> list[int]:
        return goals if state == TARGET else [s for s in moves(state, -1) if s not in goals]

    used: set[int] = set()
    rivals = 0
    paths = simple_paths(successors, predecessors, route[0], TARGET, len(sequence) * area + 2)
    for *path, _ in islice(paths, MAX_PATHS):
        job.clock.check()
        if path != route:
            rivals += 1
            used.update(path)
    for cell in sorted({state % area for state in used}.difference(graph.index)):
        colors = graph.domain(cell)
        drawn = job.rng.randrange(len(colors))
        coloring[cell] = colors[(drawn + (colors[drawn] == coloring[cell])) % len(colors)]
    return rivals


def _round_limit(job: Job) -> int:
    return max(MIN_ROUNDS, len(job.graph.route))

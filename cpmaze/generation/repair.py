"""Random repair, the baseline: recolour the cells of every rival until none is left."""

from __future__ import annotations

import heapq
from itertools import islice
from random import Random

from cpmaze.analysis.enumerator import simple_paths
from cpmaze.analysis.measures import measure_route
from cpmaze.generation.clock import Clock
from cpmaze.generation.graph import Coloring, StateGraph
from cpmaze.generation.methods import Job
from cpmaze.generation.result import GaveUp
from cpmaze.puzzle.maze import Measures

MAX_PATHS = 200  # listed in one round; a round that has more repairs those, and the next goes on
MIN_ROUNDS = 200  # a route of more cells than this gets one round for each
SHORTLIST = 40
CELLS_PER_BUDGET = 500_000  # repair-best makes 5000 repairs of a 10x10 grid


def repair(job: Job) -> None:
    graph, budget, rng, clock, log = job.graph, job.settings.budget, job.rng, job.clock, job.log
    limit = max(1, round(_round_limit(graph) * budget))
    coloring = _random_coloring(graph, rng)
    for done in range(1, limit + 1):
        rivals = _repair_round(graph, coloring, rng, clock)
        log.add_round(1, rivals, 0, None, done / limit)
        if not rivals:
            log.best = coloring
            return
    raise GaveUp(f"random repair still had rivals after {limit} round(s)")


def repair_best(job: Job) -> None:
    """Keep a shortlist of the repairs with the most coverage, and choose among them by effort."""
    graph, budget, rng, clock, log = job.graph, job.settings.budget, job.rng, job.clock, job.log
    count = max(1, round(max(10, CELLS_PER_BUDGET // graph.size.area) * budget))
    route = [graph.size.cell(cell) for cell in graph.route]
    shortlist: list[int] = []
    best: Measures | None = None
    log.facts.update(repairs=0, rounds=0)
    for attempt in range(1, count + 1):
        coloring = _random_coloring(graph, rng)
        unique = False
        for _ in range(_round_limit(graph)):
            log.facts["rounds"] += 1
            if unique := not _repair_round(graph, coloring, rng, clock):
                break
        log.facts["repairs"] = attempt
        if not unique:
            if best is None and attempt >= 10:
                break
            continue
        reach = min(len(graph.reached(coloring, way)) for way in (1, -1))
        heapq.heappush(shortlist, reach)
        if len(shortlist) > SHORTLIST and heapq.heappop(shortlist) == reach < shortlist[0]:
            continue
        measures = measure_route(graph.puzzle(coloring), route)
        if best is None or (measures.effort, measures.coverage) > (best.effort, best.coverage):
            best, log.best = measures, coloring
        log.add_round(attempt, 0, 0, best, attempt / count)
    if best is None:
        raise GaveUp(f"all {log.facts['repairs']} random repairs ran out of rounds")


def _round_limit(graph: StateGraph) -> int:
    return max(MIN_ROUNDS, len(graph.route))


def _random_coloring(graph: StateGraph, rng: Random) -> Coloring:
    coloring = rng.choices(range(graph.colors), k=graph.size.area)
    for i, cell in enumerate(graph.route):
        coloring[cell] = i % graph.colors
    return coloring


def _repair_round(graph: StateGraph, coloring: Coloring, rng: Random, clock: Clock) -> int:
    """List the solutions, give their off-route cells new colours, and count the rivals."""
    near, colors = graph.near, graph.colors

    def successors(cell: int) -> list[int]:
        wanted = (coloring[cell] + 1) % colors
        return [n for n in near[cell] if coloring[n] == wanted]

    def predecessors(cell: int) -> list[int]:
        wanted = (coloring[cell] - 1) % colors
        return [n for n in near[cell] if coloring[n] == wanted]

    used: set[int] = set()
    rivals = 0
    paths = simple_paths(successors, predecessors, graph.route[0], graph.route[-1])
    for path in islice(paths, MAX_PATHS):
        clock.check()
        if path != graph.route:
            rivals += 1
            used.update(path)
    for cell in sorted(used.difference(graph.index)):
        drawn = rng.randrange(colors)
        coloring[cell] = (drawn + 1) % colors if drawn == coloring[cell] else drawn
    return rivals

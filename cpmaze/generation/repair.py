"""Random repair, the baseline: recolour the cells of every rival until none is left."""

from __future__ import annotations

import heapq
from itertools import islice
from random import Random

from cpmaze.analysis.enumerator import simple_paths
from cpmaze.analysis.measures import measure_route
from cpmaze.generation.board import Board, Coloring
from cpmaze.generation.clock import Clock
from cpmaze.generation.result import GaveUp, Log
from cpmaze.puzzle.maze import Measures

MAX_PATHS = 200  # listed in one round; a round that has more repairs those, and the next goes on
MIN_ROUNDS = 200  # a route of more cells than this gets one round for each
SHORTLIST = 40
CELLS_PER_BUDGET = 500_000  # repair-best makes 5000 repairs of a 10x10 grid


def repair(board: Board, budget: float, rng: Random, clock: Clock, log: Log) -> None:
    limit = max(1, round(_round_limit(board) * budget))
    coloring = _random_coloring(board, rng)
    for done in range(1, limit + 1):
        rivals = _repair_round(board, coloring, rng, clock)
        log.add_round(1, rivals, 0, None, done / limit)
        if not rivals:
            log.best = coloring
            return
    raise GaveUp(f"random repair still had rivals after {limit} round(s)")


def repair_best(board: Board, budget: float, rng: Random, clock: Clock, log: Log) -> None:
    """Keep a shortlist of the repairs with the most coverage, and choose among them by effort."""
    count = max(1, round(max(10, CELLS_PER_BUDGET // board.size.area) * budget))
    route = [board.size.cell(cell) for cell in board.route]
    shortlist: list[int] = []
    best: Measures | None = None
    log.facts.update(repairs=0, rounds=0)
    for attempt in range(1, count + 1):
        coloring = _random_coloring(board, rng)
        unique = False
        for _ in range(_round_limit(board)):
            log.facts["rounds"] += 1
            if unique := not _repair_round(board, coloring, rng, clock):
                break
        log.facts["repairs"] = attempt
        if not unique:
            if best is None and attempt >= 10:
                break
            continue
        reach = min(len(board.reached(coloring, way)) for way in (1, -1))
        heapq.heappush(shortlist, reach)
        if len(shortlist) > SHORTLIST and heapq.heappop(shortlist) == reach < shortlist[0]:
            continue
        measures = measure_route(board.puzzle(coloring), route)
        if best is None or (measures.effort, measures.coverage) > (best.effort, best.coverage):
            best, log.best = measures, coloring
        log.add_round(attempt, 0, 0, best, attempt / count)
    if best is None:
        raise GaveUp(f"all {log.facts['repairs']} random repairs ran out of rounds")


def _round_limit(board: Board) -> int:
    return max(MIN_ROUNDS, len(board.route))


def _random_coloring(board: Board, rng: Random) -> Coloring:
    coloring = rng.choices(range(board.colors), k=board.size.area)
    for i, cell in enumerate(board.route):
        coloring[cell] = i % board.colors
    return coloring


def _repair_round(board: Board, coloring: Coloring, rng: Random, clock: Clock) -> int:
    """List the solutions, give their off-route cells new colours, and count the rivals."""
    near, colors = board.near, board.colors

    def successors(cell: int) -> list[int]:
        wanted = (coloring[cell] + 1) % colors
        return [n for n in near[cell] if coloring[n] == wanted]

    def predecessors(cell: int) -> list[int]:
        wanted = (coloring[cell] - 1) % colors
        return [n for n in near[cell] if coloring[n] == wanted]

    used: set[int] = set()
    rivals = 0
    paths = simple_paths(successors, predecessors, board.route[0], board.route[-1])
    for path in islice(paths, MAX_PATHS):
        clock.check()
        if path != board.route:
            rivals += 1
            used.update(path)
    for cell in sorted(used.difference(board.index)):
        drawn = rng.randrange(colors)
        coloring[cell] = (drawn + 1) % colors if drawn == coloring[cell] else drawn
    return rivals

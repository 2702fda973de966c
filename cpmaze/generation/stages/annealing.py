"""Anneal a maze: a small one whole and many times over, a large one window by window."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib import import_module

from cpmaze.generation.aims import SMALL_GRID_CELLS
from cpmaze.generation.anneal.compiler import Array
from cpmaze.generation.anneal.current import AnnealedMaze, Heat, Snapshot
from cpmaze.generation.anneal.tiling import at_once, tiling
from cpmaze.generation.graph import Coloring
from cpmaze.generation.job import Job
from cpmaze.generation.loop import Allowance, Step, Steps
from cpmaze.generation.result import Round
from cpmaze.generation.threads import Threads, signals_held

MOVE_WORK = 3e-6
CHAIN_MOVES, CHAIN_HEAT = 130, (9.0, 1.2)  # for each cell of a small grid, in one chain
SWEEP_MOVES, SWEEP_HEAT = 20, (9.0, 1.1)  # for each cell of a large one, in one sweep
REHEAT = 1.4  # a visit to a window begins this much hotter than it ends
WINDOW_SIDE = 6
FEWEST_SWEEPS = 8
ROUND_WINDOWS = 50  # a round is reported after so many, or after a sweep
SLACK = 3  # a window may lose so many times the heat more than it foresaw

Spell = tuple[float, bool]  # its work, and whether the maze's score is now free of drift


def anneal(job: Job, start: Coloring, allowance: Allowance) -> Steps:
    """Under a time limit that the work would pass, it cools by the clock instead."""
    with signals_held():
        maze = AnnealedMaze(job.graph, job.aims, start)
    spells, best = _chains if len(job.graph.free) <= SMALL_GRID_CELLS else _sweeps, maze.score
    yield Step(maze.coloring, maze.measures())
    with Threads(job.threads, job.clock) as threads, ThreadPoolExecutor(1) as loader:
        if job.options.method == "cpsat":
            loader.submit(import_module, "cpmaze.generation.cpsat")  # while the annealer works
        for attempt, (work, is_exact) in enumerate(_held(spells(job, maze, allowance, threads)), 1):
            if is_exact and maze.score >= best:
                best = maze.score
                yield Step(maze.coloring, maze.measures())
            yield Step(round=Round(stage="anneal", attempt=attempt, work=work))
            if is_exact and allowance.progress() >= 1:
                return


def _held(spells: Iterator[Spell]) -> Iterator[Spell]:
    """Ctrl-C waits for the end of a spell. Holding it back for each kernel would cost more."""
    while True:
        with signals_held():
            spell = next(spells, None)
        if spell is None:
            return
        yield spell


def _chains(
    job: Job, maze: AnnealedMaze, allowance: Allowance, threads: Threads
) -> Iterator[Spell]:
    """Chains differ more than they improve with length, so run many short ones."""
    cells, work = list(job.cells), allowance.work
    count = max(1, round(work / (MOVE_WORK * CHAIN_MOVES * len(cells))))
    moves = math.ceil(work / count / MOVE_WORK)
    snapshot = maze.snapshot(cells)
    regions = list(job.graph.groups(job.graph.free))
    seed = job.rng.randrange(2**60)
    tasks = (partial(snapshot.anneal, moves, CHAIN_HEAT, seed + 7919 * i) for i in range(count))
    for colors, _gain in threads.in_order(tasks, 2 * job.threads):
        _combine(maze, cells, colors, regions)
        yield moves * MOVE_WORK, True


def _combine(maze: AnnealedMaze, cells: list[int], colors: Array, regions: list[list[int]]) -> None:
    """Keep the better maze, and offer it each region as the other has it."""
    other = maze.totals.coloring.copy()
    if not maze.offer(cells, colors):
        other[cells] = colors
    for region in regions:
        if (other[region] != maze.totals.coloring[region]).any():
            maze.offer(region, other[region])


def _sweeps(
    job: Job, maze: AnnealedMaze, allowance: Allowance, threads: Threads
) -> Iterator[Spell]:
    (hot, cold), work = SWEEP_HEAT, allowance.work
    per_sweep = MOVE_WORK * len(job.cells)
    count = max(FEWEST_SWEEPS, round(work / (SWEEP_MOVES * per_sweep)))
    unrecorded = 0.0

    def tasks(windows: list[list[int]]) -> Iterator[Callable[[], tuple[list[int], Array, float]]]:
        for window in windows:
            heat = hot * (cold / hot) ** min(1.0, allowance.progress(unrecorded))
            moves = math.ceil(len(window) * work / count / per_sweep)
            seed = job.rng.randrange(2**60)
            snapshot = maze.snapshot(window)
            yield partial(_propose, snapshot, window, moves, (REHEAT * heat, heat), seed)

    for _ in range(count):
        windows = tiling(job.graph, job.cells, WINDOW_SIDE, job.rng)
        proposals = threads.in_order(tasks(windows), at_once(windows))
        for done, (window, colors, loss) in enumerate(proposals, 1):
            maze.offer(window, colors, loss)
            unrecorded += work / count * len(window) / len(job.cells)
            if done == len(windows):
                maze.reset(maze.coloring)
            if done == len(windows) or done % ROUND_WINDOWS == 0:
                yield unrecorded, done == len(windows)
                unrecorded = 0.0


def _propose(
    snapshot: Snapshot, window: list[int], moves: int, heat: Heat, seed: int
) -> tuple[list[int], Array, float]:
    colors, gain = snapshot.anneal(moves, heat, seed)
    return window, colors, max(0.0, -gain) + SLACK * heat[1]

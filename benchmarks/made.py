"""Mazes whose route is made for them, against annealing in C that moves the route too."""

from __future__ import annotations

import heapq
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import fmean

from race import peer
from tables import SCRATCH, command, header, maze_of, means, row

import cpmaze
from cpmaze.generation.clock import Clock
from cpmaze.generation.options.puzzle import PuzzleOptions
from cpmaze.puzzle.grid import Grid, Size
from cpmaze.routes.maker import sketch_route
from cpmaze.routes.options import RouteOptions

FIRST_SEED = 1001
WALKS = 100
PEER_CELLS = 6  # the shortest route that together.c takes


def nearest_first(maze: cpmaze.Maze, way: int) -> float:
    """The share of the other cells that a walker enters who always goes on from the open fork
    nearest the far end. It sets out from the start (`way` = 1) or from the goal (-1)."""
    puzzle, rng, wasted = maze.puzzle, Random(0), 0
    first, *_, last = [puzzle.state(cell, i) for i, cell in enumerate(maze.route)][::way]
    for _ in range(WALKS):
        forks, entered = [(0, 0.0, first)], set()
        while (state := heapq.heappop(forks)[2]) != last:
            if state not in entered:
                entered.add(state)
                for ahead in puzzle.moves(state, way):
                    gap = maze.geometry.distance(puzzle.cell(ahead), puzzle.cell(last))
                    heapq.heappush(forks, (gap, rng.random(), ahead))
        wasted += len(set(map(puzzle.cell, entered)) - set(maze.route))
    return wasted / WALKS / (maze.size.area - len(maze.route))


def bends(maze: cpmaze.Maze) -> float:
    ways = map(maze.geometry.direction, maze.route.cells, maze.route.cells[1:])
    return fmean(a != b for a, b in pairwise(ways))


def on_edge(maze: cpmaze.Maze) -> float:
    grid = Grid(maze.size, geometry=maze.geometry)
    return fmean(len(grid.neighbors(cell)) < len(maze.geometry.names) for cell in maze.route)


def figures(mazes: Sequence[cpmaze.Maze]) -> list[str]:
    measures = list(map(cpmaze.measure, mazes))
    return [
        means(measures),
        f"{fmean(fmean(own.known().values()) for own in measures):.3f}",
        f"{fmean(min(nearest_first(maze, way) for way in (1, -1)) for maze in mazes):.3f}",
        *(f"{fmean(map(share, mazes)):.0%}" for share in (bends, on_edge)),
    ]


def build(size: int, seed: int, *options: str) -> tuple[cpmaze.Maze, float]:
    path = Path(SCRATCH.name, "m.json")
    seconds, _ = command("build", f"--size={size}", f"--seed={seed}", *options, "-o", path)
    return cpmaze.load(path), seconds


def searched(side: int, seed: int) -> tuple[cpmaze.Maze, float]:
    """The maze that the route search hands to the solver."""
    size, began = Size(side, side), time.perf_counter()
    route, coloring, _ = sketch_route(PuzzleOptions(size=size), RouteOptions(), seed, Clock(), 1)
    return maze_of(coloring, route), time.perf_counter() - began


def made() -> None:
    header("Grid", "Search", "Time", "Measures", "Their mean", "Nearest-first", "Bends", "Edge")
    for size, count in ((5, 20), (7, 20), (10, 20), (12, 10), (20, 6)):
        seeds, grid = range(FIRST_SEED, FIRST_SEED + count), f"{size}x{size} ({count})"
        mazes, times = zip(*(build(size, seed) for seed in seeds), strict=True)
        row(grid, "the default", f"{fmean(times):.1f} s", *figures(mazes))
        routes = [cpmaze.make_route(size=size, seed=seed, quick=True) for seed in seeds]
        if min(map(len, routes)) >= PEER_CELLS:
            with ThreadPoolExecutor(2) as pool:
                theirs = list(pool.map(partial(peer, "together"), routes, times, seeds))
            row(grid, "`together.c`", f"{fmean(times):.1f} s", *figures(theirs))
        if size == 10:
            alone, times = zip(*(searched(size, seed) for seed in seeds), strict=True)
            row(grid, "the route search alone", f"{fmean(times):.1f} s", *figures(alone))
        for option in ("--hint=none", "--method=anneal") if size == 10 else ():
            mazes, times = zip(*(build(size, seed, option) for seed in seeds), strict=True)
            row(grid, f"`{option.replace('=', ' ')}`", f"{fmean(times):.1f} s", *figures(mazes))

"""The whole command, against annealing in C; on large grids; and in batches."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from statistics import fmean
from threading import Lock
from unittest.mock import patch

from tables import HERE, SCRATCH, command, header, maze_of, means, row, stored_routes

import cpmaze
from cpmaze.puzzle.maze import Measures

ANNEALER_SEEDS = (1, 2)
COMPILER = Lock()


@dataclass(frozen=True)
class Run:
    maze: cpmaze.Maze
    seconds: float
    megabytes: float

    @property
    def measures(self) -> Measures:
        return cpmaze.measure(self.maze)


@cache
def build(route: cpmaze.Route, *options: str) -> Run:
    listed, built = Path(SCRATCH.name, "r.txt"), Path(SCRATCH.name, "m.json")
    cpmaze.save(route, listed)
    cost = command(
        "build", f"--size={route.frame}", "--route", listed, "--seed=1", *options, "-o", built
    )
    return Run(cpmaze.load(built), *cost)


@cache
def program(name: str) -> Path:
    binary = Path(SCRATCH.name, name)
    subprocess.run(["cc", "-O3", "-o", binary, HERE / f"{name}.c", "-lm"], check=True)
    return binary


def peer(name: str, route: cpmaze.Route, seconds: float, seed: int) -> cpmaze.Maze:
    """The maze of a program in C. It prints the colours, and the route if it has moved that."""
    size = route.default_size()
    numbers = " ".join(
        map(str, [size.rows, 4, seconds, seed, len(route), *map(size.number, route)])
    )
    with COMPILER:
        binary = program(name)
    flat = list(map(int, subprocess.check_output([binary], input=numbers, text=True).split()))
    moved = flat[size.area :]
    return maze_of(flat, cpmaze.Route(map(size.cell, moved), size) if moved else route)


def anneal(route: cpmaze.Route, seconds: float) -> list[Measures]:
    """The annealer's mazes for the same route and wall time, one seed on each core."""
    with ThreadPoolExecutor(len(ANNEALER_SEEDS)) as pool:
        mazes = pool.map(partial(peer, "anneal", route, seconds), ANNEALER_SEEDS)
        return list(map(cpmaze.measure, mazes))


def race_row(name: str, routes: Sequence[cpmaze.Route]) -> None:
    runs = [build(route) for route in routes]
    square = len(set(routes[0].default_size())) == 1  # the annealer knows no other grids
    theirs = [
        m for r, run in zip(routes, runs, strict=True) if square for m in anneal(r, run.seconds)
    ]
    seconds = fmean(run.seconds for run in runs)
    row(name, f"{seconds:.1f} s", means(run.measures for run in runs), means(theirs) or "-")


def race() -> None:
    header("Routes", "Time", "cpmaze", "Annealing in C")
    for size in (10, 20, 50, 100):
        routes = stored_routes(size)
        race_row(f"{size}x{size} ({len(routes)})", routes)


def other_routes() -> None:
    header("Routes", "Time", "cpmaze", "Annealing in C")
    race_row("winding, 10x10 (8)", [cpmaze.make_route(size=10, seed=seed) for seed in range(8)])
    for shape in ("snake", "spiral", "heart"):
        race_row(f"{shape}, 20x20", [cpmaze.make_route(size=20, shape=shape)])
    race_row("24 cells, 20x20", [cpmaze.make_route(size=20, length=24, seed=1)])
    race_row("winding, 12x30", [cpmaze.make_route(size="12x30", seed=1)])


def scale() -> None:
    header("Grid", "Jobs", "Time", "Per cell", "Memory", "Measures")
    for size, jobs in ((50, 1), (50, 2), (200, 2)):
        run = build(cpmaze.make_route(size=size, seed=1), f"--jobs={jobs}")
        costs = f"{run.seconds:.1f} s", f"{1000 * run.seconds / size**2:.1f} ms"
        row(f"{size}x{size}", jobs, *costs, f"{run.megabytes:.0f} MB", means([run.measures]))


def batches() -> None:
    header("10x10 data set", "Time", "Measures", "Different routes")
    for count, method in ((1000, "anneal"), (50, "cpsat")):
        path = Path(SCRATCH.name, f"{method}.jsonl")
        options = (f"--count={count}", f"--method={method}", "--size=10", "--seed=1")
        seconds, _ = command("dataset", *options, "-o", path)
        mazes = list(cpmaze.load_all(path))
        measures, routes = means(map(cpmaze.measure, mazes)), len({maze.route for maze in mazes})
        row(f"{count} mazes by `{method}`", f"{seconds:.0f} s", measures, routes)


def first_build() -> None:
    header("`--shape heart --size 20`", "Time")
    with patch.dict(os.environ, NUMBA_CACHE_DIR=str(Path(SCRATCH.name, "cache"))):
        for name in ("with an empty cache", "again"):
            row(name, f"{command('build', '--shape=heart', '--size=20', '--seed=1')[0]:.1f} s")

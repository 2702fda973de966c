"""Reproduce the tables of docs/performance.md.

    python benchmarks/run.py [SECTION...]

It needs a C compiler, and an otherwise idle Unix machine. All sections take 20 to 30 minutes.
"""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple, dataclass
from functools import cache
from pathlib import Path
from random import Random
from statistics import fmean

import cpmaze
from cpmaze.analysis.measures import View
from cpmaze.generation.feasibility import is_possible
from cpmaze.puzzle.maze import Measures

HERE = Path(__file__).parent
SCRATCH = tempfile.TemporaryDirectory()
ANNEALER_SEEDS = (1, 2)


@dataclass(frozen=True)
class Run:
    maze: cpmaze.Maze
    seconds: float
    megabytes: float

    @property
    def measures(self) -> Measures:
        return cpmaze.measure(self.maze)


def command(*arguments: object) -> tuple[float, float]:
    """Run cpmaze as a user would, and give its wall time and peak memory."""
    began = time.perf_counter()
    words = [sys.executable, "-m", "cpmaze", *map(str, arguments)]
    process = subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {' '.join(words)}")
    return time.perf_counter() - began, usage.ru_maxrss / (
        2**20 if sys.platform == "darwin" else 2**10
    )


@cache
def build(route: cpmaze.Route, *options: str) -> Run:
    listed, built = Path(SCRATCH.name, "r.txt"), Path(SCRATCH.name, "m.json")
    cpmaze.save(route, listed)
    cost = command(
        "build", f"--size={route.frame}", "--route", listed, "--seed=1", *options, "-o", built
    )
    return Run(cpmaze.load(built), *cost)


def stored_routes(size: int) -> list[cpmaze.Route]:
    return [cpmaze.read_route(path, size=size) for path in sorted(HERE.glob(f"routes/{size}-*"))]


@cache
def annealer() -> Path:
    binary = Path(SCRATCH.name, "anneal")
    subprocess.run(["cc", "-O3", "-o", binary, HERE / "anneal.c", "-lm"], check=True)
    return binary


def anneal(route: cpmaze.Route, seconds: float) -> list[Measures]:
    """The annealer's mazes for the same route and wall time, one seed on each core."""
    binary, size = annealer(), route.default_size()

    def one(seed: int) -> Measures:
        numbers = [size.rows, 4, seconds, seed, len(route), *map(size.number, route)]
        text = subprocess.check_output([binary], input=" ".join(map(str, numbers)), text=True)
        flat = list(map(int, text.split()))
        grid = tuple(tuple(flat[i : i + size.cols]) for i in range(0, size.area, size.cols))
        return cpmaze.measure(cpmaze.Maze(tuple("abcd"), grid, route.start, route.goal))

    with ThreadPoolExecutor(len(ANNEALER_SEEDS)) as pool:
        return list(pool.map(one, ANNEALER_SEEDS))


def means(measures: Iterable[Measures]) -> str:
    return " / ".join(
        f"{fmean(column):.3f}" for column in zip(*map(astuple, measures), strict=True)
    )


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header(*cells: str) -> None:
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def race_row(name: str, routes: Sequence[cpmaze.Route]) -> None:
    runs = [build(route) for route in routes]
    square = len(set(routes[0].default_size())) == 1  # the annealer knows no other grids
    theirs = [
        m for r, run in zip(routes, runs, strict=True) if square for m in anneal(r, run.seconds)
    ]
    seconds = fmean(run.seconds for run in runs)
    row(name, f"{seconds:.1f} s", means(run.measures for run in runs), means(theirs) or "-")


def race() -> None:
    header("Routes", "Time", "cpmaze", "Annealer")
    for size in (10, 20, 50, 100):
        routes = stored_routes(size)
        race_row(f"{size}x{size} ({len(routes)})", routes)


def other_routes() -> None:
    header("Routes", "Time", "cpmaze", "Annealer")
    race_row("winding, 10x10 (16)", [cpmaze.make_route(size=10, seed=seed) for seed in range(16)])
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


def options() -> None:
    header("Options", "10x10", "20x20")
    cases = [(4, f"--difficulty={level}") for level in ("easy", "medium")]
    for colors, option in cases + [(count, f"--colors={count}") for count in (2, 3, 5, 6)]:
        cells = []
        for size in (10, 20):
            routes = [r for r in stored_routes(size) if is_possible(r, r.default_size(), colors)]
            cells.append(f"{means(build(r, option).measures for r in routes)} ({len(routes)})")
        row(f"`{option.replace('=', ' ')}`", *cells)


def variety() -> None:
    header("Grid", "Cells that differ", "Longest run with no trap", "First trap at step")
    for size in (10, 20):
        shares, longest, first = [], [], []
        for route in stored_routes(size):
            one, two = build(route).maze.puzzle, build(route, "--seed=2").maze.puzzle
            sides = [View(one, route.cells, way) for way in (1, -1)]
            shares.append(fmean(one.color(c) != two.color(c) for c in sides[0].reached()))
            for side in sides:
                runs = bytes(side.trap_steps()).split(b"\1")
                longest.append(max(map(len, runs)))
                first.append(len(runs[0]) + 1)
        row(
            f"{size}x{size}", f"{fmean(shares):.0%}", f"{fmean(longest):.1f}", f"{fmean(first):.1f}"
        )


def walls() -> None:
    header("Wall maze", "Time", "Memory", "Per cell, less start-up")
    path, base = Path(SCRATCH.name, "walls.txt"), (0.0, 0.0)
    for side in (5, 501, 1001, 2001):
        write_wall_maze(path, side)
        seconds, megabytes = min(command("walls", path, "--json") for _ in range(7))
        base = (seconds, megabytes) if side == 5 else base
        micros, size = (seconds - base[0]) * 1e6 / side**2, (megabytes - base[1]) * 2**20 / side**2
        per_cell = f"{micros:.2f} µs, {size:.0f} bytes" if side > 5 else "-"
        row(f"{side}x{side}", f"{seconds:.2f} s", f"{megabytes:.0f} MB", per_cell)


def write_wall_maze(path: Path, side: int) -> None:
    """A perfect maze by the sidewinder method, row by row, so that this process stays small."""
    rng = Random(1)
    with path.open("w") as file:
        for r in range(1, side - 1, 2):
            above, rooms, run = ["#"] * side, ["#"] * side, []
            for c in range(1, side - 1, 2):
                rooms[c] = " "
                run.append(c)
                if c < side - 2 and (r == 1 or rng.random() < 0.5):
                    rooms[c + 1] = " "
                else:
                    above[rng.choice(run)], run = " ", []
            file.write("".join(above) + "\n" + "".join(rooms) + "\n")
        file.write("#" * (side - 2) + " #\n")


# `walls` is first because a child's peak memory starts from its parent's.
SECTIONS = {
    section.__name__: section for section in (walls, race, other_routes, scale, options, variety)
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(SECTIONS):
        sys.exit(f"unknown section {unknown.pop()}; choose from {', '.join(SECTIONS)}")
    for name in sys.argv[1:] or SECTIONS:
        SECTIONS[name]()

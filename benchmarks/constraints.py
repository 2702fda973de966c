"""Fixing a grid, and side constraints."""

from __future__ import annotations

import time
from pathlib import Path
from statistics import fmean

from search import timed
from tables import SCRATCH, command, header, means, row, stored_routes

import cpmaze
from cpmaze.experiments.grids import starting_grid
from cpmaze.generation.options.puzzle import PuzzleOptions
from cpmaze.generation.result import BuildResult


def fixes() -> None:
    """The whole command, for its memory; and without start-up, for the times of both methods."""
    cases = (("dense", 10), ("dense", 20), ("dense", 50), ("dense", 100), ("random", 100))
    grids = {case: [_grid(case[0], route) for route in stored_routes(case[1])] for case in cases}
    header("Grids", "Proven", "Changed", "Time", "Command", "Memory", "By repair", "Its time")
    usage = {case: [_command(maze) for maze in mazes] for case, mazes in grids.items()}
    cpmaze.build(size=5)  # to load the solver
    for (kind, size), mazes in grids.items():
        (ours, slowest), (theirs, their_slowest) = (_fixed(mazes, m) for m in ("cpsat", "repair"))
        seconds, memory = map(max, zip(*usage[kind, size], strict=True))
        row(
            f"{kind} {size}x{size}",
            f"{sum(result.status == 'optimal' for result in ours)} of {len(mazes)}",
            f"{fmean(len(result.changed) for result in ours):.0f}",
            f"{slowest:.2f} s",
            f"{seconds:.1f} s",
            f"{memory:.0f} MB",
            f"{fmean(len(result.changed) for result in theirs if result.maze):.0f}",
            f"{their_slowest:.2f} s",
        )


def sides() -> None:
    header("Routes", "Options", "Time", "Measures")
    made = [cpmaze.make_route(size=30, seed=seed, max_run=2) for seed in range(2)]
    for routes in (stored_routes(10), made):
        for name, options in (
            ("none", {}),
            ("`--counts equal`", {"counts": "equal"}),
            ("and `--max-run 2 --fences`", {"counts": "equal", "max_run": 2, "fences": True}),
        ):
            mazes, seconds = zip(*(timed(route, **options) for route in routes), strict=True)
            found = means(map(cpmaze.measure, mazes))
            row(f"{routes[0].frame} ({len(routes)})", name, f"{fmean(seconds):.1f} s", found)


def _grid(kind: str, route: cpmaze.Route) -> cpmaze.Maze:
    problem = PuzzleOptions().problem(route)
    return starting_grid(kind, problem, seed=1)


def _command(maze: cpmaze.Maze) -> tuple[float, float]:
    cpmaze.save(maze, path := Path(SCRATCH.name, "grid.json"))
    return command("fix", path, "--seed=1")


def _fixed(mazes: list[cpmaze.Maze], method: str) -> tuple[list[BuildResult], float]:
    results, slowest = [], 0.0
    for maze in mazes:
        began = time.perf_counter()
        results.append(cpmaze.fix(maze, method=method, seed=1))
        slowest = max(slowest, time.perf_counter() - began)
    return results, slowest

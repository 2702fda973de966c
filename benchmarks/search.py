"""The parts and options of the search, in this process, so without start-up."""

from __future__ import annotations

import time
from collections.abc import Sequence
from random import Random
from statistics import fmean, median
from typing import Any

from tables import header, means, row, stored_routes

import cpmaze
from cpmaze.puzzle.geometry import SQUARE, Geometry
from cpmaze.puzzle.grid import Cell, Grid, Size

ENDLESS = 10**6


def timed(route: cpmaze.Route | None, seed: int = 1, **options: Any) -> tuple[cpmaze.Maze, float]:
    began = time.perf_counter()
    result = cpmaze.build(route, seed=seed, **options)
    assert result.maze, result.reason
    return result.maze, time.perf_counter() - began


def measured(routes: Sequence[cpmaze.Route], **options: Any) -> str:
    return means(cpmaze.measure(timed(route, **options)[0]) for route in routes)


def ablation() -> None:
    arms: dict[str, dict[str, Any]] = {
        "`--method anneal`": {"method": "anneal"},
        "`--hint none`": {"hint": "none"},
    }
    header("Grid", "Search", "Time", "Measures", "Their mean")
    for size in (10, 20, 50):
        cases = stored_routes(size)
        runs = {"the default": [timed(case) for case in cases]}
        # The default has the other of these two hints.
        other = "anneal" if size <= 12 else "greedy"
        for name, options in (arms | {f"`--hint {other}`": {"hint": other}}).items():
            runs[name] = [
                timed(case, **options, budget=ENDLESS, time_limit=seconds)
                for case, (_, seconds) in zip(cases, runs["the default"], strict=True)
            ]
        if size > 10:  # the README's comparison has it at 10x10
            runs["`--method greedy`"] = [timed(case, method="greedy") for case in cases]
        for name, own in runs.items():
            found = [cpmaze.measure(maze) for maze, _ in own]
            mean = fmean(fmean(measures.known().values()) for measures in found)
            seconds = fmean(seconds for _, seconds in own)
            row(
                f"{size}x{size} ({len(cases)})",
                name,
                f"{seconds:.2f} s",
                means(found),
                f"{mean:.3f}",
            )


def exact() -> None:
    header("Routes", "`--weights`", "Proven", "Median", "Slowest", "Coverage", "The default's")
    made = [cpmaze.make_route(size=15, seed=seed) for seed in range(6)]
    small = stored_routes(10)
    for routes, weights in (
        (small, "coverage=1"),
        (made, "coverage=1"),
        (small, "coverage=1,traps=2"),
    ):
        mazes, seconds = zip(*(timed(r, exact=True, weights=weights) for r in routes), strict=True)
        proven = sum(maze.build["status"] == "optimal" for maze in mazes)
        usual = [timed(route)[0] for route in routes]
        shares = [f"{fmean(cpmaze.measure(m).coverage for m in own):.3f}" for own in (mazes, usual)]
        times = f"{median(seconds):.1f} s", f"{max(seconds):.1f} s"
        row(routes[0].frame, f"`{weights}`", f"{proven} of {len(routes)}", *times, *shares)


def levels() -> None:
    header("`--difficulty`", "12x12 (3)", "20x20 (3)")
    for level in range(1, 11):
        built = ([timed(None, s, size=n, difficulty=level)[0] for s in range(3)] for n in (12, 20))
        row(level, *(means(map(cpmaze.measure, mazes)) for mazes in built))


def options() -> None:
    header("Options", "Routes", "Measures")
    cases: list[dict[str, Any]] = [{"colors": count} for count in (2, 3, 5, 6)]
    for case in cases + [{"pattern": name} for name in ("AAB", "ABB", "AABB", "ABAC", "AABC")]:
        routes = [route for route in stored_routes(10) if not cpmaze.check_route(route, **case)]
        flags = (f"`--{name} {value}`" for name, value in case.items())
        row(*flags, len(routes), measured(routes, **case))


def curing() -> None:
    header("Freehand routes", "Impossible", "Fences needed", "Coverage", "Cells changed", "Mending")
    for side, length, count in ((12, 45, 20), (40, 600, 1)):
        rng = Random(side)
        routes = [cpmaze.Route(freehand(rng, side, length), (side, side)) for _ in range(count)]
        fenced = [timed(route, fences=True)[0] for route in routes]
        needed = [maze.build.get("fences_needed", 0) for maze in fenced]
        began = time.perf_counter()
        changed = fmean(len(set(route) ^ set(cpmaze.mend_route(route))) for route in routes)
        seconds = (time.perf_counter() - began) / count
        coverage = fmean(cpmaze.measure(maze).coverage for maze in fenced)
        figures = f"{fmean(needed):.1f}", f"{coverage:.3f}", f"{changed:.1f}", f"{seconds:.1f} s"
        row(f"{length} cells at {side}x{side} ({count})", sum(map(bool, needed)), *figures)


def freehand(rng: Random, side: int, length: int, geometry: Geometry = SQUARE) -> list[Cell]:
    """A walk that tends to keep its heading. Where it is stuck, it backs up and goes on."""
    grid = Grid(Size(side, side), geometry=geometry)
    path = [(rng.randrange(side), rng.randrange(side))]
    while len(path) < length:
        options = [cell for cell in grid.neighbors(path[-1]) if cell not in path]
        if not options:
            del path[max(1, len(path) - int(rng.expovariate(0.1)) - 1) :]
            continue
        ahead = geometry.step(path[-1], geometry.direction(*path[-2:])) if path[1:] else None
        path.append(ahead if ahead in options and rng.random() < 0.5 else rng.choice(options))
    return path


def counts() -> None:
    header("Tiles", "Grid", "Measures", "Least coverage")
    for tiles in "twos", "A-Z", "1-100":
        mazes = [cpmaze.build(tiles=tiles, seed=seed).maze for seed in range(1, 11)]
        measures = [maze.measures for maze in mazes]
        row(f"`{tiles}`", mazes[0].size, means(measures), min(m.coverage for m in measures))

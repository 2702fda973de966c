"""Hexagons and diagonal moves beside squares, and the number of colours that suits each."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from random import Random
from statistics import fmean

from made import FIRST_SEED
from search import freehand, timed
from tables import SCRATCH, command, header, means, row

import cpmaze
from cpmaze.puzzle.geometry import Geometry

COLORS = {Geometry.SQUARE: (4,), Geometry.HEX: (3, 4, 5, 6), Geometry.DIAGONAL: (4, 5, 6, 7, 8)}
DRAWN_ROUTES, DRAWN_CELLS = 200, 20


def figures(mazes: Iterable[cpmaze.Maze]) -> tuple[str, str]:
    measures = list(map(cpmaze.measure, mazes))
    return means(measures), f"{fmean(fmean(own.known().values()) for own in measures):.3f}"


def build(size: int, geometry: Geometry, seed: int) -> tuple[cpmaze.Maze, float, float]:
    path = Path(SCRATCH.name, "m.json")
    options = f"--size={size}", f"--geometry={geometry}", f"--seed={seed}"
    cost = command("build", *options, "-o", path)
    return cpmaze.load(path), *cost


def geometries() -> None:
    header("Grid", "`--geometry`", "Time", "Memory", "Measures", "Their mean")
    for size, count in ((10, 20), (30, 4), (100, 1)):
        seeds = range(FIRST_SEED, FIRST_SEED + count)
        in_turn = [[build(size, geometry, seed) for geometry in COLORS] for seed in seeds]
        for geometry, runs in zip(COLORS, zip(*in_turn, strict=True), strict=True):
            mazes, seconds, megabytes = zip(*runs, strict=True)
            cost = f"{fmean(seconds):.1f} s", f"{max(megabytes):.0f} MB"
            row(f"{size}x{size} ({count})", f"`{geometry}`", *cost, *figures(mazes))


def usual_colors() -> None:
    header("`--geometry`", "Colours", "Measures", "Their mean", "Possible", "Cells changed")
    for geometry, counts in COLORS.items():
        rng = Random(0)
        walks = (freehand(rng, 10, DRAWN_CELLS, geometry) for _ in range(DRAWN_ROUTES))
        drawn = [cpmaze.Route(walk, (10, 10), geometry=geometry) for walk in walks]
        for count in counts:
            puzzle = {"size": 10, "geometry": geometry, "colors": count}
            mazes = [timed(None, FIRST_SEED + seed, **puzzle)[0] for seed in range(8)]
            possible = fmean(cpmaze.check_route(route, **puzzle) is None for route in drawn)
            changed = fmean(len(set(r) ^ set(cpmaze.mend_route(r, **puzzle))) for r in drawn[:20])
            row(f"`{geometry}`", count, *figures(mazes), f"{possible:.0%}", f"{changed:.1f}")

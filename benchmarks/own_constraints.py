"""`Model.solve` under constraints of one's own, against `build` with none."""

from __future__ import annotations

import time
from random import Random
from statistics import fmean

from search import timed
from tables import header, means, row, stored_routes

import cpmaze


def few_greens(model: cpmaze.Model) -> None:
    """Six cells that a walker could enter if they were green, so that the constraint binds."""
    route = model.problem.route
    cells = [c for c in model.problem.grid.cells() if c not in route.cells]
    odd = [cell for cell in cells if (sum(cell) + sum(route.start)) % 2]
    model.cp.add(sum(model.color(cell, "green") for cell in Random(1).sample(odd, 6)) <= 1)


def greens_by_row(model: cpmaze.Model) -> None:
    rows, cols = model.problem.grid.size
    for r in range(rows):
        model.cp.add(sum(model.color((r, c), "green") for c in range(cols)) == 3)


def eight_traps(model: cpmaze.Model) -> None:
    model.cp.add(model.traps == 8)


def own() -> None:
    routes = stored_routes(10) + [cpmaze.make_route(size=10, seed=seed) for seed in (1, 2)]
    header("Constraint", "Mazes", "Time", "Measures")
    mazes, seconds = zip(*map(timed, routes), strict=True)
    row(
        "none, by `build`", len(mazes), f"{fmean(seconds):.1f} s", means(map(cpmaze.measure, mazes))
    )
    for name, constrain in (
        ("at most one green among six cells", few_greens),
        ("three greens in every row", greens_by_row),
        ("exactly eight traps", eight_traps),
    ):
        found, began = [], time.perf_counter()
        for route in routes:
            constrain(model := cpmaze.Model(route))
            found += [maze.measures] if (maze := model.solve(seed=1).maze) else []
        row(name, len(found), f"{(time.perf_counter() - began) / len(routes):.1f} s", means(found))

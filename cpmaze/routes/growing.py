"""Routes for rules that few routes suit, such as AAB in two colours: grown run by run."""

from __future__ import annotations

from collections.abc import Callable
from random import Random

from cpmaze.puzzle.grid import Cell, Grid

MOST_CHECKS = 600
PATIENCE = 6  # failed runs, before the last good one is taken back


def grown_route(
    grid: Grid, start: Cell, length: int, rng: Random, possible: Callable[[list[Cell]], bool]
) -> list[Cell]:
    """The longest possible route that turned up, of `length` cells at most. It has no touches."""
    path, best, ends = [start], [start], [1]
    longest_run = max(4, max(grid.size) // 3)
    checks = failures = setbacks = 0
    for _ in range(20 * MOST_CHECKS):
        if len(best) == length or checks == MOST_CHECKS:
            break
        count = min(rng.randint(2, longest_run), length - len(path))
        run = _run(grid, path, rng.randrange(len(grid.geometry.names)), count)
        checks += bool(run)
        if run and possible(path + run):
            path, failures = path + run, 0
            ends.append(len(path))
            if len(path) > len(best):
                best, setbacks = path, 0
        elif (failures := failures + 1) == PATIENCE:
            # The longer it is stuck, the further back it may go.
            setbacks += 1
            del ends[max(1, len(ends) - rng.randint(1, 1 + setbacks // 3)) :]
            path, failures = path[: ends[-1]], 0
    return best


def _run(grid: Grid, path: list[Cell], direction: int, count: int) -> list[Cell]:
    """Up to so many cells straight on from the path's end."""
    taken, run, cell = set(path[:-1]), [], path[-1]
    for _ in range(count):
        cell = grid.geometry.step(cell, direction)
        if not grid.holds(cell) or not taken.isdisjoint([cell, *grid.geometry.around(cell)]):
            break
        run.append(cell)
    return run

"""Whether a build anneals. Numba, which is slow to load and may be missing, is loaded only then."""

from __future__ import annotations

import logging
from functools import cache
from importlib import import_module
from sys import modules

from cpmaze.errors import CpmazeError
from cpmaze.generation.aims import SOLVER_ALONE_CELLS
from cpmaze.generation.options.search import SearchOptions
from cpmaze.generation.result import Log
from cpmaze.puzzle.grid import Grid

LOADING_SECONDS = 0.8  # with less time left, loading Numba would use it up
COMPILER = "cpmaze.generation.anneal.compiler"


def anneals(options: SearchOptions, grid: Grid) -> bool:
    """Whether a build will try to."""
    by_size = options.method == "cpsat" and options.hint == "auto"
    return _insists(options) or (by_size and grid.area > SOLVER_ALONE_CELLS)


def load_annealer(options: SearchOptions, log: Log) -> bool:
    """False if the build has to do without it."""
    log.clock.check()
    if log.clock.remaining < LOADING_SECONDS and not _insists(options) and COMPILER not in modules:
        log.hurried = True
        return False
    if not has_numba():
        if _insists(options):
            raise CpmazeError(
                "annealing needs Numba, which is not installed or does not load; "
                "--method cpsat with --hint auto builds without it"
            )
        _say_slower()
        return False
    from cpmaze.generation.anneal.cache import load_kernels

    if load_kernels(log.clock):
        return True
    log.hurried = True
    log.advice.append(
        "The time limit left no room to compile the annealer, so this maze was made without it. "
        "Build once with no limit, and later mazes will be better."
    )
    return False


def has_numba() -> bool:
    try:
        import_module(COMPILER)
    except ImportError:
        return False
    return True


def _insists(options: SearchOptions) -> bool:
    return options.method == "anneal" or (options.method, options.hint) == ("cpsat", "anneal")


@cache
def _say_slower() -> None:
    logging.getLogger("cpmaze").warning(
        "Numba is not available, so CP-SAT works alone. Above 12x12 that is slower than annealing."
    )

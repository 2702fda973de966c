"""Whether a build anneals. Numba, which is slow to load and may be missing, is loaded only then."""

from __future__ import annotations

import logging
from dataclasses import replace
from functools import cache
from importlib import import_module
from sys import modules

from cpmaze.errors import CpmazeError
from cpmaze.generation.aims import SOLVER_ALONE_CELLS
from cpmaze.generation.clock import Clock
from cpmaze.generation.graph import Coloring
from cpmaze.generation.job import Job
from cpmaze.generation.loop import Allowance, Step, Steps
from cpmaze.generation.options.search import SearchOptions
from cpmaze.puzzle.grid import Grid

LOADING_SECONDS = 0.8  # with less time left, loading Numba would use it up
COMPILER = "cpmaze.generation.anneal.compiler"
NO_TIME = (
    "The time limit left no room to compile the annealer, so this maze was made without it. "
    "Build once with no limit, and later mazes will be better."
)


def wants_annealer(options: SearchOptions, grid: Grid) -> bool:
    by_size = options.method == "cpsat" and options.hint == "auto"
    return _insists(options) or (by_size and grid.area > SOLVER_ALONE_CELLS)


def load(job: Job, start: Coloring, allowance: Allowance) -> Steps:
    job.clock.check()
    insists = _insists(job.options)
    if job.clock.remaining < LOADING_SECONDS and not insists and COMPILER not in modules:
        yield Step(hurried=True)
    elif load_annealer(job.options, job.clock):
        facts = {"hint": "anneal"} if job.options.heeds("hint") else {}
        yield Step(job=replace(job, anneals=True), facts=facts)
    elif has_numba():
        yield Step(hurried=True, advice=[NO_TIME])


def load_annealer(options: SearchOptions, clock: Clock) -> bool:
    """False if the build has to do without it."""
    if has_numba():
        from cpmaze.generation.anneal.cache import load_kernels

        return load_kernels(clock)
    if _insists(options):
        raise CpmazeError(
            "annealing needs Numba, which is not installed or does not load; "
            "--method cpsat with --hint auto builds without it"
        )
    _say_slower()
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

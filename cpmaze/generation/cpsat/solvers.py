"""Run CP-SAT in threads, repeatably, and stop it at once on Ctrl-C or when time is up."""

from __future__ import annotations

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import TypeVar

from ortools.sat.python import cp_model

from cpmaze.errors import InternalError
from cpmaze.generation.clock import Clock, TimeUp

T = TypeVar("T")
POLL_SECONDS = 0.05
SOLVED = (cp_model.OPTIMAL, cp_model.FEASIBLE)


class Solvers:
    """A pool of threads for functions that call `solve`. CP-SAT releases the GIL."""

    def __init__(self, jobs: int, clock: Clock) -> None:
        self._pool = ThreadPoolExecutor(jobs)
        self._clock = clock
        self._lock = threading.Lock()
        self._running: set[cp_model.CpSolver] = set()
        self._stopped = False

    def __enter__(self) -> Solvers:
        return self

    def __exit__(self, *_: object) -> None:
        self._stopped = True
        self._pool.shutdown(wait=False, cancel_futures=True)
        # A solver that is only just starting misses a request to stop, so repeat it.
        while self._stop_running():
            threading.Event().wait(0.002)
        self._pool.shutdown()

    def submit(self, work: Callable[[], T]) -> Future[T]:
        return self._pool.submit(work)

    def result(self, future: Future[T]) -> T:
        """Wait in short spells, so that the clock and Ctrl-C get their turn."""
        self._clock.check()
        while not wait([future], POLL_SECONDS).done:
            self._clock.check()
        return future.result()

    def solve(
        self, model: cp_model.CpModel, work: float, seed: int = 0
    ) -> tuple[cp_model.CpSolverStatus, cp_model.CpSolver]:
        """Solve within an amount of deterministic time, so that load cannot change the result."""
        solver = cp_model.CpSolver()
        parameters = solver.parameters
        parameters.num_workers = 1
        parameters.max_deterministic_time = work
        parameters.random_seed = seed
        parameters.catch_sigint_signal = False
        # On models this small, each of these costs more than it saves.
        parameters.cp_model_presolve = False
        parameters.cp_model_probing_level = 0
        parameters.linearization_level = 0
        parameters.symmetry_level = 0
        with self._lock:
            if self._stopped:
                raise TimeUp
            self._running.add(solver)
        try:
            status = solver.solve(model)
        finally:
            with self._lock:
                self._running.remove(solver)
        if status == cp_model.MODEL_INVALID:
            raise InternalError(f"CP-SAT refused a model: {solver.solution_info()}")
        return status, solver

    def _stop_running(self) -> bool:
        with self._lock:
            for solver in self._running:
                solver.stop_search()
            return bool(self._running)

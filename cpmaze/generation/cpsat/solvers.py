"""Run CP-SAT in threads, repeatably, and stop it at once on Ctrl-C or when time is up."""

from __future__ import annotations

import math
import threading
from collections.abc import Iterable
from dataclasses import dataclass

from ortools.sat.python.cp_model_helper import CpSolverStatus, SatParameters, SolveWrapper

from cpmaze.errors import InternalError
from cpmaze.generation.clock import Clock, TimeUp
from cpmaze.generation.cpsat.logic import Literal, Logic
from cpmaze.generation.search.workers import Workers

# Results repeat only with one worker. On our models, the other features cost more than they save.
PARAMETERS = """num_workers: 1 catch_sigint_signal: false cp_model_presolve: false
cp_model_probing_level: 0 linearization_level: 0 symmetry_level: 0 use_sat_inprocessing: false"""


@dataclass(frozen=True)
class Answer:
    """With neither `values` nor `infeasible`, the work ran out."""

    values: list[int] | None
    optimal: bool
    infeasible: bool
    core: list[Literal]  # assumptions that cannot all hold
    objective: float
    bound: float | None
    work: float

    def holds(self, literal: Literal) -> bool:
        assert self.values is not None
        return bool(self.values[literal]) if literal >= 0 else not self.values[~literal]


class Solvers(Workers):
    """Workers for functions that call `solve`."""

    def __init__(self, threads: int, clock: Clock) -> None:
        super().__init__(threads, clock)
        self._lock = threading.Lock()
        self._running: set[SolveWrapper] = set()
        self._stopped = False

    def __exit__(self, *_: object) -> None:
        self._stopped = True
        # A solver that is only just starting misses a request to stop, so repeat it.
        while self._stop_running():
            threading.Event().wait(0.002)
        super().__exit__()

    def solve(
        self,
        logic: Logic,
        work: float,
        seed: int = 0,
        *,
        cores: bool = False,
        assumptions: Iterable[Literal] = (),
        seconds: float = math.inf,
    ) -> Answer:
        """Solve within an amount of deterministic time, so that load cannot change the result.

        `cores` works from the bound down, which is far quicker to a proof.
        """
        solver, parameters, model = SolveWrapper(), SatParameters(), logic.proto(assumptions)
        parameters.parse_text_format(PARAMETERS)
        parameters.max_deterministic_time, parameters.max_time_in_seconds = work, seconds
        parameters.random_seed, parameters.optimize_with_core = seed, cores
        solver.set_parameters(parameters)
        with self._lock:
            if self._stopped:
                raise TimeUp
            self._running.add(solver)
        try:
            response = solver.solve(model)  # type: ignore[no-untyped-call]
        finally:
            with self._lock:
                self._running.remove(solver)
        if response.status == CpSolverStatus.MODEL_INVALID:
            raise InternalError(f"CP-SAT refused a model: {response.solution_info}")
        solved = response.status in (CpSolverStatus.OPTIMAL, CpSolverStatus.FEASIBLE)
        return Answer(
            values=list(response.solution) if solved else None,
            optimal=response.status == CpSolverStatus.OPTIMAL,
            infeasible=response.status == CpSolverStatus.INFEASIBLE,
            core=list(response.sufficient_assumptions_for_infeasibility),
            objective=round(response.objective_value, 6),
            bound=round(response.best_objective_bound, 6) if solved else None,
            work=response.deterministic_time,
        )

    def _stop_running(self) -> bool:
        with self._lock:
            for solver in self._running:
                solver.stop_search()
            return bool(self._running)

"""Run CP-SAT in threads, repeatably, and stop it at once on Ctrl-C or when time is up."""

from __future__ import annotations

import math
import threading
from dataclasses import dataclass
from functools import partial

from ortools.sat.python import cp_model

from cpmaze.errors import InternalError
from cpmaze.generation.clock import Clock, TimeUp
from cpmaze.generation.threads import Threads

# Making and loading a model takes time that CP-SAT does not count.
WORK_PER_CONSTRAINT = 1.5e-5
# Styles of search, as parameters. They may be added together.
CORES = "optimize_with_core: true "  # works from the bound, which is far quicker to a proof
# Quicker where cores are small and many, as in a window.
SMALL_CORES = CORES + "core_minimization_level: 1 cover_optimization: false "
FROM_HINT = "hint_conflict_limit: 100000 "  # finds a first solution near the hint
COUNTING = "linearization_level: 2 "  # or a proof that some cells are too few takes for ever
EMPTY = cp_model.CpModel()


@dataclass(frozen=True)
class Answer:
    """If it is neither `solved` nor `infeasible`, the work ran out."""

    solver: cp_model.CpSolver  # its values are garbage unless it is `solved`
    solved: bool
    optimal: bool
    infeasible: bool
    work: float

    @property
    def least(self) -> int:
        """The bound on a count that is minimised."""
        bound = self.solver.best_objective_bound
        return round(bound) if math.isfinite(bound) and not self.infeasible else 0


class Solvers(Threads):
    """Threads for functions that call `solve`."""

    def __init__(self, threads: int, clock: Clock) -> None:
        super().__init__(threads, clock)
        self._lock, self._own = threading.Lock(), threading.local()
        self._running: set[cp_model.CpSolver] = set()
        self._stopped = False

    def __exit__(self, *_: object) -> None:
        self._stopped = True
        # A solver that is only just starting misses a request to stop, so repeat it.
        while self._stop_running():
            threading.Event().wait(0.002)
        super().__exit__()

    def empty_model(self) -> cp_model.CpModel:
        """This thread's one model, cleared. A new one would cost a tenth of a window's time."""
        if not hasattr(self._own, "cp"):
            self._own.cp = cp_model.CpModel()
        cp: cp_model.CpModel = self._own.cp
        cp.proto.copy_from(EMPTY.proto)
        cp.rebuild_constant_map()
        return cp

    def solve(
        self,
        cp: cp_model.CpModel,
        work: float,
        seed: int = 0,
        style: str = "",
        seconds: float = math.inf,
    ) -> Answer:
        """Solve within an amount of deterministic time, so that load cannot change the result."""
        solver = _plain_solver()
        solver.parameters.merge_text_format(style)
        solver.parameters.max_deterministic_time = work
        solver.parameters.max_time_in_seconds = seconds
        solver.parameters.random_seed = seed
        with self._lock:
            if self._stopped:
                raise TimeUp
            self._running.add(solver)
        try:
            status = solver.solve(cp)
        finally:
            with self._lock:
                self._running.remove(solver)
        if status == cp_model.MODEL_INVALID:
            raise InternalError(f"CP-SAT refused a model: {cp.validate()}")
        return Answer(
            solver,
            solved=status in (cp_model.OPTIMAL, cp_model.FEASIBLE),
            optimal=status == cp_model.OPTIMAL,
            infeasible=status == cp_model.INFEASIBLE,
            work=solver.deterministic_time + WORK_PER_CONSTRAINT * len(cp.proto.constraints),
        )

    def _stop_running(self) -> bool:
        with self._lock:
            for solver in self._running:
                solver.stop_search()
            return bool(self._running)


def solve_alone(
    cp: cp_model.CpModel,
    clock: Clock,
    work: float,
    seed: int = 0,
    style: str = "",
    seconds: float = math.inf,
) -> Answer:
    """After `seconds` it gives what it has, but at the end of the `clock` it raises `TimeUp`."""
    with Solvers(1, clock) as solvers:
        return solvers.run(partial(solvers.solve, cp, work, seed, style, seconds))


def _plain_solver() -> cp_model.CpSolver:
    solver = cp_model.CpSolver()
    parameters = solver.parameters
    parameters.num_workers = 1  # or results would not repeat
    parameters.catch_sigint_signal = False  # in a thread, its handler aborts the process
    # On our models, these cost more than they save.
    parameters.cp_model_presolve = False
    parameters.cp_model_probing_level = 0
    parameters.linearization_level = 0
    parameters.symmetry_level = 0
    parameters.use_sat_inprocessing = False
    return solver

"""From a job to its result: a build, a fix, the solve of an extended model, or an export."""

from __future__ import annotations

from cpmaze.errors import CpmazeError, InternalError
from cpmaze.generation import plan
from cpmaze.generation.finishing import result_of
from cpmaze.generation.job import Job
from cpmaze.generation.loop import Search, Stage, only
from cpmaze.generation.methods import check_method
from cpmaze.generation.options.weights import Weights
from cpmaze.generation.result import BuildResult, GaveUp, OnRound

PREPARING = Stage("preparing:prepare_route")


def build(job: Job, on_round: OnRound | None) -> BuildResult:
    method, search = check_method(job.options, job.puzzle), Search(job, on_round)
    search.run(only(PREPARING, Stage("preparing:one_outset", method.camouflaged)), method.plan)
    if search.best and method.camouflaged:
        search.run(plan.hiding)
    return result_of(search)


def fix(job: Job, on_round: OnRound | None) -> BuildResult:
    method, search = check_method(job.options, job.puzzle, fixing=True), Search(job, on_round)
    assert method.fix
    search.run(only(PREPARING), method.fix)
    if search.best:
        search.run(only(Stage("changes:count_changes")))
    if search.best and (search.objective or 0) < (search.bound or 0):
        raise InternalError(f"a fix changed fewer cells than its bound, {search.bound}")
    return result_of(search)


def solve(job: Job, on_round: OnRound | None) -> BuildResult:
    search = Search(job, on_round)
    is_for_solver = job.own and job.own.is_for_solver
    search.run(only(PREPARING), plan.own_model if is_for_solver else plan.cpsat)
    if search.best and not is_for_solver:
        search.run(plan.hiding)
    return result_of(search)


def export(job: Job, weights: Weights, suffix: str) -> bytes | BuildResult:
    """The route's complete model as a file's bytes, or the proof that it has none."""
    search = Search(job)
    search.run(only(PREPARING))
    if isinstance(search.end, GaveUp):
        raise CpmazeError(str(search.end))
    if search.end:
        return result_of(search)
    from cpmaze.generation.cpsat.export import model_bytes
    from cpmaze.generation.stages.whole import whole_model

    model, _ = whole_model(search.job, weights, search.job.graph.route_coloring())
    return model_bytes(model, suffix)

"""Solve the whole of a model that someone has extended."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from cpmaze.analysis.walks import solutions
from cpmaze.errors import CpmazeError
from cpmaze.generation.clock import TimeUp
from cpmaze.generation.cpsat.additions import Additions
from cpmaze.generation.cpsat.cuts import Bypass, Cut, Found, cut_loop
from cpmaze.generation.cpsat.model import MazeModel
from cpmaze.generation.cpsat.objective import changed_cells, maximizes
from cpmaze.generation.cpsat.solvers import FROM_HINT, SMALL_CORES
from cpmaze.generation.feasibility.sides import meeting_sides
from cpmaze.generation.graph import Coloring, recolored
from cpmaze.generation.job import Job
from cpmaze.generation.loop import Allowance, Step, Steps
from cpmaze.generation.result import GaveUp, Impossible
from cpmaze.generation.stages.first_maze import hinted
from cpmaze.generation.stages.whole import DIGITS, whole_solver
from cpmaze.puzzle.grid import Cell

NEAREST_WORK, MEETING_WORK = 0.5, 15.0
PROOF_SHARE = 0.6  # of the work and of the time


@dataclass(frozen=True)
class Rival:
    """Another solution, by one bypass. `colors` are those of its cells off the route."""

    path: tuple[Cell, ...]
    colors: dict[Cell, int]


def meet_own(job: Job, start: Coloring, allowance: Allowance) -> Steps:
    """Give the windows a start that meets the constraints: the nearest one, or else any."""
    assert job.own
    model = job.own.model
    if not _has_own_hint(job, model):
        if job.allows(start):
            return
        with model.for_cuts():
            model.cp.minimize(changed_cells(model, start))
            solve = whole_solver(model, job, job.clock.part(0.2), SMALL_CORES)
            for found in cut_loop(model, job.options.blocking, NEAREST_WORK, solve):
                nearest = recolored(start, found.colors) if found.colors else None
                yield Step(nearest, round=found.round)
        if nearest:
            return
    yield from _solve(job, start, MEETING_WORK * max(1, job.options.budget))


def solve_own(job: Job, start: Coloring, allowance: Allowance) -> Steps:
    """For an objective or a cut of one's own, which no window knows."""
    yield Step(facts={"hint": None, "difficulty": None})
    yield from _solve(job, hinted(job), allowance.work)


def _has_own_hint(job: Job, model: MazeModel) -> bool:
    """Hints in the model itself count, until there is a maze to start from: given, or annealed."""
    return model.cp.proto.has_solution_hint() and not (job.hint or job.anneals)


def _solve(job: Job, hint: Coloring, work: float) -> Steps:
    assert job.own
    own, cp, bounds = job.own, job.own.model.cp, list[float]()
    with own.model.for_cuts():
        own.model.spell_out_objective()
        if not _has_own_hint(job, own.model):
            own.model.hint_colors(hint)
        for found, hurried in _rounds(job, own, work):
            answer, step = found.answer, Step(round=found.round, hurried=hurried)
            if answer.infeasible:
                meeting_sides(job.open_graph, job.blank, job.clock)  # raises if they are to blame
                added = "constraints and cuts" if own.cut else "constraints"
                raise Impossible(f"no maze with it meets your {added}.", cure="Loosen them.")
            if answer.solved and cp.has_objective():
                bounds.append(round(answer.solver.best_objective_bound, DIGITS))
            if found.colors is None:
                yield step
                continue
            if bounds:
                value = round(answer.solver.objective_value, DIGITS)
                bound = value if answer.optimal else min(bounds) if maximizes(cp) else max(bounds)
                step = replace(step, objective=value, bound=bound)
            own.solved = recolored(hint, found.colors)
            yield replace(step, coloring=own.solved)
            return
    raise TimeUp if hurried else GaveUp("the budget ran out before a solution had no rival")


def _rounds(job: Job, own: Additions, work: float) -> Iterator[tuple[Found, bool]]:
    """If the loop ends with no maze, one more solve has all blocking constraints, and works up from
    the hint. A cut of one's own gets no such help, which would hide how well it does."""
    share = 0.9 if own.cut else PROOF_SHARE
    solve = whole_solver(own.model, job, clock := job.clock.part(share))
    for found in cut_loop(own.model, job.options.blocking, share * work, solve, own.cut):
        yield found, not clock.remaining
    if not own.cut:
        hurried = not clock.remaining
        solve = whole_solver(own.model, job, job.clock.part(0.9), FROM_HINT)
        for found in cut_loop(own.model, "eager", (1 - share) * work, solve):
            yield found, hurried


def own_cut(post: Callable[[Rival], object]) -> Cut:
    seen: set[Bypass] = set()

    def cut(model: MazeModel, bypass: Bypass) -> bool:
        graph, before = model.window.graph, len(model.cp.proto.constraints)
        if bypass in seen:
            raise CpmazeError("a rival came back after its cut; each cut must forbid its rival")
        seen.add(bypass)
        colors = {cell: graph.rule.cycle[place] for cell, place in bypass}
        paths = solutions(graph.puzzle(recolored(graph.route_coloring(), colors)), limit=2)
        path = next(path for path in paths if path != graph.problem.route.cells)
        used = {cell: colors[n] for cell in path if (n := graph.size.number(cell)) in colors}
        post(Rival(path, used))
        return len(model.cp.proto.constraints) > before

    return cut

"""Solve a model that someone has extended. Only the solver knows what they added, so every maze
comes from it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from cpmaze.analysis.walks import solutions
from cpmaze.errors import CpmazeError
from cpmaze.generation.cpsat.cuts import Bypass, Cut, Outcome, cut_loop
from cpmaze.generation.cpsat.extending import ExtensibleModel
from cpmaze.generation.cpsat.model import MazeModel
from cpmaze.generation.cpsat.objective import maximizes
from cpmaze.generation.cpsat.solvers import CORES, FROM_HINT, Solvers
from cpmaze.generation.feasibility.proofs import blank_coloring
from cpmaze.generation.graph import recolored
from cpmaze.generation.job import Job
from cpmaze.generation.result import GaveUp, Impossible
from cpmaze.generation.search.greedy import greedy_coloring
from cpmaze.generation.search.whole import DIGITS, meeting_sides
from cpmaze.puzzle.grid import Cell

PROOF_SHARE = 0.6  # of the work and of the time


@dataclass(frozen=True)
class Rival:
    """Another solution, by one bypass. `colors` are those of its cells off the route."""

    path: tuple[Cell, ...]
    colors: dict[Cell, int]


def solve_extended(model: ExtensibleModel, job: Job, work: float, cut: Cut | None) -> None:
    graph, cp, log = job.graph, model.cp, job.log
    blank, bounds, spent = blank_coloring(graph, job.clock), list[float](), 0.0
    model.spell_out_objective()
    if not cp.proto.has_solution_hint():
        model.hint_colors(greedy_coloring(graph, blank, job.rng, job.clock))
    for outcome in _rounds(model, job, work, cut):
        answer, spent = outcome.answer, spent + outcome.answer.work
        if answer.infeasible:
            meeting_sides(graph, blank, job.clock)  # it raises the proof if they are to blame
            added = "constraints and cuts" if cut else "constraints"
            raise Impossible(f"no maze with it meets your {added}.", cure="Loosen them.")
        if answer.solved and cp.has_objective():
            bounds.append(round(answer.solver.best_objective_bound, DIGITS))
        if outcome.colors is not None:
            log.best = recolored(blank, outcome.colors)
            if bounds:
                bound = min(bounds) if maximizes(cp) else max(bounds)
                objective = round(answer.solver.objective_value, DIGITS)
                log.set_bound(objective, objective if answer.optimal else bound)
        facts = {key: log.facts.get(key) for key in ("objective", "bound")}
        facts |= {"rivals": outcome.rivals, "cuts": outcome.cuts, "work": answer.work}
        log.add_round("solve", 1, progress=spent / work, **facts)
    if log.best is None and not log.hurried:
        raise GaveUp("the budget ran out before a solution had no rival")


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


def _rounds(model: MazeModel, job: Job, work: float, cut: Cut | None) -> Iterator[Outcome]:
    """If the loop ends with no maze, one more solve has all the blocking constraints, and works up
    from a first maze. A cut of one's own gets no such help, which would hide how well it does."""
    seed, share = job.rng.randrange(2**31), 0.9 if cut else PROOF_SHARE
    with Solvers(1, job.clock) as solvers:
        solve = solvers.one_by_one(model.cp, seed, share, CORES)
        yield from cut_loop(model, job.options.blocking, share * work, solve, cut)
        if job.log.best is None and not cut:
            solve = solvers.one_by_one(model.cp, seed, 0.9, style=FROM_HINT)
            yield from cut_loop(model, "eager", (1 - share) * work, solve)
    job.log.hurried |= solvers.hurried

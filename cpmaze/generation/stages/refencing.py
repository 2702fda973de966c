"""In a fix, choose the places of the new fences together with the colours."""

from __future__ import annotations

from collections.abc import Generator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from cpmaze.generation.clock import Clock, TimeUp
from cpmaze.generation.cpsat.fences import Fences, Pair, window_of_moves
from cpmaze.generation.cpsat.model import MazeModel
from cpmaze.generation.cpsat.objective import all_changes
from cpmaze.generation.cpsat.sides import require_sides
from cpmaze.generation.feasibility.decision import with_fences
from cpmaze.generation.feasibility.fencing import with_spares
from cpmaze.generation.graph import Coloring, StateGraph, differences, recolored
from cpmaze.generation.job import Job
from cpmaze.generation.loop import Allowance, Step, Steps
from cpmaze.generation.result import Round
from cpmaze.generation.stages.fixing import fixing_style
from cpmaze.generation.stages.whole import whole_solver

PROOF_SHARE = 0.1  # of the stage's work, once more, if trading does not meet the bound
TIME_SHARE = 0.25  # for each of the three parts


class Repair(NamedTuple):
    """A unique maze: its colours, and the fences that the solver placed."""

    coloring: list[int]
    fences: list[Pair]


def place_fences(job: Job, start: Coloring, allowance: Allowance) -> Steps:
    """There may be twice as many new fences as the route needs.

    The solver is slow to see that the fences run out. So it first counts a fence like a change,
    which is quick, and gives a bound: no repair has fewer changes than that sum less all the
    fences. Changes are then traded for fences one by one, and most often that meets the bound.
    """
    given, bare = job.given or (), StateGraph(job.puzzle.problem(job.route))
    spare = 2 * job.needed - len(bare.shortcuts())
    joint = _JointModel(job, with_fences(bare, bare.shortcuts()), given, spare)
    bound, best = len(differences(bare.conformed(given), given)), None
    with suppress(TimeUp):
        least, best = yield from joint.minimize(1, allowance.work)
        bound = max(bound, least - spare)
        best = best and _traded(joint.graph, best, given, spare, job.clock.part(TIME_SHARE))
        if best and len(differences(best.coloring, given)) > bound:
            least, better = yield from joint.minimize(0, PROOF_SHARE * allowance.work)
            repairs = [better, best] if better else [best]
            best = min(repairs, key=lambda repair: len(differences(repair.coloring, given)))
            bound = max(bound, least)
    if best:
        graph = with_fences(joint.graph, best.fences)
        graph = with_spares(graph, best.coloring, spare - len(best.fences), job.rng)
        job, start = replace(job, prepared=graph), best.coloring
    yield Step(start, bound=bound, job=replace(job, least=bound))


class _JointModel:
    def __init__(self, job: Job, graph: StateGraph, given: Coloring, spare: int) -> None:
        self.graph, self._job, self._spare = graph, job, spare
        self._forced, options = graph.conformed(given), {c: graph.domain(c) for c in graph.free}
        self._model = MazeModel(window_of_moves(graph, options, self._forced))
        require_sides(self._model)
        self._fences, self._changes = Fences(self._model), all_changes(self._model, given)
        self._cut(self._forced, [])

    def minimize(
        self, fence_cost: int, work: float
    ) -> Generator[Step, None, tuple[int, Repair | None]]:
        """A bound, and a repair if the work was enough. This is the cut loop again: every round
        solves a relaxation, so each bound holds wherever the fences stand."""
        job, graph, model, bound = self._job, self.graph, self._model, 0
        clock = job.clock.part(TIME_SHARE)
        solve = whole_solver(model, job, clock, fixing_style(graph))
        while work > 0:
            model.cp.minimize(self._changes + fence_cost * sum(self._fences.of.values()))
            answer = solve(work)
            work, bound = work - answer.work, max(bound, answer.least)
            yield Step(hurried=not clock.remaining)
            if not answer.solved:
                break
            coloring = recolored(self._forced, model.colors.read(answer.solver))
            placed = self._fences.read(answer.solver)
            placed = [(a, b) for a, b in placed if graph.rule.joins(coloring[a], coloring[b])]
            cuts = self._cut(coloring, placed)
            yield Step(round=Round(cuts=cuts, work=answer.work))
            if not cuts:
                return bound, Repair(coloring, placed)
        return bound, None

    def _cut(self, coloring: Coloring, placed: list[Pair]) -> int:
        """Post the blocking constraints at the cells of all bypasses, and count them."""
        cells = set(with_fences(self.graph, placed).bypass_cells(coloring))
        cuts = self._fences.post(lambda link: link[0][0] in cells or link[1][0] in cells)
        self._model.cp.add(sum(self._fences.of.values()) <= self._spare)
        return cuts


def _traded(graph: StateGraph, repair: Repair, given: Coloring, spare: int, clock: Clock) -> Repair:
    """Give cells their colours back, where one fence beside them then keeps the maze unique."""
    for cell in differences(repair.coloring, given):
        if len(repair.fences) == spare or not clock.remaining:
            break
        coloring = recolored(repair.coloring, {cell: given[cell]})
        if given[cell] not in graph.domain(cell) or graph.violation(coloring):
            continue
        for near in graph.near[cell]:
            fences = [*repair.fences, (cell, near)]
            stops = graph.rule.joins(coloring[cell], coloring[near])
            if stops and not with_fences(graph, fences).bypass_cells(coloring):
                repair = Repair(coloring, fences)
                break
    return repair

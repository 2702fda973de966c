"""Anneal a route together with colours, since only colours show how good a route is."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from cpmaze.generation.aims import SOLVER_ALONE_CELLS
from cpmaze.generation.clock import Clock, TimeUp
from cpmaze.generation.feasibility.decision import decide, is_possible
from cpmaze.generation.graph import Coloring, StateGraph
from cpmaze.generation.job import Sketch
from cpmaze.generation.result import GaveUp
from cpmaze.generation.stages.first_maze import greedy_coloring
from cpmaze.puzzle.problem import Problem
from cpmaze.puzzle.route import Route
from cpmaze.routes.choosing import surplus
from cpmaze.routes.moves import Draft, Mover
from cpmaze.routes.rating import Bypass, Rater, Reach

MOST_MOVES = 20_000
MOST_CELLS = 1200  # on a larger grid, one route is about as good as another
HEAT = (8.0, 3.0)  # the mean loss that is accepted, at first and at last
BLOCKS = 3  # nearly every new piece of route opens a bypass, so it may have so many blocked
LAG = 0.05  # how far the moves may fall behind the clock, as shares of each
SLACK = 10.0  # a move whose reach loses so much more than is accepted is not rated further


def _moves_for(cells: int) -> int:
    """Long searches on a tiny grid would all end in the same few routes. On a large one, a move
    costs more and the route matters less."""
    if cells > SOLVER_ALONE_CELLS:
        return 0 if cells > MOST_CELLS else 50 * MOST_MOVES // cells
    return min(MOST_MOVES, cells**3 // 6)


def search_route(
    problem: Problem, fixed_ends: Sequence[bool], budget: float, rng: Random, clock: Clock
) -> Sketch:
    """A better route of the same length, or the problem's own if that is impossible."""
    moves, size = round(budget * _moves_for(problem.grid.area)), problem.grid.size
    geometry = problem.grid.geometry
    try:
        if moves and (blank := decide(graph := StateGraph(problem), clock).coloring):
            first, own = greedy_coloring(graph, blank, rng, clock), clock.part(0.9)
            found, hurried = _best_drafts(graph, first, fixed_ends, moves, rng, own)
            for track, coloring in reversed(found):
                new = replace(
                    problem, route=Route(map(size.cell, track.route), size, None, geometry)
                )
                # The rating knows nothing of side constraints.
                if not problem.side or _suits_sides(new, problem, clock):
                    return Sketch(new.route, bytes(coloring), hurried)
    except (TimeUp, GaveUp):
        pass
    return Sketch(problem.route, hurried=not clock.remaining)


def _suits_sides(new: Problem, old: Problem, clock: Clock) -> bool:
    clock.check()
    return surplus(new) <= surplus(old) and is_possible(new, clock)


def _best_drafts(
    graph: StateGraph,
    coloring: Coloring,
    fixed_ends: Sequence[bool],
    moves: int,
    rng: Random,
    clock: Clock,
) -> tuple[list[Draft], bool]:
    """The best draft of each route that has led, in that order; and whether it had to cool by the
    clock, because the moves fell behind a time limit."""
    rater = Rater(graph)
    mover = Mover(graph, rater, fixed_ends, rng)
    draft = Draft(rater.track(graph.route), bytearray(coloring))
    reach = rater.reach(*draft)
    assert isinstance(reach, Reach)
    best = now = reach.score + rater.waste(reach)
    found, hurried, (hot, cold) = [draft], False, HEAT
    for move in range(moves):
        if not (tried := mover.move(draft)):
            continue
        if (used := clock.used) >= 1:
            return found, True
        hurried |= used - LAG > move / moves
        heat = hot * (cold / hot) ** max(move / moves, used - LAG)
        loss = heat * rng.expovariate(1)
        new = _blocked(tried, rater, mover, BLOCKS * (tried.track is not draft.track))
        if not new or new.score < reach.score - loss - SLACK:
            continue
        if (score := new.score + rater.waste(new)) >= now - loss:
            draft, reach, now = tried, new, score
        if now > best:
            best = now
            if draft.track is found[-1].track:
                found.pop()
            found.append(draft)
    return found, hurried


def _blocked(draft: Draft, rater: Rater, mover: Mover, tries: int) -> Reach | None:
    """Recolour up to so many of the draft's cells, until it has no bypass."""
    changed = 0
    while isinstance(found := rater.reach(*draft), Bypass):
        if changed.bit_count() == tries or not (cell := mover.block(draft, found.ends & ~changed)):
            return None
        changed |= cell
    return found

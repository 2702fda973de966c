"""The score by which a window's new colours are kept or thrown away."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cpmaze.generation.difficulty import Difficulty
from cpmaze.generation.graph import StateGraph
from cpmaze.generation.search.flow import View, chances

# The measures take the worse direction, but a score of minima alone would refuse every gain in
# the better one, and so the trades between the two.
WORSE_SHARE = 0.4
SHORTFALL = 10.0  # for each trap below the quota
FAULT = 100.0  # a dead end past its limit outweighs any gain in one window


class Tally(NamedTuple):
    """What a walker from one end meets. `traps` and `faults` have a bit for each step."""

    reached: int
    random: float  # cells that a random walker is expected to enter
    seeking: float  # and a goal-seeking one
    traps: int
    faults: int


def count_cells(turns: Iterable[int]) -> tuple[int, float, float]:
    """The first three fields of a tally, from the wrong turns that lead to each cell."""
    reached, random, seeking = 0, 0.0, 0.0
    for mask, count in Counter(turns).items():
        if mask:
            first, second = chances(mask)
            reached += count
            random += count * first
            seeking += count * second
    return reached, random, seeking


def judge_steps(
    view: View, coloring: Sequence[int], steps: Iterable[int], difficulty: Difficulty
) -> tuple[int, int]:
    """The bit masks of the steps that have a trap, and of those with a dead end past its limit."""
    graph, way = view.graph, view.way

    def moves(cell: int, before: int, near: list[list[int]]) -> list[int]:
        wanted = (coloring[cell] + way) % graph.colors
        return [ahead for ahead in near[cell] if coloring[ahead] == wanted and ahead != before]

    def runs(cell: int, before: int, length: int) -> bool:
        return not length or any(
            runs(ahead, cell, length - 1) for ahead in moves(cell, before, graph.near_free)
        )

    def ends(cell: int, before: int, room: int) -> bool:
        if not room or cell in graph.index:
            return False
        onward = moves(cell, before, graph.near)
        return (difficulty.forks or len(onward) < 2) and all(
            ends(ahead, cell, room - 1) for ahead in onward
        )

    traps = faults = 0
    limit = difficulty.dead_end_limit
    for step in steps:
        cell = view.route[step]
        traps |= runs(cell, -1, difficulty.trap_depth) << step
        if limit is not None:
            turns = moves(cell, -1, graph.near_free)
            faults |= (not all(ends(turn, cell, limit) for turn in turns)) << step
    return traps, faults


def shortfall(graph: StateGraph, tally: Tally, difficulty: Difficulty) -> int:
    return max(0, math.ceil(difficulty.quota * graph.last) - tally.traps.bit_count())


def score(graph: StateGraph, tallies: Sequence[Tally], difficulty: Difficulty) -> float:
    return (
        difficulty.reached * _blend([t.reached for t in tallies])
        + difficulty.wasted * _blend([w for t in tallies for w in (t.random, t.seeking)])
        + difficulty.trap * _blend([t.traps.bit_count() for t in tallies])
        + difficulty.spread * _blend([_stretches(t.traps, difficulty.stretch) for t in tallies])
        + difficulty.opening * _blend([_opening(t.traps, difficulty.stretch) for t in tallies])
        - SHORTFALL * sum(shortfall(graph, t, difficulty) for t in tallies)
        - FAULT * sum(t.faults.bit_count() for t in tallies)
    )


def leanings(values: Sequence[float]) -> list[float]:
    """Weights for the two directions that follow the slope of the score."""
    lead = max(-1.0, min(1.0, (values[0] - values[1]) / 2))
    return [(1 - WORSE_SHARE * lead) / 2, (1 + WORSE_SHARE * lead) / 2]


def _blend(values: Sequence[float]) -> float:
    return WORSE_SHARE * min(values) + (1 - WORSE_SHARE) * sum(values) / len(values)


def _stretches(traps: int, length: int) -> int:
    """How many runs of `length` steps hold a trap. Runs may hang over the route's ends, so that
    every forced step before the first trap, or after the last, costs one."""
    smeared = 0
    for shift in range(length):
        smeared |= traps << shift
    return smeared.bit_count()


def _opening(traps: int, length: int) -> int:
    """How many steps before step `length` the first trap comes."""
    return sum(traps % (2 << step) > 0 for step in range(length))

"""Score a colouring in plain Python: is it unique, and what is its true score?"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from cpmaze.generation import aims as columns
from cpmaze.generation.aims import KEPT_TURNS, LURE, SHUNNED, Aims, Waste, fall
from cpmaze.generation.area import Area, Survey, Turn
from cpmaze.generation.graph import WAYS, Coloring, State, StateGraph
from cpmaze.puzzle.maze import Measures

# [view, row, step]. The tallies of a maze's parts add up.
Tallies = NDArray[np.float64]
# Its rows: the cells that each walker is expected to enter in vain at a step, those that can first
# be reached from there, and whether the step has a trap, or a dead end past the limit.
RANDOM, SEEKING, REACHED, TRAP, FAULT = range(5)
Ranks = tuple[int, ...]  # turns, by their places in the order of steps


def count(
    area: Area, aims: Aims, coloring: Coloring, survey: Survey | None = None
) -> Tallies | None:
    """The area's part of the tally, or None if there may be a bypass. `survey` is updated."""
    graph, last = area.graph, area.graph.last
    moves = area.moves(area.alive(coloring))
    entries, exits = (area.earliest(view, moves[view]) for view in range(2))
    if any(step + exits.get(state, last) < last for state, step in entries.items()):
        return None
    tally, states = np.zeros((2, 5, last)), list(moves[0])
    number = {state: i for i, state in enumerate(states)}
    for view, all_turns in enumerate(area.turns):
        onward = [[number[s] for s in own] for own in area.stop_at_end(view, moves[view]).values()]
        firsts: dict[Turn, list[int]] = {}
        for turn, state in all_turns:
            if state in number:
                firsts.setdefault(turn, []).append(number[state])
        turns = list(firsts)
        behind = [_spread(firsts, onward, walker) for walker in (RANDOM, SEEKING)]
        for walker, found in enumerate(behind):
            _add_waste(tally[view], walker, turns, _by_cell(graph, states, found))
        for step in area.steps[view]:
            trap, fault = step_flags(graph, aims, coloring, view, step)
            if trap or fault:
                tally[view, TRAP, step], tally[view, FAULT, step] = trap, fault
        if survey:
            for state, random, seeking in zip(states, *behind, strict=True):
                survey.turns[view][state] = [turns[i] for i in sorted({*random, *seeking})]
    if survey:
        # A label midway between its bounds leaves later areas room on both sides.
        for state in moves[0]:
            survey.label[state] = (entries.get(state, last) + last - exits.get(state, last)) // 2
    return tally


def step_flags(
    graph: StateGraph, aims: Aims, coloring: Coloring, view: int, step: int
) -> tuple[bool, bool]:
    """Whether the step has a trap, and whether it has a fault: a wrong turn that breaks the level's
    limit. Walks never step straight back. Nor do they close a triangle, which is too short for a
    trap; but under a limit any loop is a fault."""
    onward, sequence, limit = graph.onward[WAYS[view]], graph.rule.cycle, aims.dead_end_limit
    trap, stack = False, [(*graph.route_states[~step if view else step], -1, -1, 0)]
    while stack:
        cell, place, before, earlier, depth = stack.pop()
        place = onward[place]
        wanted = sequence[place]
        ways, fault = 0, False
        for near in graph.near[cell]:
            if coloring[near] != wanted or near in (before, earlier):
                continue
            if near in graph.index:
                fault = fault or depth > 0
            else:
                ways += 1
                stack.append((near, place, cell, -1 if limit else before, depth + 1))
        if ways and depth + 1 >= aims.trap_depth:
            if not limit:
                return True, False
            trap = True
        if (
            limit
            and depth
            and (fault or ways > (0 if depth == limit else ways if aims.forks else 1))
        ):
            return trap, True
    return trap, False


def count_steps(graph: StateGraph, aims: Aims, coloring: Coloring) -> tuple[int, int]:
    """The steps with a trap in the worse view, and those with a fault in both together."""

    def totals(aims: Aims) -> list[tuple[int, ...]]:
        views = (
            [step_flags(graph, aims, coloring, v, s) for s in range(graph.last)] for v in (0, 1)
        )
        return [tuple(map(sum, zip(*steps, strict=True))) for steps in views]

    # A fault ends the look at its step, and so could hide a trap.
    traps = min(traps for traps, _ in totals(aims._replace(dead_end_limit=0)))
    return traps, sum(faults for _, faults in totals(aims))


def counts_of(aims: Aims, tally: Tallies) -> NDArray[np.float64]:
    """[view, column], with the columns of `aims`."""
    counts, run = np.zeros((2, 5)), np.ones(aims.stretch)
    counts[:, [columns.REACHED, columns.TRAPS, columns.FAULTS]] = tally[:, REACHED:].sum(axis=2)
    for view, traps in enumerate(tally[:, TRAP]):
        held = np.convolve(traps, run)  # for each run of steps, by its last
        counts[view, columns.STRETCHES] = np.count_nonzero(held)
        counts[view, columns.OPENING] = np.count_nonzero(held[: aims.stretch])
    return counts


def waste_of(waste: NDArray[np.float64], target: float = 0) -> Waste:
    """`waste` is by [view, walker, step]."""
    sums = np.zeros((2, 2, waste.shape[2] + 1))
    waste.cumsum(axis=2, out=sums[:, :, 1:])
    meetings, efforts = sums[0] + sums[1, :, ::-1], sums[:, :, -1].ravel().tolist()
    means = (meetings.sum(axis=1) / meetings.shape[1]).tolist()
    miss = sum(abs(effort - target) for effort in efforts) / 4
    pincer = float(meetings.min())
    return Waste(min(efforts), sum(efforts) / 4, pincer, min(means), sum(means) / 2, miss)


def score_of(aims: Aims, tally: Tallies) -> float:
    counted = columns.score_counts(aims, counts_of(aims, tally))
    return float(counted + columns.score_waste(aims, waste_of(tally[:, :REACHED], aims.target)))


def measures_of(
    graph: StateGraph, counts: NDArray[np.float64], by_step: NDArray[np.float64]
) -> Measures:
    """The measures as a search sees them, from its counts and its waste."""
    reached, traps = counts[:, [columns.REACHED, columns.TRAPS]].min(axis=0)
    waste, spare = waste_of(by_step), len(graph.free)
    shares = reached / spare, traps / graph.last, waste.effort / spare, waste.pincer / spare
    return Measures(*(round(min(1.0, max(0.0, float(share))), 3) for share in shares))


def _spread(
    firsts: Mapping[Turn, Sequence[int]], moves: Sequence[Sequence[int]], walker: int
) -> list[Ranks]:
    """For each state, the earliest few turns that lead there and that the walker may take. This is
    the search's inner loop, so states and turns go by their numbers."""
    found: list[Ranks] = [()] * len(moves)
    seen = [-1] * len(moves)  # by which turn; once a state is settled, by all
    for rank, (turn, states) in enumerate(firsts.items()):
        if walker == SEEKING and turn.appeal == SHUNNED:
            continue
        most, queue = 1 if walker == SEEKING and turn.appeal == LURE else KEPT_TURNS, list(states)
        for state in queue:
            if seen[state] < rank:
                found[state] = own = (*found[state], rank)
                seen[state] = rank if len(own) < most else len(firsts)
                queue += moves[state]
    return found


def _by_cell(graph: StateGraph, states: Sequence[State], found: Sequence[Ranks]) -> Counter[Ranks]:
    """How many off-route cells lie behind each list of turns."""
    if not graph.rule.revisits:
        return Counter(filter(None, found))
    merged: defaultdict[int, set[int]] = defaultdict(set)
    for (cell, _), ranks in zip(states, found, strict=True):
        if ranks and cell not in graph.index:
            merged[cell].update(ranks)
    return Counter(tuple(sorted(ranks)[:KEPT_TURNS]) for ranks in merged.values())


def _add_waste(
    tally: Tallies, walker: int, turns: Sequence[Turn], cells: Mapping[Ranks, int]
) -> None:
    waste: defaultdict[int, float] = defaultdict(float)
    for ranks, number in cells.items():
        missed, before = float(number), -1
        for rank in ranks:
            step, _, appeal = turns[rank]
            part = missed * fall(walker == SEEKING and appeal == LURE, step == before)
            waste[step] += part
            missed, before = missed - part, step
        if walker == RANDOM:
            tally[REACHED, turns[ranks[0]].step] += number
    for step, value in waste.items():
        tally[walker, step] = value

"""The score that the search maximises, in cells."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from cpmaze.generation.anneal.compiler import Array, helper, hot
from cpmaze.generation.anneal.tables import FAULTS, OPENING, REACHED, STRETCHES, TRAPS

# The measures take the worse direction, but a score of minima alone would refuse every gain in
# the better one, and so the trades between the two.
WORSE_SHARE = 0.4
FLOOR_COST = 5.0  # for each cell below the floor of coverage
SHORTFALL_COST = 10.0  # for each trap below the quota
FAULT_COST = 100.0  # a dead end past its limit outweighs any gain in one window
MISS_COST = 2.0  # for each cell by which a walker's waste is off the target


class Aims(NamedTuple):
    """A `Difficulty` for one grid, in numbers alone."""

    reached: float
    trap: float
    spread: float
    opening: float
    effort: float
    pincer: float
    meeting: float
    floor: float  # in cells
    quota: float  # in steps
    target: float  # in cells; negative if there is none
    trap_depth: int
    stretch: int
    dead_end_limit: int  # 0 if there is none
    forks: bool


class Meetings(NamedTuple):
    """The route's cells as places for two walkers to meet, in runs that a window cannot tell
    apart. Waste is given for a few chosen steps; that of the others is summed up here."""

    ahead: Array  # [view, run]: how many of the chosen steps that walker has behind it
    least: Array  # [walker, run]: the other waste, at the best meeting of the run
    share: Array  # [run]: of the route's cells
    mean: Array  # [walker]: the other waste, on average
    whole: Array  # [view, walker]: the other waste from end to end
    sums: Array  # room to work in


@hot
def fall(lure: bool, same_step: bool) -> float:
    """The share of the chance of missing a cell that one more turn towards it takes away."""
    return 1.0 if lure else 1 / 3 if same_step else 0.5


@helper
def find_meetings(other_waste: Array, steps: Array) -> Meetings:
    """`steps[view]` are the chosen steps, in order, filled up with the route's length."""
    last = other_waste.shape[2]
    sums = np.zeros((2, 2, last + 1))
    _add_up(other_waste, sums, last, last)
    ahead = np.zeros((2, last + 1), np.int64)
    least, weights = np.full((2, last + 1), np.inf), np.zeros(last + 1)
    mean, whole = np.zeros(2), np.zeros((2, 2))
    forward, backward, run = 0, steps.shape[1], 0
    for m in range(last + 1):
        while forward < steps.shape[1] and steps[0, forward] < m:
            forward += 1
        while backward and steps[1, backward - 1] >= last - m:
            backward -= 1
        if m and (forward != ahead[0, run] or backward != ahead[1, run]):
            run += 1
        ahead[0, run], ahead[1, run] = forward, backward
        weights[run] += 1 / (last + 1)
        for walker in range(2):
            waste = sums[0, walker, m] + sums[1, walker, last - m]
            least[walker, run] = min(least[walker, run], waste)
            mean[walker] += waste / (last + 1)
            whole[0, walker], whole[1, walker] = sums[0, walker, last], sums[1, walker, last]
    return Meetings(
        ahead, least, weights[: run + 1], mean, whole, np.zeros((2, 2, steps.shape[1] + 1))
    )


@hot
def count_score(aims: Aims, tally: Array) -> float:
    """The part of the score that counts cells and steps."""
    shortfall = max(0.0, aims.quota - tally[0, TRAPS]) + max(0.0, aims.quota - tally[1, TRAPS])
    value: float = (
        aims.reached * _blend(tally[0, REACHED], tally[1, REACHED])
        + aims.trap * _blend(tally[0, TRAPS], tally[1, TRAPS])
        + aims.spread * _blend(tally[0, STRETCHES], tally[1, STRETCHES])
        + aims.opening * _blend(tally[0, OPENING], tally[1, OPENING])
        - FLOOR_COST * max(0.0, aims.floor - min(tally[0, REACHED], tally[1, REACHED]))
        - SHORTFALL_COST * shortfall
        - FAULT_COST * (tally[0, FAULTS] + tally[1, FAULTS])
    )
    return value


@hot
def waste_score(aims: Aims, waste: Array, meetings: Meetings) -> float:
    """The part that follows effort and pincer. Pincer alone would reward only what helps at the
    one best meeting, so the mean over all meetings counts too."""
    ahead, sums, runs = meetings.ahead, meetings.sums, len(meetings.share)
    forward, backward = ahead[0, runs - 1], ahead[1, 0]
    _add_up(waste, sums, forward, backward)
    pincer = effort = mean = np.inf
    effort_sum = mean_sum = miss = 0.0
    for walker in range(2):
        own_mean = meetings.mean[walker]
        for run in range(runs):
            both = sums[0, walker, ahead[0, run]] + sums[1, walker, ahead[1, run]]
            pincer = min(pincer, both + meetings.least[walker, run])
            own_mean += both * meetings.share[run]
        mean, mean_sum = min(mean, own_mean), mean_sum + own_mean
        for view in range(2):
            whole = meetings.whole[view, walker] + sums[view, walker, backward if view else forward]
            effort, effort_sum = min(effort, whole), effort_sum + whole
            miss += abs(whole - aims.target) / 4
    value = aims.effort * (0.7 * effort + 0.3 * effort_sum / 4) + aims.pincer * pincer
    value += aims.meeting * (0.7 * mean + 0.3 * mean_sum / 2)
    if aims.target >= 0:
        value -= MISS_COST * (abs(effort - aims.target) + miss)
    return value


@hot
def _add_up(waste: Array, sums: Array, forward: int, backward: int) -> None:
    for view in range(2):
        random = seeking = 0.0
        for i in range(backward if view else forward):
            random += waste[view, 0, i]
            seeking += waste[view, 1, i]
            sums[view, 0, i + 1], sums[view, 1, i + 1] = random, seeking


@hot
def _blend(first: float, second: float) -> float:
    return WORSE_SHARE * min(first, second) + (1 - WORSE_SHARE) * (first + second) / 2

"""The part of the score that follows effort and pincer, kept quick for a window."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from cpmaze.generation.aims import Aims, Waste, fall, score_counts, score_waste
from cpmaze.generation.anneal.compiler import Array, helper, hot

for shared in (fall, score_counts, score_waste):
    hot(shared)


class Meetings(NamedTuple):
    """The route's cells as places for two walkers to meet, in runs that a window cannot tell
    apart. Waste is given for a few chosen steps; that of the others is summed up here."""

    ahead: Array  # [view, run]: how many of the chosen steps that walker has behind it
    least: Array  # [walker, run]: the other waste, at the best meeting of the run
    share: Array  # [run]: of the route's cells
    mean: Array  # [walker]: the other waste, on average
    whole: Array  # [view, walker]: the other waste from end to end
    sums: Array  # room to work in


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
def waste_score(aims: Aims, waste: Array, meetings: Meetings) -> float:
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
    return score_waste(aims, Waste(effort, effort_sum / 4, pincer, mean, mean_sum / 2, miss))


@hot
def _add_up(waste: Array, sums: Array, forward: int, backward: int) -> None:
    for view in range(2):
        random = seeking = 0.0
        for i in range(backward if view else forward):
            random += waste[view, 0, i]
            seeking += waste[view, 1, i]
            sums[view, 0, i + 1], sums[view, 1, i + 1] = random, seeking

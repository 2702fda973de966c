"""Bring the totals and the survey in line with a window's new colours."""

from __future__ import annotations

import numpy as np

from cpmaze.generation.aims import KEPT_TURNS, LURE, REACHED, Aims, fall, score_counts
from cpmaze.generation.anneal.area_graph import AreaGraph
from cpmaze.generation.anneal.compiler import Array, helper, hot, kernel
from cpmaze.generation.anneal.exploring import Explored
from cpmaze.generation.anneal.score import find_meetings, waste_score
from cpmaze.generation.anneal.steps import STACK_SHAPE, set_flags, step_flags
from cpmaze.generation.anneal.tables import NO_TURN, SurveyArrays, Tables, Totals


@kernel
def rescore(
    tables: Tables, aims: Aims, survey: SurveyArrays, totals: Totals, new: Explored, least: float
) -> float:
    """Give the score of `totals`, which has the new colours and the old counts. Only with a score
    of `least` or more does the survey follow; else discard `totals`."""
    area, last = new.area, totals.flags.shape[1]
    if len(new.before):
        _count(tables, area, new.before, totals, -1.0)
    _count(tables, area, new.turns, totals, 1.0)
    _flag_steps(tables, aims, area, totals, np.empty(STACK_SHAPE, np.int64))
    steps = np.empty((2, last), np.int64)
    for step in range(last):
        steps[0, step] = steps[1, step] = step
    meetings = find_meetings(np.zeros((2, 2, last)), steps)
    score = score_counts(aims, totals.tally) + waste_score(aims, totals.waste, meetings)
    if score >= least:
        _note(area, new.origin, new.turns, survey, last)
    return score


@helper
def _count(tables: Tables, area: AreaGraph, turns: Array, totals: Totals, sign: float) -> None:
    for i in range(len(area.cells)):
        if tables.on_route[area.cells[i]]:
            continue
        for view in range(2):
            for walker in range(2):
                missed, before, step_before = sign, -1, -1
                for n in range(KEPT_TURNS):
                    turn = _next_turn(area, turns, view, walker, i, before)
                    if turn == NO_TURN:
                        break
                    if not walker and not n:
                        totals.tally[view, REACHED] += sign
                    lure = walker == 1 and tables.appeal[view, turn] == LURE
                    step = tables.turn_step[turn]
                    part = missed * fall(lure, step == step_before)
                    totals.waste[view, walker, step] += part
                    missed, before, step_before = missed - part, turn, step


@hot
def _next_turn(area: AreaGraph, turns: Array, view: int, walker: int, i: int, after: int) -> int:
    """The first turn after this one that leads to any state of the area's cell i."""
    best = NO_TURN
    for node in range(area.first[i], area.first[i + 1]):
        for n in range(KEPT_TURNS):
            if turns[view, node, walker, n] > after:
                best = min(best, turns[view, node, walker, n])
                break
    return best


@hot
def _flag_steps(tables: Tables, aims: Aims, area: AreaGraph, totals: Totals, stack: Array) -> None:
    for view in range(2):
        for node in range(len(area.cell)):
            for d in range(tables.near.shape[1]):
                if area.entry[view, node, d] >= 0:
                    step = tables.turn_step[area.entry[view, node, d]]
                    flags = step_flags(tables, aims, totals.coloring, view, step, stack)
                    set_flags(aims, totals.flags, totals.tally, view, step, flags)


@hot
def _note(area: AreaGraph, origin: Array, turns: Array, survey: SurveyArrays, last: int) -> None:
    """A label midway between its bounds leaves later windows room on both sides."""
    for node in range(len(area.cell)):
        cell, place = area.cell[node], area.place[node]
        survey.label[cell, place] = (origin[0, node] + last - origin[1, node]) // 2
        for view in range(2):
            for walker in range(2):
                for n in range(KEPT_TURNS):
                    survey.turns[view, cell, place, walker, n] = turns[view, node, walker, n]

"""Recolour a window, and bring the totals and the survey in line."""

from __future__ import annotations

import numpy as np

from cpmaze.generation.aims import KEPT_TURNS, LURE, REACHED, Aims, fall, score_counts
from cpmaze.generation.anneal.area_graph import (
    AreaGraph,
    flood_origins,
    flood_turns,
    make_area,
    surround,
)
from cpmaze.generation.anneal.compiler import Array, helper, hot, kernel
from cpmaze.generation.anneal.score import find_meetings, waste_score
from cpmaze.generation.anneal.steps import STACK_SHAPE, set_flags, step_flags
from cpmaze.generation.anneal.tables import NO_TURN, SurveyArrays, Tables, Totals
from cpmaze.puzzle.grid import DEGREE


@kernel
def rescore(
    tables: Tables,
    aims: Aims,
    survey: SurveyArrays,
    totals: Totals,
    change: tuple[Array, Array],
    least: float,
) -> float:
    """Put a window's new colours into `totals`, and give the score: -inf if they may open a
    bypass. Only with a score of `least` or more does the survey follow; else discard `totals`.

    With an empty window, count the whole grid into totals that are zero.
    """
    window, colors = change
    cells = surround(tables, window) if len(window) else np.arange(len(tables.near))
    area = make_area(tables, survey, totals.coloring, cells, len(window))
    if len(window):
        alive = _alive(tables, area, totals.coloring)
        _count(tables, area, flood_turns(tables, area, alive), totals, -1.0)
    for i in range(len(window)):
        totals.coloring[window[i]] = colors[i]
    alive, last = _alive(tables, area, totals.coloring), totals.flags.shape[1]
    origin = flood_origins(area, alive)
    for node in range(len(alive)):
        if alive[node] and origin[0, node] + origin[1, node] < last:
            return -np.inf
    turns = flood_turns(tables, area, alive)
    _count(tables, area, turns, totals, 1.0)
    _flag_steps(tables, aims, area, totals)
    steps = np.empty((2, last), np.int64)
    for step in range(last):
        steps[0, step] = steps[1, step] = step
    meetings = find_meetings(np.zeros((2, 2, last)), steps)
    score = score_counts(aims, totals.tally) + waste_score(aims, totals.waste, meetings)
    if score >= least:
        _note(area, origin, turns, survey, last)
    return score


@helper
def _alive(tables: Tables, area: AreaGraph, coloring: Array) -> Array:
    alive = np.zeros(len(area.cell), np.bool_)
    for node in range(len(alive)):
        alive[node] = tables.sequence[area.place[node]] == coloring[area.cell[node]]
    return alive


@helper
def _count(tables: Tables, area: AreaGraph, turns: Array, totals: Totals, sign: float) -> None:
    for i in range(len(area.cells)):
        if tables.on_route[area.cells[i]]:
            continue
        for view in range(2):
            for walker in range(2):
                missed, before = sign, -DEGREE
                for n in range(KEPT_TURNS):
                    turn = _next_turn(area, turns, view, walker, i, max(before, -1))
                    if turn == NO_TURN:
                        break
                    if not walker and not n:
                        totals.tally[view, REACHED] += sign
                    lure = walker == 1 and tables.appeal[view, turn] == LURE
                    part = missed * fall(lure, turn // DEGREE == before // DEGREE)
                    totals.waste[view, walker, turn // DEGREE] += part
                    missed, before = missed - part, turn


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


@helper
def _flag_steps(tables: Tables, aims: Aims, area: AreaGraph, totals: Totals) -> None:
    stack = np.empty(STACK_SHAPE, np.int64)
    for view in range(2):
        for node in range(len(area.cell)):
            for d in range(DEGREE):
                step = area.entry[view, node, d] // DEGREE
                if step >= 0:
                    flags = step_flags(tables, aims, totals.coloring, view, step, stack)
                    set_flags(aims, totals.flags, totals.tally, view, step, flags)


@helper
def _note(area: AreaGraph, origin: Array, turns: Array, survey: SurveyArrays, last: int) -> None:
    """A label midway between its bounds leaves later windows room on both sides."""
    for node in range(len(area.cell)):
        cell, place = area.cell[node], area.place[node]
        survey.label[cell, place] = (origin[0, node] + last - origin[1, node]) // 2
        for view in range(2):
            for walker in range(2):
                for n in range(KEPT_TURNS):
                    survey.turns[view, cell, place, walker, n] = turns[view, node, walker, n]

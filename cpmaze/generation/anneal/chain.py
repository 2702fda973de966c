"""Simulated annealing on a patch."""

from __future__ import annotations

import numpy as np

from cpmaze.generation.aims import REACHED, Aims, score_counts
from cpmaze.generation.anneal.compiler import Array, helper, hot, kernel
from cpmaze.generation.anneal.moves import (
    Trial,
    keep,
    new_trial,
    opens_bypass,
    paint,
    recount,
    reflood,
    rejudge,
    undo,
)
from cpmaze.generation.anneal.score import Meetings, find_meetings, waste_score
from cpmaze.generation.anneal.tables import WALL, Tables, Totals
from cpmaze.generation.anneal.window_graph import BITS, Patch

# Most moves fail, and would fail again. So a move that has failed is drawn again, up to so many
# times, unless its last gain would pass now or a cell beside it has changed.
DRAWS = 3
LOG_CHANCES = np.log((np.arange(1024) + 0.5) / 1024)
WALL_ODDS = 8  # where a cell has another choice, a wall is tried once in so many draws


@kernel
def anneal(
    tables: Tables,
    aims: Aims,
    patch: Patch,
    totals: Totals,
    moves: int,
    heat: tuple[float, float],
    seed: int,
) -> tuple[Array, float]:
    """Cool from one heat to the other, spoiling `totals`. Give the window's best colours in the
    last tenth of the moves, and their gain."""
    coloring, flags, options = totals.coloring, totals.flags, patch.options
    trial, meetings = _begin(tables, patch, totals)
    first = now = score_counts(aims, trial.tally) + waste_score(aims, trial.waste, meetings)
    best, best_colors = -np.inf, np.empty(len(patch.cells), np.uint8)
    last_gain = np.zeros(len(options.items))
    temperature, cooling = heat[0], (heat[1] / heat[0]) ** (1 / max(1, moves))
    i, option, least = 0, -1, 0.0
    for move in range(moves + 1):
        if 10 * move >= 9 * moves and now > best:
            best = now
            for n in range(len(patch.cells)):
                best_colors[n] = coloring[patch.cells[n]]
        temperature *= cooling
        for _ in range(DRAWS):
            seed = _next(seed)
            i = (seed >> 40 & 0xFFFFFF) * len(patch.cells) >> 24
            option = _pick(tables, patch, i, coloring[patch.cells[i]], seed >> 16 & 0xFFFFFF)
            seed = _next(seed)
            least = temperature * LOG_CHANCES[seed >> 54 & 1023]
            if option >= 0 and last_gain[option] >= least:
                break
        old = coloring[patch.cells[i]]
        if option < 0 or options.items[option] == old:
            continue
        paint(tables, patch, trial, coloring, i, options.items[option])
        last_gain[option] = -np.inf
        if not opens_bypass(patch, trial, i, flags.shape[1]):
            reflood(patch, trial, patch.first[i], patch.first[i + 1])
            recount(patch, trial)
            rejudge(tables, aims, patch, trial, coloring, flags, i)
            waste = waste_score(aims, trial.waste, meetings)
            last_gain[option] = gain = score_counts(aims, trial.tally) + waste - now
            if gain >= least:
                now += gain
                keep(trial)
                _forget(patch, i, last_gain)
                for n in range(options.start[i], options.start[i + 1]):
                    if options.items[n] == old:
                        last_gain[n] = -gain
                continue
            undo(trial, flags)
        paint(tables, patch, trial, coloring, i, old)
    return best_colors, best - first


@hot
def _forget(patch: Patch, i: int, last_gain: Array) -> None:
    """A move changes the prospects of the cells around it."""
    for n in range(patch.beside.start[i], patch.beside.start[i + 1]):
        other = patch.beside.items[n]
        for option in range(patch.options.start[other], patch.options.start[other + 1]):
            last_gain[option] = 0


@helper
def _begin(tables: Tables, patch: Patch, totals: Totals) -> tuple[Trial, Meetings]:
    """Count the patch under its present colours, and take its part out of the totals' waste."""
    trial = new_trial(patch)
    for i in range(len(patch.cells)):
        paint(tables, patch, trial, totals.coloring, i, totals.coloring[patch.cells[i]])
    reflood(patch, trial, 0, len(trial.alive))
    recount(patch, trial)
    for view in range(2):
        for column in range(REACHED, trial.tally.shape[1]):
            trial.tally[view, column] = totals.tally[view, column]
        for walker in range(2):
            for bit in range(BITS):
                if trial.waste[view, walker, bit]:
                    step = patch.turns.step[view, bit]
                    totals.waste[view, walker, step] -= trial.waste[view, walker, bit]
    keep(trial)
    return trial, find_meetings(totals.waste, patch.turns.step)


@hot
def _pick(tables: Tables, patch: Patch, i: int, old: int, draw: int) -> int:
    """An option of cell i, if possible a new one; -1 if it has none."""
    items, first, end = patch.options.items, patch.options.start[i], patch.options.start[i + 1]
    if end - first > 2 and tables.choices[patch.cells[i], items[end - 1]] == WALL:
        if draw % WALL_ODDS == 0:
            return int(end - 1)
        end -= 1
    if end == first:
        return -1
    option: int = first + (draw * (end - first) >> 24)
    if items[option] == old:
        option = option + 1 if option + 1 < end else first
    return option


@hot
def _next(seed: int) -> int:
    """Knuth's 64-bit linear congruential generator."""
    return seed * 6364136223846793005 + 1442695040888963407

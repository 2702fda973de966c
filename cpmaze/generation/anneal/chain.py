"""Simulated annealing on one window."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from cpmaze.generation.aims import REACHED, Aims, score_counts
from cpmaze.generation.anneal.compiler import Array, hot, kernel
from cpmaze.generation.anneal.moves import (
    Chain,
    keep,
    opens_bypass,
    paint,
    recount,
    reflag,
    reflood,
    undo,
)
from cpmaze.generation.anneal.score import find_meetings, waste_score
from cpmaze.generation.anneal.tables import INERT, Tables, Totals
from cpmaze.generation.anneal.window_graph import BITS, WindowGraph

# Most moves fail, and would fail again. So a move that has failed is drawn again, up to so many
# times, unless its last gain would pass now or a cell beside it has changed.
DRAWS = 3
LOG_CHANCES = np.log((np.arange(1024) + 0.5) / 1024)
INERT_ODDS = 8  # where a cell has another colour, an inert one is tried once in so many draws


class Schedule(NamedTuple):
    moves: int
    hot: float
    cold: float
    seed: int


@kernel
def anneal(
    tables: Tables,
    aims: Aims,
    window: WindowGraph,
    totals: Totals,
    chain: Chain,
    schedule: Schedule,
) -> tuple[Array, float]:
    """Cool with a new chain, spoiling `totals`. Give the window's best colours in the last tenth
    of the moves, and their gain."""
    coloring, flags, options = totals.coloring, totals.flags, window.options
    moves, temperature, cold, seed = schedule
    for i in range(len(window.cells)):
        paint(tables, window, chain, coloring, i, coloring[window.cells[i]])
    reflood(window, chain, 0, len(chain.alive))
    recount(window, chain)
    _take_over(window, chain, totals)
    keep(chain)
    meetings = find_meetings(totals.waste, window.turns.step)
    first = now = score_counts(aims, chain.tally) + waste_score(aims, chain.waste, meetings)
    best, best_colors = -np.inf, np.empty(len(window.cells), np.uint8)
    last_gain = np.zeros(len(options.items))
    cooling = (cold / temperature) ** (1 / max(1, moves))
    i, option, least = 0, -1, 0.0
    for move in range(moves + 1):
        if 10 * move >= 9 * moves and now > best:
            best = now
            for n in range(len(window.cells)):
                best_colors[n] = coloring[window.cells[n]]
        temperature *= cooling
        for _ in range(DRAWS):
            seed = _next(seed)
            i = (seed >> 40 & 0xFFFFFF) * len(window.cells) >> 24
            option = _pick(tables, window, i, coloring, seed >> 16 & 0xFFFFFF)
            seed = _next(seed)
            least = temperature * LOG_CHANCES[seed >> 54 & 1023]
            if option >= 0 and last_gain[option] >= least:
                break
        old = coloring[window.cells[i]]
        if option < 0 or options.items[option] == old:
            continue
        paint(tables, window, chain, coloring, i, options.items[option])
        last_gain[option] = -np.inf
        if not opens_bypass(window, chain, i, flags.shape[1]):
            reflood(window, chain, window.first[i], window.first[i + 1])
            recount(window, chain)
            reflag(tables, aims, window, chain, totals, i)
            waste = waste_score(aims, chain.waste, meetings)
            last_gain[option] = gain = score_counts(aims, chain.tally) + waste - now
            if gain >= least:
                now += gain
                keep(chain)
                _forget(window, i, last_gain)
                for n in range(options.start[i], options.start[i + 1]):
                    if options.items[n] == old:
                        last_gain[n] = -gain
                continue
            undo(chain, flags)
        paint(tables, window, chain, coloring, i, old)
    return best_colors, best - first


@hot
def _forget(window: WindowGraph, i: int, last_gain: Array) -> None:
    """A move changes the prospects of the cells around it."""
    for n in range(window.beside.start[i], window.beside.start[i + 1]):
        other = window.beside.items[n]
        for option in range(window.options.start[other], window.options.start[other + 1]):
            last_gain[option] = 0


@hot
def _take_over(window: WindowGraph, chain: Chain, totals: Totals) -> None:
    """Begin with the totals' tally, and take the window's part out of their waste."""
    for view in range(2):
        for column in range(REACHED, chain.tally.shape[1]):
            chain.tally[view, column] = totals.tally[view, column]
        for walker in range(2):
            for bit in range(BITS):
                if chain.waste[view, walker, bit]:
                    step = window.turns.step[view, bit]
                    totals.waste[view, walker, step] -= chain.waste[view, walker, bit]


@hot
def _pick(tables: Tables, window: WindowGraph, i: int, coloring: Array, draw: int) -> int:
    """An option of cell i, if possible a new one; -1 if it has none."""
    items, first, end = window.options.items, window.options.start[i], window.options.start[i + 1]
    if end - first > 2 * tables.near.shape[1]:  # most of so many colours would join no neighbour
        wanted = _joining(tables, coloring, window.cells[i], draw)
        for n in range(first, end):
            if items[n] == wanted:
                return int(np.int64(n))  # as the other results are: signed
    if end - first > 2 and tables.choices[window.cells[i], items[end - 1]] == INERT:
        if draw % INERT_ODDS == 0:
            return int(end - 1)
        end -= 1
    if end == first:
        return -1
    option: int = first + (draw * (end - first) >> 24)
    if items[option] == coloring[window.cells[i]]:
        option = option + 1 if option + 1 < end else first
    return option


@hot
def _joining(tables: Tables, coloring: Array, cell: int, draw: int) -> int:
    """A colour that follows that of a random neighbour, or comes before it; else -1."""
    near, places = tables.near[cell, (draw >> 4) % tables.near.shape[1]], len(tables.sequence)
    for n in range(places if near >= 0 else 0):
        place = (n + (draw >> 8)) % places
        if tables.sequence[place] == coloring[near]:
            return int(tables.sequence[tables.onward[draw >> 3 & 1, place]])
    return -1


@hot
def _next(seed: int) -> int:
    """Knuth's 64-bit linear congruential generator."""
    return seed * 6364136223846793005 + 1442695040888963407

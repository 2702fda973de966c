"""An area, which is a window and the cells around it, as a graph; and two floods through it.

An area has a bounded size, so that work on a window costs the same on any grid. The last survey
stands in for all that lies beyond.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from cpmaze.generation.aims import KEPT_TURNS, LURE, SHUNNED
from cpmaze.generation.anneal.compiler import Array, helper, hot
from cpmaze.generation.anneal.tables import NO_TURN, SurveyArrays, Tables

AREA_CELLS = 600  # besides the window's own
NODE_BITS = 28


class AreaGraph(NamedTuple):
    """Its nodes are the possible states of the window's cells, then the alive ones of the rest."""

    cells: Array
    first: Array  # [index of a cell]: its first node
    cell: Array  # [node]
    place: Array  # [node]
    arcs: Array  # [view, node, d]: a node, or -1
    entry: Array  # [view, node, d]: a turn that leads straight into the node, or -1
    origin: Array  # [view, node]: the earliest step that may lead into it from outside
    seeds: Array  # (view, turn, node) in one number, sorted: the turns that arrive from outside


@helper
def surround(tables: Tables, window: Array) -> Array:
    """The window's cells, then the nearest ones that a decoy could pass through. An empty window
    gets all cells."""
    count = len(window) or len(tables.near)
    cells, seen = np.empty(count + AREA_CELLS, np.int64), np.full(len(tables.near), False)
    for i in range(count):
        cells[i] = window[i] if len(window) else i
        seen[cells[i]] = True
    i = 0
    while i < count:
        for d in range(tables.near.shape[1]):
            near = tables.near[cells[i], d]
            if near >= 0 and not seen[near] and count < len(cells) and _passable(tables, near):
                cells[count], seen[near] = near, True
                count += 1
        i += 1
    return cells[:count]


@hot
def _passable(tables: Tables, cell: int) -> bool:
    states = 0
    for place in range(len(tables.sequence)):
        states += tables.possible[cell, place]
    return states > 0


@helper
def make_area(
    tables: Tables, survey: SurveyArrays, coloring: Array, cells: Array, window_cells: int
) -> AreaGraph:
    degree = tables.near.shape[1]
    places, last = len(tables.sequence), tables.route.shape[1] - 1
    index = np.full(len(tables.near), -1)
    first = np.full(len(cells) + 1, 0)
    nodes = np.full((len(cells), places), -1)
    cell_of, place_of = np.empty(nodes.size, np.int64), np.empty(nodes.size, np.int64)
    count = 0
    for i in range(len(cells)):
        cell = cells[i]
        for place in range(places):
            alive = tables.sequence[place] == coloring[cell]
            if tables.possible[cell, place] and (alive or i < window_cells):
                nodes[i, place], cell_of[count], place_of[count] = count, cell, place
                count += 1
        index[cell], first[i + 1] = i, count
    arcs, entry = np.full((2, count, degree), -1), np.full((2, count, degree), -1)
    origin = np.full((2, count), last)
    most = 2 * KEPT_TURNS if window_cells else 1  # from one neighbour
    seeds, found = np.empty(2 * count * degree * most, np.int64), 0
    for view in range(2):
        for node in range(count):
            place = tables.onward[1 - view, place_of[node]]
            if view and cell_of[node] == tables.route[view, 0]:
                origin[view, node] = 0  # a walk ends on an echo of the goal too
            for d in range(degree):
                near = tables.near[cell_of[node], d]
                if near < 0:
                    continue
                if tables.step[near, place] >= 0:
                    step = last - tables.step[near, place] if view else tables.step[near, place]
                    origin[view, node] = min(origin[view, node], step)
                    if step < last:
                        entry[view, node, d] = _turn(tables, step, near, cell_of[node])
                        seeds[found] = _seed(view, entry[view, node, d], node)
                        found += 1
                elif index[near] >= 0:
                    arcs[1 - view, node, d] = nodes[index[near], place]
                elif tables.possible[near, place] and tables.sequence[place] == coloring[near]:
                    label = survey.label[near, place]
                    origin[view, node] = min(origin[view, node], last - label if view else label)
                    for n in range(2 * KEPT_TURNS):
                        turn = survey.turns[view, near, place, n & 1, n >> 1]
                        # A turn that begins in the area must prove anew where it leads.
                        if turn != NO_TURN and index[tables.turn_cell[view, turn]] < 0:
                            seeds[found] = _seed(view, turn, node)
                            found += 1
    ordered = seeds[:found]
    sort(ordered)
    return AreaGraph(cells, first, cell_of[:count], place_of[:count], arcs, entry, origin, ordered)


@helper
def flood_origins(area: AreaGraph, alive: Array) -> Array:
    """[view, node]: the earliest step that leads there through alive nodes. A node that is not
    alive gets the origin that it would have, but passes it on to none."""
    count = len(area.cell)
    origin = np.full((2, count), 0)
    order, stack = np.empty(count, np.int64), np.empty(count, np.int64)
    for view in range(2):
        done, latest, sources = np.full(count, False), 0, 0
        for node in range(count):
            origin[view, node] = area.origin[view, node]
            latest = max(latest, origin[view, node])
        for node in range(count):
            order[sources] = origin[view, node] << NODE_BITS | node
            sources += origin[view, node] < latest  # the others could lower no origin
        sort(order[:sources])
        for i in range(sources):
            stack[0] = order[i] & (1 << NODE_BITS) - 1
            top = 1 if alive[stack[0]] and not done[stack[0]] else 0
            while top:
                top -= 1
                node = stack[top]
                done[node] = True
                for d in range(area.arcs.shape[2]):
                    ahead = area.arcs[view, node, d]
                    if ahead >= 0 and origin[view, ahead] > origin[view, node]:
                        origin[view, ahead], stack[top] = origin[view, node], ahead
                        top += alive[ahead]
    return origin


@helper
def flood_turns(tables: Tables, area: AreaGraph, alive: Array) -> Array:
    """[view, node, walker, n]: the earliest turns that lead there through alive nodes."""
    count = len(area.cell)
    heads, ways = _alive_arcs(area, alive)
    turns = np.full((2, count, 2, KEPT_TURNS), NO_TURN, np.int32)
    stack = np.empty(heads.shape[2] * count + 1, np.int64)
    for walker in range(2):
        kept = np.full((2, count), 0)
        for i in range(len(area.seeds)):
            seed = area.seeds[i]
            view, turn = seed >> 2 * NODE_BITS, seed >> NODE_BITS & (1 << NODE_BITS) - 1
            appeal = tables.appeal[view, turn]
            stack[0] = seed & (1 << NODE_BITS) - 1
            top = 1 if alive[stack[0]] and not (walker and appeal == SHUNNED) else 0
            while top:
                top -= 1
                node = stack[top]
                n = kept[view, node]
                if n == KEPT_TURNS or (n and turns[view, node, walker, n - 1] == turn):
                    continue
                turns[view, node, walker, n] = turn
                kept[view, node] = KEPT_TURNS if walker and appeal == LURE else n + 1
                for d in range(ways[view, node]):
                    stack[top] = heads[view, node, d]
                    top += 1
    return turns


@helper
def _alive_arcs(area: AreaGraph, alive: Array) -> tuple[Array, Array]:
    """The arcs into alive nodes, with no gaps between them, and their number for each node."""
    _, count, degree = area.arcs.shape
    heads, ways = np.full((2, count, degree), -1), np.full((2, count), 0)
    for view in range(2):
        for node in range(count):
            for d in range(degree):
                head = heads[view, node, ways[view, node]] = area.arcs[view, node, d]
                ways[view, node] += (head >= 0) & alive[head]
    return heads, ways


@helper
def sort(values: Array) -> None:
    """Shell sort, which compiles in a fraction of the time that NumPy's takes."""
    gap = len(values)
    while gap > 1:
        gap = max(1, 5 * gap // 11)
        for i in range(gap, len(values)):
            value, j = values[i], i
            while j >= gap and values[j - gap] > value:
                values[j] = values[j - gap]
                j -= gap
            values[j] = value


@hot
def _seed(view: int, turn: int, node: int) -> int:
    return (view << NODE_BITS | turn) << NODE_BITS | node


@hot
def _turn(tables: Tables, step: int, route_cell: int, cell: int) -> int:
    d = 0
    while tables.near[route_cell, d] != cell:
        d += 1
    turn: int = tables.near.shape[1] * step + d
    return turn

"""A window as a graph for the annealer, with its surroundings shrunk."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from cpmaze.generation.aims import KEPT_TURNS, LURE, SHUNNED, Aims
from cpmaze.generation.anneal.area_graph import AreaGraph
from cpmaze.generation.anneal.compiler import Array, helper, hot, kernel
from cpmaze.generation.anneal.exploring import Explored
from cpmaze.generation.anneal.ports import (
    CellClasses,
    Lists,
    Ports,
    add_pair,
    as_lists,
    find_arcs,
    find_classes,
    find_ports,
)
from cpmaze.generation.anneal.tables import ACTIVE, INERT, NO_TURN, Tables

BITS = 63
FIXED, OWN = 1, 2  # where a turn begins


class Turns(NamedTuple):
    """The turns that matter to a window, as the bits of a mask, in the order of their steps."""

    step: Array  # [view, bit], filled up with the route's length
    tempting: Array  # [view]: those that a goal-seeking walker may take
    lures: Array  # [view]: those that it is sure to take


class WindowGraph(NamedTuple):
    """Its nodes are the possible states of the window's cells, then the ports."""

    cells: Array
    first: Array  # [index of a cell]: its first node
    place: Array  # [node of the window]
    options: Lists  # by cell: the active colours that alone open no bypass, then an inert one
    arcs: Lists  # by 2 * node + view
    origin: Array  # [view, node]: the earliest step that leads there without the window
    fed: Array  # [view, node]: the turns that do so
    turns: Turns
    classes: CellClasses
    beside: Lists  # by cell: itself, and the cells that it has arcs with
    steps: Lists  # by cell: 2 * step + view, for the steps whose flags it can change


@kernel
def make_window_graph(tables: Tables, aims: Aims, cells: Array, closed: Explored) -> WindowGraph:
    """`closed` is the area when nobody can enter the window's `cells`."""
    area, origins, inner = closed.area, closed.origin, closed.area.first[len(cells)]
    ports = find_ports(area, inner)
    turns, masks = _as_bits(tables, area, ports, inner, closed.turns)
    nodes = inner + len(ports.node)
    origin, fed = np.full((2, nodes), 0), np.full((2, nodes), 0)
    for view in range(2):
        for node in range(nodes):
            origin[view, node] = origins[view, node if node < inner else ports.node[node - inner]]
        for node in range(inner):
            fed[view, node] = masks[view, node]
    return WindowGraph(
        cells, area.first[: len(cells) + 1], area.place[:inner],
        _options(tables, area, origin, len(cells)), find_arcs(area, ports, inner), origin,
        fed, turns, find_classes(tables, area, ports, len(cells), masks),
        _beside(area, len(cells)), _steps(aims, area, len(cells)),
    )  # fmt: skip


@helper
def _options(tables: Tables, area: AreaGraph, origin: Array, window_cells: int) -> Lists:
    colors, last = tables.choices.shape[1], tables.route.shape[1] - 1
    start = np.full(window_cells + 1, 0, np.uint32)
    items, size = np.full(window_cells * colors, 0, np.uint32), 0
    for i in range(window_cells):
        for kind in range(ACTIVE, INERT + 1):
            for color in range(colors):
                safe = tables.choices[area.cells[i], color] == kind
                for node in range(area.first[i], area.first[i + 1]):
                    if tables.sequence[area.place[node]] == color:
                        safe = safe and origin[0, node] + origin[1, node] >= last
                if safe:
                    items[size], size = color, size + 1
        start[i + 1] = size
    return Lists(start, items[:size])


@helper
def _as_bits(
    tables: Tables, area: AreaGraph, ports: Ports, inner: int, found: Array
) -> tuple[Turns, Array]:
    """Number the turns, and give the mask of those that reach each node without the window.

    Where there are too many, neighbours in the order share a bit, the window's own turns last.
    """
    degree = tables.near.shape[1]
    count, last = len(area.cell), tables.route.shape[1] - 1
    turns = Turns(np.full((2, BITS), last), np.full(2, 0), np.full(2, 0))
    masks = np.full((2, count), 0)
    for view in range(2):
        matters = np.full(count, False)
        for port in range(len(ports.node)):
            for node in range(inner, count):
                matters[node] |= ports.leads[view, port, node]
        begins, mask = np.full(degree * last, 0), np.full(degree * last, 0)
        for numbered in range(2):
            for node in range(count):
                for n in range(degree if node < inner else 2 * KEPT_TURNS * matters[node]):
                    own = node < inner
                    turn = area.entry[view, node, n] if own else found[view, node, n & 1, n >> 1]
                    if 0 <= turn < NO_TURN:
                        begins[turn] = OWN if own else FIXED
                        masks[view, node] |= mask[turn]
            if not numbered:
                _number(tables, view, begins, mask, turns)
        for node in range(inner):
            for d in range(degree):
                if area.arcs[1 - view, node, d] >= inner:
                    masks[view, node] |= masks[view, area.arcs[1 - view, node, d]]
    return turns, masks


@hot
def _number(tables: Tables, view: int, begins: Array, mask: Array, turns: Turns) -> None:
    excess = -BITS
    for turn in range(len(begins)):
        excess += begins[turn] > 0
    bit, before = -1, 0
    for turn in range(len(begins)):
        if not begins[turn]:
            continue
        if excess > 0 and begins[turn] == before == FIXED:
            excess -= 1
        elif bit < BITS - 1:
            bit += 1
            turns.step[view, bit] = tables.turn_step[turn]
            turns.tempting[view] |= (tables.appeal[view, turn] != SHUNNED) << bit
            turns.lures[view] |= (tables.appeal[view, turn] == LURE) << bit
        mask[turn], before = 1 << bit, begins[turn]


@helper
def _beside(area: AreaGraph, window_cells: int) -> Lists:
    degree = area.arcs.shape[2]
    inner = area.first[window_cells]
    owner, pairs, size = np.empty(inner, np.int64), np.empty((1 + 2 * degree) * inner, np.int64), 0
    for i in range(window_cells):
        for node in range(area.first[i], area.first[i + 1]):
            owner[node], size = i, add_pair(pairs, size, i, i)
    for node in range(inner):
        for view in range(2):
            for d in range(degree):
                if 0 <= area.arcs[view, node, d] < inner:
                    size = add_pair(pairs, size, owner[node], owner[area.arcs[view, node, d]])
    return as_lists(pairs[:size], window_cells)


@helper
def _steps(aims: Aims, area: AreaGraph, window_cells: int) -> Lists:
    """Search back from each cell, as far as a trap or a dead end can run."""
    degree = area.arcs.shape[2]
    reach, count = max(aims.trap_depth - 1, aims.dead_end_limit), len(area.cell)
    queue, depth = np.empty(count, np.int64), np.full(count, 0)
    seen = np.full(count, -1)
    pairs, size = np.empty(64, np.int64), 0
    for search in range(2 * window_cells):
        i, view, head, tail = search >> 1, search & 1, 0, 0
        for node in range(area.first[i], area.first[i + 1]):
            queue[tail], seen[node], depth[node], tail = node, search, 0, tail + 1
        while head < tail:
            node, head = queue[head], head + 1
            for d in range(degree):
                if area.entry[view, node, d] >= 0:
                    pairs = _with_room(pairs, size)
                    size = add_pair(
                        pairs, size, i, 2 * (area.entry[view, node, d] // degree) + view
                    )
                behind = area.arcs[1 - view, node, d]
                if behind >= 0 and seen[behind] != search and depth[node] < reach:
                    queue[tail], seen[behind], tail = behind, search, tail + 1
                    depth[behind] = depth[node] + 1
    return as_lists(pairs[:size], window_cells)


@helper
def _with_room(values: Array, size: int) -> Array:
    if size < len(values):
        return values
    larger = np.empty(2 * size, np.int64)
    for i in range(size):
        larger[i] = values[i]
    return larger

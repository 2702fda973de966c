"""Recolour one cell of a window, find the new score, and keep or undo the move."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from cpmaze.generation.aims import KEPT_TURNS, REACHED, Aims, fall
from cpmaze.generation.anneal.compiler import Array, hot, lowest_bit
from cpmaze.generation.anneal.steps import STACK_SHAPE, set_flags, step_flags
from cpmaze.generation.anneal.tables import Tables, Totals
from cpmaze.generation.anneal.window_graph import BITS, Turns, WindowGraph

# The whole state but for the colours and flags lies in two arrays, so that it is quick to copy.
SUMS = 2 * 5 + 2 * 2 * BITS


class Chain(NamedTuple):
    """Where one chain of moves has got to: a window under one colouring."""

    alive: Array  # [node]
    masks: Array  # [2 * node + view], then one for each class: the turns that lead there
    sums: Array  # `tally`, then `waste`
    tally: Array  # [view, column]
    waste: Array  # [view, walker, bit]
    kept_masks: Array
    kept_sums: Array
    changed: Array  # [n]: 4 * (2 * step + view) + the old flags; [-1] counts them
    queue: Array  # room to work in, as are the next two
    marked: Array
    stack: Array


def new_chain(window: WindowGraph) -> Chain:
    """One in which only the ports are alive."""
    nodes = window.origin.shape[1]
    alive, sums = np.arange(nodes) >= len(window.place), np.zeros(SUMS)
    masks = 2 * nodes + len(window.classes.views)
    return Chain(
        alive, np.zeros(masks, np.int64), sums, sums[:10].reshape(2, 5),
        sums[10:].reshape(2, 2, BITS), np.zeros(masks, np.int64), np.zeros(SUMS),
        np.zeros(len(window.steps.items) + 1, np.int64), np.empty(2 * nodes + 1, np.uint32),
        np.zeros(nodes, np.bool_), np.empty(STACK_SHAPE, np.int64),
    )  # fmt: skip


@hot
def paint(
    tables: Tables, window: WindowGraph, chain: Chain, coloring: Array, i: int, color: int
) -> None:
    coloring[window.cells[i]] = color
    for node in range(window.first[i], window.first[i + 1]):
        chain.alive[node] = tables.sequence[window.place[node]] == color


@hot
def opens_bypass(window: WindowGraph, chain: Chain, i: int, last: int) -> bool:
    """A new bypass would pass through the cell that was just painted."""
    arcs, queue, marked = window.arcs, chain.queue, chain.marked
    for node in range(window.first[i], window.first[i + 1]):
        if not chain.alive[node]:
            continue
        forward, backward = window.origin[0, node], window.origin[1, node]
        for view in range(2):
            queue[0], marked[node], head, tail = node, True, 0, 1
            while head < tail and forward + backward >= last:
                here, head = queue[head], head + 1
                if view:
                    forward = min(forward, window.origin[0, here])
                else:
                    backward = min(backward, window.origin[1, here])
                for arc in range(arcs.start[2 * here + view], arcs.start[2 * here + view + 1]):
                    other = arcs.items[arc]
                    new = chain.alive[other] & ~marked[other]
                    queue[tail] = other
                    marked[other] |= new
                    tail += new
            for n in range(tail):
                marked[queue[n]] = False
        if forward + backward < last:
            return True
    return False


@hot
def reflood(window: WindowGraph, chain: Chain, first: int, end: int) -> None:
    """Work out anew the turns of these nodes, and of all that they fed or now feed."""
    arcs, masks, queue, marked = window.arcs, chain.masks, chain.queue, chain.marked
    for view in range(2):
        head = tail = 0
        for node in range(first, end):
            queue[tail], marked[node], tail = node, True, tail + 1
        while head < tail:
            slot, head = 2 * queue[head] + view, head + 1
            if masks[slot]:
                masks[slot] = 0
                for arc in range(arcs.start[slot], arcs.start[slot + 1]):
                    other = arcs.items[arc]
                    new = chain.alive[other] & ~marked[other]
                    queue[tail] = other
                    marked[other] |= new
                    tail += new
        for n in range(tail):
            node = queue[n]
            if chain.alive[node]:
                mask, slot = window.fed[view, node], 2 * node + 1 - view
                for arc in range(arcs.start[slot], arcs.start[slot + 1]):
                    mask |= masks[2 * arcs.items[arc] + view]
                masks[2 * node + view] = mask
        _spread(window, chain, view, tail)


@hot
def _spread(window: WindowGraph, chain: Chain, view: int, tail: int) -> None:
    """Pass the turns of the queued nodes on, until nothing changes. The queue is a ring."""
    arcs, masks, queue, marked = window.arcs, chain.masks, chain.queue, chain.marked
    head = 0
    while head != tail:
        node = queue[head]
        head = head + 1 if head + 1 < len(queue) else 0
        marked[node], slot = False, 2 * node + view
        mask = masks[slot]
        if mask:
            for arc in range(arcs.start[slot], arcs.start[slot + 1]):
                other = arcs.items[arc]
                news = mask & ~masks[2 * other + view] & -np.int64(chain.alive[other])
                if news:
                    masks[2 * other + view] |= news
                    if not marked[other]:
                        queue[tail], marked[other] = other, True
                        tail = tail + 1 if tail + 1 < len(queue) else 0


@hot
def recount(window: WindowGraph, chain: Chain) -> None:
    classes, masks, offset = window.classes, chain.masks, 2 * len(chain.alive)
    for number in range(len(classes.views)):
        view, mask = classes.views[number], classes.base[number]
        for member in range(classes.members.start[number], classes.members.start[number + 1]):
            mask |= masks[2 * classes.members.items[member] + view]
        if mask != masks[offset + number]:
            _count(window.turns, chain, view, masks[offset + number], -classes.cells[number])
            _count(window.turns, chain, view, mask, classes.cells[number])
            masks[offset + number] = mask


@hot
def _count(turns: Turns, chain: Chain, view: int, mask: int, cells: float) -> None:
    if mask:
        chain.tally[view, REACHED] += cells
    for walker in range(2):
        left = mask & turns.tempting[view] if walker else mask
        missed, before, n = cells, -1, 0
        while left and n < KEPT_TURNS:
            bit = lowest_bit(left)
            lure, step = walker == 1 and turns.lures[view] >> bit & 1 == 1, turns.step[view, bit]
            part = missed * fall(lure, step == before)
            chain.waste[view, walker, bit] += part
            left, missed, before, n = 0 if lure else left & left - 1, missed - part, step, n + 1


@hot
def reflag(
    tables: Tables, aims: Aims, window: WindowGraph, chain: Chain, totals: Totals, i: int
) -> None:
    coloring, flags = totals.coloring, totals.flags
    for n in range(window.steps.start[i], window.steps.start[i + 1]):
        item = int(np.int64(window.steps.items[n]))  # signed, as in `rescore`
        view, step = item & 1, item >> 1
        new = step_flags(tables, aims, coloring, view, step, chain.stack)
        if new != flags[view, step]:
            chain.changed[chain.changed[-1]] = 4 * item + flags[view, step]
            chain.changed[-1] += 1
            set_flags(aims, flags, chain.tally, view, step, new)


@hot
def keep(chain: Chain) -> None:
    copy(chain.masks, chain.kept_masks)
    copy(chain.sums, chain.kept_sums)
    chain.changed[-1] = 0


@hot
def undo(chain: Chain, flags: Array) -> None:
    """Go back to what was last kept, but for the paint."""
    copy(chain.kept_masks, chain.masks)
    copy(chain.kept_sums, chain.sums)
    for n in range(chain.changed[-1]):
        change = chain.changed[n]
        flags[change >> 2 & 1, change >> 3] = change & 3
    chain.changed[-1] = 0


@hot
def copy(source: Array, target: Array) -> None:
    for i in range(len(source)):
        target[i] = source[i]

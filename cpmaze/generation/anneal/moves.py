"""Recolour one cell of a patch, find the new score, and keep or undo the move."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from cpmaze.generation.aims import KEPT_TURNS, REACHED, Aims, fall
from cpmaze.generation.anneal.compiler import Array, helper, hot, lowest_bit
from cpmaze.generation.anneal.steps import STACK_SHAPE, judge_step, set_flags
from cpmaze.generation.anneal.tables import Tables
from cpmaze.generation.anneal.window_graph import BITS, Patch, Turns

# The whole state but for the colours and flags lies in two arrays, so that it is quick to copy.
SUMS = 2 * 5 + 2 * 2 * BITS


class Trial(NamedTuple):
    """A patch under one colouring."""

    alive: Array  # [node]
    masks: Array  # [2 * node + view], then one for each group: the turns that lead there
    sums: Array  # `tally`, then `waste`
    tally: Array  # [view, column]
    waste: Array  # [view, walker, bit]
    kept_masks: Array
    kept_sums: Array
    changed: Array  # [n]: 4 * (2 * step + view) + the old flags; [-1] counts them
    queue: Array  # room to work in, as are the next two
    marked: Array
    stack: Array


@helper
def new_trial(patch: Patch) -> Trial:
    """One in which only the ports are alive."""
    nodes = patch.origin.shape[1]
    alive, sums, masks = (
        np.zeros(nodes, np.bool_),
        np.zeros(SUMS),
        2 * nodes + len(patch.groups.views),
    )
    for node in range(len(patch.place), nodes):
        alive[node] = True
    return Trial(
        alive, np.zeros(masks, np.int64), sums, sums[:10].reshape(2, 5),
        sums[10:].reshape(2, 2, BITS), np.zeros(masks, np.int64), np.zeros(SUMS),
        np.zeros(len(patch.steps.items) + 1, np.int64), np.empty(2 * nodes + 1, np.uint32),
        np.zeros(nodes, np.bool_), np.empty(STACK_SHAPE, np.int64),
    )  # fmt: skip


@hot
def paint(tables: Tables, patch: Patch, trial: Trial, coloring: Array, i: int, color: int) -> None:
    coloring[patch.cells[i]] = color
    for node in range(patch.first[i], patch.first[i + 1]):
        trial.alive[node] = tables.sequence[patch.place[node]] == color


@hot
def opens_bypass(patch: Patch, trial: Trial, i: int, last: int) -> bool:
    """A new bypass would pass through the cell that was just painted."""
    arcs, queue, marked = patch.arcs, trial.queue, trial.marked
    for node in range(patch.first[i], patch.first[i + 1]):
        if not trial.alive[node]:
            continue
        forward, backward = patch.origin[0, node], patch.origin[1, node]
        for view in range(2):
            queue[0], marked[node], head, tail = node, True, 0, 1
            while head < tail and forward + backward >= last:
                here, head = queue[head], head + 1
                if view:
                    forward = min(forward, patch.origin[0, here])
                else:
                    backward = min(backward, patch.origin[1, here])
                for arc in range(arcs.start[2 * here + view], arcs.start[2 * here + view + 1]):
                    other = arcs.items[arc]
                    new = trial.alive[other] & ~marked[other]
                    queue[tail] = other
                    marked[other] |= new
                    tail += new
            for n in range(tail):
                marked[queue[n]] = False
        if forward + backward < last:
            return True
    return False


@hot
def reflood(patch: Patch, trial: Trial, first: int, end: int) -> None:
    """Work out anew the turns of these nodes, and of all that they fed or now feed."""
    arcs, masks, queue, marked = patch.arcs, trial.masks, trial.queue, trial.marked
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
                    new = trial.alive[other] & ~marked[other]
                    queue[tail] = other
                    marked[other] |= new
                    tail += new
        for n in range(tail):
            node = queue[n]
            if trial.alive[node]:
                mask, slot = patch.fed[view, node], 2 * node + 1 - view
                for arc in range(arcs.start[slot], arcs.start[slot + 1]):
                    mask |= masks[2 * arcs.items[arc] + view]
                masks[2 * node + view] = mask
        _spread(patch, trial, view, tail)


@hot
def _spread(patch: Patch, trial: Trial, view: int, tail: int) -> None:
    """Pass the turns of the queued nodes on, until nothing changes. The queue is a ring."""
    arcs, masks, queue, marked = patch.arcs, trial.masks, trial.queue, trial.marked
    head = 0
    while head != tail:
        node = queue[head]
        head = head + 1 if head + 1 < len(queue) else 0
        marked[node], slot = False, 2 * node + view
        mask = masks[slot]
        if mask:
            for arc in range(arcs.start[slot], arcs.start[slot + 1]):
                other = arcs.items[arc]
                news = mask & ~masks[2 * other + view] & -np.int64(trial.alive[other])
                if news:
                    masks[2 * other + view] |= news
                    if not marked[other]:
                        queue[tail], marked[other] = other, True
                        tail = tail + 1 if tail + 1 < len(queue) else 0


@hot
def recount(patch: Patch, trial: Trial) -> None:
    groups, masks, offset = patch.groups, trial.masks, 2 * len(trial.alive)
    for group in range(len(groups.views)):
        view, mask = groups.views[group], groups.base[group]
        for member in range(groups.members.start[group], groups.members.start[group + 1]):
            mask |= masks[2 * groups.members.items[member] + view]
        if mask != masks[offset + group]:
            _count(patch.turns, trial, view, masks[offset + group], -groups.cells[group])
            _count(patch.turns, trial, view, mask, groups.cells[group])
            masks[offset + group] = mask


@hot
def _count(turns: Turns, trial: Trial, view: int, mask: int, cells: float) -> None:
    if mask:
        trial.tally[view, REACHED] += cells
    for walker in range(2):
        left = mask & turns.tempting[view] if walker else mask
        missed, before, n = cells, -1, 0
        while left and n < KEPT_TURNS:
            bit = lowest_bit(left)
            lure, step = walker == 1 and turns.lures[view] >> bit & 1 == 1, turns.step[view, bit]
            part = missed * fall(lure, step == before)
            trial.waste[view, walker, bit] += part
            left, missed, before, n = 0 if lure else left & left - 1, missed - part, step, n + 1


@hot
def rejudge(
    tables: Tables, aims: Aims, patch: Patch, trial: Trial, coloring: Array, flags: Array, i: int
) -> None:
    for n in range(patch.steps.start[i], patch.steps.start[i + 1]):
        item = patch.steps.items[n]
        view, step = item & 1, item >> 1
        new = judge_step(tables, aims, coloring, view, step, trial.stack)
        if new != flags[view, step]:
            trial.changed[trial.changed[-1]] = 4 * item + flags[view, step]
            trial.changed[-1] += 1
            set_flags(aims, flags, trial.tally, view, step, new)


@hot
def keep(trial: Trial) -> None:
    copy(trial.masks, trial.kept_masks)
    copy(trial.sums, trial.kept_sums)
    trial.changed[-1] = 0


@hot
def undo(trial: Trial, flags: Array) -> None:
    """Go back to what was last kept, but for the paint."""
    copy(trial.kept_masks, trial.masks)
    copy(trial.kept_sums, trial.sums)
    for n in range(trial.changed[-1]):
        change = trial.changed[n]
        flags[change >> 2 & 1, change >> 3] = change & 3
    trial.changed[-1] = 0


@hot
def copy(source: Array, target: Array) -> None:
    for i in range(len(source)):
        target[i] = source[i]

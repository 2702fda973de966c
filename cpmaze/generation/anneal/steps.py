"""Which steps of the route have a trap, or a dead end past its limit."""

from __future__ import annotations

from cpmaze.generation.aims import FAULTS, OPENING, STRETCHES, TRAPS, Aims
from cpmaze.generation.anneal.compiler import Array, hot
from cpmaze.generation.anneal.tables import FAULT, TRAP, Tables

STACK_SHAPE = (160, 5)  # enough for a depth of 20 with eight neighbours


@hot
def step_flags(
    tables: Tables, aims: Aims, coloring: Array, view: int, step: int, stack: Array
) -> int:
    """The step's flags, from the walks behind its wrong turns, as in `scoring/tally.py`."""
    limit, flags, top = aims.dead_end_limit, 0, 0
    cell, before, place, depth = tables.route[view, step], -1, tables.route_place[view, step], 0
    earlier = -1
    while True:
        place = tables.onward[view, place]
        wanted, ways = tables.sequence[place], 0
        for d in range(tables.near.shape[1]):
            near = tables.near[cell, d]
            if near < 0 or coloring[near] != wanted or (near == before) | (near == earlier):
                continue
            if tables.on_route[near]:
                if limit and depth:
                    return flags | FAULT
                continue
            ways += 1
            if depth + 1 >= aims.trap_depth:
                flags = TRAP
                if not limit:
                    return flags
            if limit and depth and (depth == limit or (ways > 1 and not aims.forks)):
                return flags | FAULT
            stack[top, 0], stack[top, 1], stack[top, 2] = near, cell, -1 if limit else before
            stack[top, 3], stack[top, 4] = place, depth + 1
            top += 1
        if not top:
            return flags
        top -= 1
        cell, before, earlier = stack[top, 0], stack[top, 1], stack[top, 2]
        place, depth = stack[top, 3], stack[top, 4]


@hot
def set_flags(aims: Aims, flags: Array, tally: Array, view: int, step: int, new: int) -> None:
    """Keep the tally in line. It counts the runs of `stretch` steps that hold a trap, and how many
    steps before step `stretch` the first trap comes."""
    old, stretch, last = flags[view, step], aims.stretch, flags.shape[1]
    flags[view, step] = new
    tally[view, FAULTS] += ((new & FAULT) - (old & FAULT)) // FAULT
    change = (new & TRAP) - (old & TRAP)
    if not change:
        return
    back = ahead = 1
    while back < stretch and not (back <= step and flags[view, step - back] & TRAP):
        back += 1
    while ahead < stretch and not (step + ahead < last and flags[view, step + ahead] & TRAP):
        ahead += 1
    tally[view, TRAPS] += change
    tally[view, STRETCHES] += change * max(0, back + ahead - stretch)
    if step < stretch:
        first = 0
        while first < stretch and not (first < last and flags[view, first] & TRAP):
            first += 1
        tally[view, OPENING] = stretch - first

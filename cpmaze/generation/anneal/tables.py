"""The state graph, and what is known of a colouring, as flat arrays.

View 0 is a walker from the start, and view 1 one from the goal; steps count from the walker's own
end. The wrong turn at step k into the neighbour number d of the route's cell is **turn**
degree * k + d, where the degree is the most neighbours that a cell has.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from cpmaze.generation.aims import KEPT_TURNS, TIED
from cpmaze.generation.anneal.compiler import Array
from cpmaze.generation.graph import Coloring, StateGraph

# What a colour is to a cell.
BARRED, ACTIVE, INERT = 0, 1, 2
TRAP, FAULT = 1, 2  # the bits of a step's flags
NO_TURN = 2**27


class Tables(NamedTuple):
    near: Array  # [cell, d]: a neighbour, or -1
    sequence: Array  # [place]: its colour
    onward: Array  # [view, place]: the place after a move
    step: Array  # [cell, place]: the route index, or -1
    possible: Array  # [cell, place]: for off-route states only
    on_route: Array  # [cell]
    route: Array  # [view, step]: the cell
    route_place: Array  # [view, step]
    turn_step: Array  # [turn]: looking it up is quicker than dividing
    turn_cell: Array  # [view, turn]: the cell that it enters
    appeal: Array  # [view, turn]
    choices: Array  # [cell, colour]


class Totals(NamedTuple):
    """A colouring, and all that its score depends on. Walker 0 is random, and 1 seeks the goal."""

    coloring: Array  # [cell]
    flags: Array  # [view, step]
    tally: Array  # [view, column]
    waste: Array  # [view, walker, step]: the cells that it is expected to enter in vain there


class SurveyArrays(NamedTuple):
    """What an area needs to know of the states just beyond it."""

    label: Array  # [cell, place]: a route index that never rises along a move
    turns: Array  # [view, cell, place, walker, n]: the earliest turns that lead there


def make_tables(graph: StateGraph) -> Tables:
    count, sequence = graph.size.area, np.array(graph.rule.cycle)
    degree = len(graph.grid.geometry.names)
    near = np.array([cells + [-1] * (degree - len(cells)) for cells in graph.near], np.int32)
    step = np.full((count, len(sequence)), -1, np.int32)
    step[*np.array(graph.route_states).T] = range(len(graph.route))
    possible = np.zeros(step.shape, bool)
    possible[*np.array(list(graph.possible)).T] = True
    cells, places = np.array([graph.route_states, graph.route_states[::-1]]).transpose(2, 0, 1)
    on_route = np.zeros(count, bool)
    on_route[graph.route] = True
    return Tables(
        near, sequence, np.array([graph.onward[1], graph.onward[-1]]), step, possible & (step < 0),
        on_route, cells.copy(), places.copy(), np.arange(graph.last, dtype=np.int32).repeat(degree),
        near[cells].reshape(2, -1), _appeal(graph, near, cells), _choices(graph, possible),
    )  # fmt: skip


def make_totals(graph: StateGraph, coloring: Coloring) -> Totals:
    colors, steps = np.frombuffer(bytes(coloring), np.uint8).copy(), graph.last
    return Totals(colors, np.zeros((2, steps), np.uint8), np.zeros((2, 5)), np.zeros((2, 2, steps)))


def make_survey(tables: Tables) -> SurveyArrays:
    shape = tables.step.shape
    return SurveyArrays(
        np.zeros(shape, np.int32), np.full((2, *shape, 2, KEPT_TURNS), NO_TURN, np.int32)
    )


def _appeal(graph: StateGraph, near: Array, route: Array) -> Array:
    views = []
    for cells in route:
        goal = graph.size.cell(int(cells[-1]))
        gap = np.array(graph.grid.geometry.distances(goal, graph.size))
        views.append(TIED + np.sign(gap[cells[1:], None] - gap[near[cells[:-1]]]))
    return np.array(views, np.uint8).reshape(2, -1)


def _choices(graph: StateGraph, possible: Array) -> Array:
    """All inert colours act alike, so a cell is offered only its first."""
    active = np.array([possible[:, places].any(axis=1) for places in graph.places]).T
    allowed = np.ones(active.shape, bool)
    for cell in (*graph.pins, *graph.route):
        allowed[cell] = [color in graph.domain(cell) for color in range(len(graph.places))]
    inert = allowed & ~active
    first_inert = inert & (inert.cumsum(axis=1) == 1)
    return np.ascontiguousarray(ACTIVE * (allowed & active) + INERT * first_inert, np.uint8)

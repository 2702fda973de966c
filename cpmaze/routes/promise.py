"""Guess from its shape alone how good a maze a route permits."""

from __future__ import annotations

import numpy as np

from cpmaze.generation.area import whole_area
from cpmaze.generation.graph import StateGraph

# By its appeal: about how often a possible wrong turn is built, and a goal-seeking walker takes it.
TAKEN = (0.0, 0.25, 0.6)
# From a regression of effort, pincer and traps on random routes at 7x7, 10x10 and 16x16.
TEMPTING, LOPSIDED, CRAMPED = 0.4, -0.3, -2.1


def promise(graph: StateGraph) -> float:
    """Best are several regions that tempt a walker from either end, with no cramped cells: those
    that have one off-route neighbour or none, and so lie on no loop."""
    regions, spare = list(graph.groups(graph.free)), max(1, len(graph.free))
    if not graph.rule.repeats:
        return _promise_without_loops(graph, regions)
    shares = np.array([len(region) / spare for region in regions])
    cramped = sum(sum(n not in graph.index for n in graph.near[c]) < 2 for c in graph.free) / spare
    guess = TEMPTING * shares @ _temptation(graph, regions) + LOPSIDED * shares @ shares
    return float(guess + CRAMPED * cramped)


def _promise_without_loops(graph: StateGraph, regions: list[list[int]]) -> float:
    """In a sequence that ends, a wrong turn has only the places that are left to spread in. Best
    are tempting ones that come early, from the worse end."""
    room = {cell: min(len(cells), len(graph.free) / 2) for cells in regions for cell in cells}
    return min(
        sum(
            TAKEN[turn.appeal] * min(room.get(turn.cell, 0), (graph.last - turn.step) ** 2 / 2)
            for turn, _ in turns
        )
        for turns in whole_area(graph).turns
    )


def _temptation(graph: StateGraph, regions: list[list[int]]) -> np.ndarray:
    """For each region, the chance that it is entered from the worse end, if it is one loop at the
    best route index. A walker may turn into such a loop only once it has passed that index."""
    home = {cell: number for number, region in enumerate(regions) for cell in region}
    missed = np.ones((2, len(regions), graph.last + 1))
    for view, turns in enumerate(whole_area(graph).turns):
        for turn, _ in turns:
            if turn.cell in home:
                missed[view, home[turn.cell], graph.last - turn.step] *= 1 - TAKEN[turn.appeal]
    entered = 1 - missed.cumprod(axis=2)
    chances: np.ndarray = np.minimum(entered[0, :, ::-1], entered[1]).max(axis=1)
    return chances

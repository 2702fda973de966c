"""Recolour the cells that no walker meets, so that they look like the rest."""

from __future__ import annotations

from collections import Counter
from random import Random

from cpmaze.generation.board import Board, Coloring

# A cell's wishes, strongest first. Reachable cells almost never match a neighbour.
SAME_AS_NEIGHBOR = 1.0
COMMON_COLOR = 2.0  # for each fair share that the colour has already


def camouflage(board: Board, coloring: Coloring, rng: Random) -> Coloring:
    """Open no new move for a walker from either end, so uniqueness and measures stay the same."""
    forward, backward = board.reached(coloring, 1), board.reached(coloring, -1)
    unseen = [cell for cell in board.free if cell not in forward and cell not in backward]
    rng.shuffle(unseen)
    result = list(coloring)
    for cell in unseen:
        result[cell] = -1
    counts = Counter(result)
    fair = board.size.area / board.colors
    for cell in unseen:
        cost = {
            color: COMMON_COLOR * counts[color] / fair + rng.random() / 2
            for color in range(board.colors)
        }
        for near in board.near[cell]:
            color = result[near]
            if color in cost:
                cost[color] += SAME_AS_NEIGHBOR
            if near in forward and near != board.route[-1]:
                cost.pop((color + 1) % board.colors, None)
            if near in backward and near != board.route[0]:
                cost.pop((color - 1) % board.colors, None)
        # The cell's old colour is still among the choices: nothing led to it.
        result[cell] = min(cost, key=cost.__getitem__)
        counts[result[cell]] += 1
    return result

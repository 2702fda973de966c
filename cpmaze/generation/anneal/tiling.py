"""Cut the off-route cells into windows, anew for each sweep, so that no seam stays in place."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from cpmaze.generation.graph import StateGraph


def tiling(graph: StateGraph, cells: Sequence[int], side: int, rng: Random) -> list[list[int]]:
    """Windows of about `side` by `side` that hold each cell once. They come in four rounds, and
    those of one round do not touch, so that they can be worked on at once."""
    row_band, col_band = (_bands(length, side, rng) for length in graph.size)
    tiles: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
    for cell in cells:
        row, col = graph.size.cell(cell)
        tiles[row_band[row], col_band[col]].append(cell)
    rounds = rng.sample([(0, 0), (0, 1), (1, 0), (1, 1)], 4)
    keys = rng.sample(list(tiles), len(tiles))
    keys.sort(key=lambda key: rounds.index((key[0] % 2, key[1] % 2)))
    return [tiles[key] for key in keys]


def _bands(length: int, side: int, rng: Random) -> list[int]:
    """The number of each row's band. No band is a sliver at the edge."""
    shift = rng.randrange(side)
    first, last = (shift + side // 3) // side, (shift + length - 1 - side // 3) // side
    return [max(first, min(last, (shift + i) // side)) for i in range(length)]


def at_once(windows: Sequence[list[int]]) -> int:
    """How many to have under way. More would keep more cores busy, but spoil each other's plans."""
    return min(32, max(3, len(windows) // 8))

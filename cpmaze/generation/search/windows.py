"""Choose the windows: small patches of off-route cells that one model recolours."""

from __future__ import annotations

import heapq
import math
from collections.abc import Container, Sequence
from dataclasses import dataclass
from random import Random

from cpmaze.generation.graph import StateGraph
from cpmaze.generation.search.flow import Border

# Effects are followed exactly this far around a window. Beyond, the last survey stands in.
MARGIN = 5


@dataclass(frozen=True, eq=False)
class Window:
    cells: list[int]
    context: list[int]  # the cells, then the off-route cells around them
    border: Border  # of the context


def make_window(graph: StateGraph, cells: list[int]) -> Window:
    size = graph.size
    rows, cols = zip(*map(size.cell, cells), strict=True)
    left, right = max(0, min(cols) - MARGIN), min(size.cols, max(cols) + MARGIN + 1)
    box: set[int] = set()
    for row in range(max(0, min(rows) - MARGIN), min(size.rows, max(rows) + MARGIN + 1)):
        box.update(range(row * size.cols + left, row * size.cols + right))
    context = graph.connected(cells, box)
    border = [(near, cell) for cell in context for near in graph.near_free[cell] if near not in box]
    return Window(cells, context, border)


class Sweeps:
    """Deals out windows of random place and shape, so that all cells get about as many visits
    and no seam stays in one place."""

    def __init__(
        self, graph: StateGraph, cells: Sequence[int], window_cells: int, rng: Random
    ) -> None:
        self._graph = graph
        self._window_cells = window_cells
        self._rng = rng
        self._visits = dict.fromkeys(cells, 0)
        self._due: list[int] = []
        self._sweep = 0

    def next_window(self, busy: Container[int]) -> Window | None:
        """A window clear of the busy cells, or None if every cell is busy."""
        centre = self._next_centre(busy)
        if centre is None:
            return None
        cells = self._grow(centre, busy)
        for cell in cells:
            self._visits[cell] += 1
        return make_window(self._graph, cells)

    def _next_centre(self, busy: Container[int]) -> int | None:
        while self._due:
            cell = self._due.pop()
            if self._visits[cell] <= self._sweep and cell not in busy:
                return cell
        idle = [cell for cell in self._visits if cell not in busy]
        if not idle:
            return None
        self._sweep = min(self._visits[cell] for cell in idle)
        self._due = [cell for cell in idle if self._visits[cell] == self._sweep]
        self._rng.shuffle(self._due)
        return self._due.pop()

    def _grow(self, centre: int, busy: Container[int]) -> list[int]:
        """Fill an ellipse from its centre. The route is a wall: nothing interacts across it."""
        graph, rng = self._graph, self._rng
        row, col = (place + rng.random() - 0.5 for place in graph.size.cell(centre))
        stretch = math.exp(rng.uniform(-0.6, 0.6))
        cells: list[int] = []
        heap, seen = [(0.0, centre)], {centre}
        while heap and len(cells) < self._window_cells:
            cells.append(heapq.heappop(heap)[1])
            for near in graph.near_free[cells[-1]]:
                if near not in seen and near not in busy and near in self._visits:
                    seen.add(near)
                    r, c = graph.size.cell(near)
                    heapq.heappush(
                        heap, ((r - row) ** 2 * stretch + (c - col) ** 2 / stretch, near)
                    )
        return cells

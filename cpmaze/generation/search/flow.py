"""Where walkers can get to, from either end, without the solver.

Both floods here work on any part of the grid, given what is known about the cells around it, so
that judging a window costs the same on a grid of any size.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

from cpmaze.generation.graph import StateGraph
from cpmaze.puzzle.grid import distance

# A set of wrong turns is a bit mask with three fields: the turns that a goal-seeking walker never
# prefers to the true move, those that it likes as much, and those that it always prefers. Turns
# far apart on the route may share a bit, which can only make effort look smaller.
FIELD = 96
FIELD_MASK = (1 << FIELD) - 1
CERTAIN = (1 << 3 * FIELD) - 1  # so many turns that more would hardly matter


Border = list[tuple[int, int]]  # (outside cell, inside cell), for each pair of neighbours


@lru_cache(maxsize=1 << 14)
def chances(turns: int) -> tuple[float, float]:
    """How likely a random walker, and a goal-seeking one, is to take at least one of the turns."""
    tied = (turns >> FIELD & FIELD_MASK).bit_count()
    return 1 - 0.5 ** turns.bit_count(), 1.0 if turns >> 2 * FIELD else 1 - 0.5**tied


@lru_cache(maxsize=1 << 14)
def _rounded_up(turns: int) -> int:
    return CERTAIN if min(chances(turns)) > 0.93 else turns


class View:
    """The graph for a walker from the start (`way` = 1) or backward from the goal (-1).

    Steps count from the walker's own end. A cell's **origin** is the earliest step from which it
    can be reached, or `graph.last` if there is none. A cell lies on a bypass exactly when its two
    origins add up to less than `graph.last`.
    """

    def __init__(self, graph: StateGraph, way: int) -> None:
        self.graph = graph
        self.way = way
        self.route = graph.route[::way]
        # By cell and colour: the wrong turns that lead straight into it, and their earliest step.
        self.entries: list[Sequence[int]] = [(0,) * graph.colors] * graph.size.area
        self.first_entry: list[Sequence[int]] = [(graph.last,) * graph.colors] * graph.size.area
        goal = graph.size.cell(self.route[-1])
        used: Counter[int] = Counter()
        for step, (cell, true_move) in enumerate(pairwise(self.route)):
            color = (graph.index[cell] + way) % graph.colors
            true_gap = distance(graph.size.cell(true_move), goal)
            for turn in graph.near_free[cell]:
                gap = distance(graph.size.cell(turn), goal)
                appeal = 1 + (gap < true_gap) - (gap > true_gap)
                used[appeal] += 1
                entries, first = list(self.entries[turn]), list(self.first_entry[turn])
                entries[color] |= 1 << (appeal * FIELD + used[appeal] % FIELD)
                first[color] = min(first[color], step)
                self.entries[turn], self.first_entry[turn] = entries, first

    def steps_beside(self, cells: Iterable[int]) -> list[int]:
        """The steps that have a wrong turn into one of these cells, if it has the right colour."""
        graph = self.graph
        indices = {i for cell in cells for i in graph.touched_steps(cell)}
        steps = indices if self.way == 1 else {graph.last - i for i in indices}
        return sorted(steps - {graph.last})

    def inflow(
        self, coloring: Sequence[int], border: Border, known: Mapping[int, int]
    ) -> list[tuple[int, int]]:
        """What legal moves carry over a border: (the outside cell's value, the inside cell)."""
        way, colors = self.way, self.graph.colors
        return [(known[a], b) for a, b in border if coloring[b] == (coloring[a] + way) % colors]

    def origins(
        self, coloring: Sequence[int], cells: Iterable[int], inflow: Iterable[tuple[int, int]] = ()
    ) -> dict[int, int]:
        """The origin of each of `cells`. `inflow` gives (origin, cell) for ways in from outside."""
        near, colors, way, unreached = (
            self.graph.near_free,
            self.graph.colors,
            self.way,
            self.graph.last,
        )
        origin = dict.fromkeys(cells, unreached)
        first = self.first_entry
        seeds = [
            (step, cell) for cell in origin if (step := first[cell][coloring[cell]]) < unreached
        ]
        for step, seed in sorted([*seeds, *inflow]):
            if step < origin[seed]:
                origin[seed] = step
                queue = [seed]
                for cell in queue:
                    wanted = (coloring[cell] + way) % colors
                    for ahead in near[cell]:
                        if coloring[ahead] == wanted and origin.get(ahead) == unreached:
                            origin[ahead] = step
                            queue.append(ahead)
        return origin

    def turns(
        self, coloring: Sequence[int], cells: Iterable[int], inflow: Iterable[tuple[int, int]] = ()
    ) -> dict[int, int]:
        """The wrong turns that lead to each of `cells`. `inflow` gives (turns, cell) likewise."""
        near, colors, way, entries = self.graph.near_free, self.graph.colors, self.way, self.entries
        turns = {cell: entries[cell][coloring[cell]] for cell in cells}
        for mask, cell in inflow:
            turns[cell] |= mask
        # The best-fed cells go first, so that most others are filled in one visit.
        stack = sorted(filter(turns.__getitem__, turns), key=turns.__getitem__)
        while stack:
            cell = stack.pop()
            mask = turns[cell]
            wanted = (coloring[cell] + way) % colors
            for ahead in near[cell]:
                if coloring[ahead] == wanted:
                    old = turns.get(ahead, CERTAIN)
                    if old != CERTAIN and (new := old | mask) != old:
                        turns[ahead] = _rounded_up(new)
                        stack.append(ahead)
        return turns

    def sources(
        self, coloring: Sequence[int], seeds: Sequence[int], allowed: Container[int]
    ) -> dict[int, int]:
        """For each cell that the seeds reach by allowed cells, a bit mask of the seeds that do."""
        near, colors, way = self.graph.near_free, self.graph.colors, self.way
        masks = {seed: 1 << i for i, seed in enumerate(seeds)}
        queue = list(seeds)
        for cell in queue:
            wanted = (coloring[cell] + way) % colors
            for ahead in near[cell]:
                if coloring[ahead] == wanted and ahead in allowed:
                    old = masks.get(ahead, 0)
                    if (new := old | masks[cell]) != old:
                        masks[ahead] = new
                        queue.append(ahead)
        return masks

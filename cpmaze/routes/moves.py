"""Small random changes to a route and the colours around it. Its length stays the same."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from random import Random
from typing import NamedTuple

from cpmaze.generation.graph import StateGraph
from cpmaze.routes.bending import may_touch
from cpmaze.routes.bitboards import Cells, as_bits, members
from cpmaze.routes.rating import Rater, Track

COLOR_SHARE, END_SHARE = 0.3, 0.2  # of the moves; the others redraw a piece
LONGEST_PIECE, LONGEST_END = 6, 5
ENDS_APART = 2 / 3  # of the grid's side, unless they began nearer


class Draft(NamedTuple):
    """It is never changed once it has been rated."""

    track: Track
    coloring: bytearray


class Mover:
    """`fixed` says whether the start, and the goal, must stay where they are."""

    def __init__(self, graph: StateGraph, rater: Rater, fixed: Sequence[bool], rng: Random) -> None:
        self._graph, self._rater, self._rng = graph, rater, rng
        self._rule, self._pinned = graph.rule, as_bits(graph.pins)
        self._unpinned = [c for c in (*graph.route, *graph.free) if c not in graph.pins]
        self._free_ends = [end for end in range(2) if not fixed[end]]
        self._route_colors = [graph.rule.color(step) for step in range(len(graph.route))]
        self._apart = min(self._gap(graph.route), ENDS_APART * math.sqrt(graph.problem.grid.area))
        self._may_cross = not graph.grid.geometry.takes_fences  # steps that pass a corner
        rule, colors = graph.rule, range(len(graph.rule.colors))
        self._joining = [
            [other for other in colors if rule.joins(color, other)] + rule.fillers[:1]
            for color in colors
        ]

    def move(self, draft: Draft) -> Draft | None:
        """None if the move that was drawn cannot be made."""
        kind = self._rng.random()
        if kind < COLOR_SHARE:
            return self._recolor(draft)
        if kind < COLOR_SHARE + END_SHARE and self._free_ends:
            return self._move_end(draft)
        return self._redraw(draft)

    def block(self, draft: Draft, cells: Cells) -> Cells:
        """Recolour one of these cells, if any may be, and say which."""
        if not (cells := cells & ~(draft.track.cells | self._pinned)):
            return 0
        self._repaint(draft.coloring, cell := self._rng.choice(members(cells)))
        return 1 << cell

    def _recolor(self, draft: Draft) -> Draft | None:
        if (
            not self._unpinned
            or draft.track.cells >> (cell := self._rng.choice(self._unpinned)) & 1
        ):
            return None
        self._repaint(coloring := draft.coloring.copy(), cell)
        return Draft(draft.track, coloring)

    def _redraw(self, draft: Draft) -> Draft | None:
        route, rng = draft.track.route, self._rng
        if len(route) < 3:
            return None
        count = rng.randint(1, min(LONGEST_PIECE, len(route) - 2))
        first = rng.randrange(1, len(route) - count)
        old, after = route[first : first + count], route[first + count :]
        new = self._walk(route[first - 1], count, draft.track.cells ^ as_bits(old), after[0])
        if not new or new == old or after[0] not in self._graph.near[new[-1]]:
            return None
        # With their old colours, the cells that it leaves would be a bypass.
        left = [cell for cell in dict.fromkeys((old[0], old[-1])) if cell not in new]
        steps = range(first, first + count)
        return self._laid(route[:first] + new + after, steps, draft.coloring.copy(), left)

    def _move_end(self, draft: Draft) -> Draft | None:
        """Drop cells at one end, and grow as many there or at the other."""
        route, rng = draft.track.route, self._rng
        count = rng.randint(1, min(LONGEST_END, len(route) - 1))
        dropped, grown = rng.choice(self._free_ends), rng.choice(self._free_ends)
        shift = count * (dropped - grown)  # of the steps that stay
        if self._rule.revisits and shift % len(self._rule.sequence):
            return None
        kept = route[:-count] if dropped else route[count:]
        if not (new := self._walk(kept[-grown], count, as_bits(kept))):
            return None
        moved = kept + new if grown else new[::-1] + kept
        if moved == route or self._gap(moved) < self._apart:
            return None
        steps = [0, *range(len(kept), len(route))] if grown else range(count)
        return self._laid(moved, steps, self._shifted(draft.coloring, shift), ())

    def _laid(
        self, route: list[int], steps: Iterable[int], coloring: bytearray, left: Iterable[int]
    ) -> Draft | None:
        """The draft of a route that is new at these steps, if its touches and the pins allow."""
        index = {cell: step for step, cell in enumerate(route)}
        touches = 0
        for step in steps:
            coloring[route[step]] = self._route_colors[step]
            for near in self._graph.near[route[step]]:
                other = index.get(near, step)
                if abs(other - step) > 1:
                    if not may_touch(self._rule, step, other):
                        return None
                    touches += 1
        if self._may_cross and touches and any(self._graph.crossings(pairwise(route))):
            return None
        for cell in left:
            self._repaint(coloring, cell)
        for cell, colors in self._graph.pins.items():
            if cell in index and coloring[cell] not in colors:
                return None
            coloring[cell] = colors[0]
        return Draft(self._rater.track(route), coloring)

    def _walk(self, cell: int, count: int, taken: Cells, end: int | None = None) -> list[int]:
        """So many cells from this one on, towards any `end`; or none."""
        gap, cells = None if end is None else self._rater.target(end).gap, []
        for left in range(count, 0, -1):
            options = [
                near
                for near in self._graph.near[cell]
                if not taken >> near & 1 and (gap is None or gap[near] <= left)
            ]
            if not options:
                return []
            cells.append(cell := self._rng.choice(options))
            taken |= 1 << cell
        return cells

    def _repaint(self, coloring: bytearray, cell: int) -> None:
        """With another colour, and if possible one that joins a neighbour's."""
        beside = self._rng.choice(self._graph.near[cell] or [cell])
        colors = [color for color in self._joining[coloring[beside]] if color != coloring[cell]]
        coloring[cell] = self._rng.choice(colors or range(len(self._joining)))

    def _shifted(self, coloring: bytearray, places: int) -> bytearray:
        """Each colour goes so many places on, which keeps the moves between the cells."""
        sequence = bytes(self._rule.sequence)
        places %= len(sequence)
        return coloring.translate(bytes.maketrans(sequence, sequence[places:] + sequence[:places]))

    def _gap(self, route: Sequence[int]) -> int:
        return self._rater.target(route[-1]).gap[route[0]]

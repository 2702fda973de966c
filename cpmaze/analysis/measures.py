"""Coverage, traps, effort, pincer and colour balance. docs/puzzle.md defines them."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise

from cpmaze.analysis.nodes import Nodes
from cpmaze.puzzle.grid import Cell
from cpmaze.puzzle.maze import Measures
from cpmaze.puzzle.rules import HOLE, Puzzle

TRAP_DEPTH = 4
# A state that a walker misses less often than this counts as settled, which bounds the work per
# cell, and the error of effort, by a constant.
NEGLIGIBLE = 0.0005


class View:
    """A unique maze as one solver sees it: from the start (`way` = 1), or from the goal (-1).

    What it knows of each cell is in arrays, since sets would take ten times the memory.
    """

    def __init__(self, puzzle: Puzzle, route: Sequence[Cell], way: int) -> None:
        self._nodes = nodes = Nodes(puzzle, way)
        self._distance = puzzle.geometry.distance
        self._area = area = puzzle.size.area
        self._route = array("q", (nodes.of(puzzle.state(c, i)) for i, c in enumerate(route)))[::way]
        self._end, self._end_cell = self._route[-1] % area, nodes.cell(self._route[-1])
        # No decoy enters a route node. A flood, or a list of cells, marks its own here for a while.
        self._closed_nodes, self._closed_cells = bytearray(nodes.count), bytearray(area)
        for node in self._route:
            self._closed_nodes[node] = self._closed_cells[node % area] = True

    def reached(self) -> set[Cell]:
        """The off-route cells that a walker can reach."""
        return set(map(self._nodes.cell, self._behind(self._turns())))

    def reached_count(self) -> int:
        return len(self._behind(self._turns()))

    def lured(self) -> set[Cell]:
        """Those that a goal-seeking walker is sure to enter."""
        turns = (
            turn
            for node, true_move in pairwise(self._route)
            for turn in self._decoys(node)
            if self._gap(turn) < self._gap(true_move)
        )
        return set(map(self._nodes.cell, self._behind(turns)))

    def trap_steps(self) -> list[bool]:
        """For each step of the route, whether a wrong turn there runs TRAP_DEPTH cells."""
        return [self._goes_on(node, []) for node in self._route[:-1]]

    def wasted(self, goal_seeking: bool) -> Sequence[float]:
        """How many off-route cells a depth-first walker is expected to have entered, on arriving
        at each cell of the route.

        A wrong turn never leads further along the route, so a walker who takes one exhausts all
        that lies behind it, and the choices at different steps are independent. A cell is missed
        only if, at every step, the true move is tried before each wrong turn that leads to it.
        """

        def rank(node: int) -> int:
            return self._gap(node) if goal_seeking else 0

        nodes, totals = _Misses(self._nodes.count), array("d", [0])
        cells = _Misses(self._area) if self._nodes.count > self._area else None
        for node, true_move in pairwise(self._route):
            gain = 0.0
            if turns := self._decoys(node):
                best = rank(true_move)
                tied = [self._flood([turn], nodes) for turn in turns if rank(turn) == best]
                preferred = self._flood([turn for turn in turns if rank(turn) < best], nodes)
                gain = nodes.visit(tied, preferred)
                if cells:
                    gain = cells.visit(list(map(self._cells, tied)), self._cells(preferred))
            totals.append(totals[-1] + gain)
        return totals

    def _gap(self, node: int) -> int:
        return self._distance(self._nodes.cell(node), self._end_cell)

    def _decoys(self, node: int) -> list[int]:
        onward = () if node % self._area == self._end else self._nodes.offsets(node)
        return [node + offset for offset in onward if not self._closed_nodes[node + offset]]

    def _turns(self) -> Iterator[int]:
        return chain.from_iterable(map(self._decoys, self._route))

    def _behind(self, turns: Iterable[int]) -> Sequence[int]:
        return self._cells(self._flood(array("q", turns)))

    def _cells(self, nodes: Iterable[int]) -> Sequence[int]:
        """Their off-route cells, each once."""
        found, closed = array("q"), self._closed_cells
        for node in nodes:
            if not closed[cell := node % self._area]:
                closed[cell] = True
                found.append(cell)
        for cell in found:
            closed[cell] = False
        return found

    def _flood(self, turns: Sequence[int], misses: _Misses | None = None) -> Sequence[int]:
        """All that lies behind these wrong turns, but for settled nodes."""
        found, stack, closed = array("q"), array("q", turns), self._closed_nodes
        offsets, area, end = self._nodes.offsets, self._area, self._end
        while stack:
            node = stack.pop()
            if not closed[node] and (misses is None or misses.chances[node] > NEGLIGIBLE):
                closed[node] = True
                found.append(node)
                for offset in offsets(node) if node % area != end else ():
                    stack.append(node + offset)
        for node in found:
            closed[node] = False
        return found

    def _goes_on(self, node: int, cells: list[int]) -> bool:
        return len(cells) == TRAP_DEPTH or any(
            self._goes_on(ahead, [*cells, cell])
            for ahead in self._decoys(node)
            if not self._closed_cells[cell := ahead % self._area] and cell not in cells
        )


class _Misses:
    """For each node or cell, the chance that a walker has missed it so far."""

    def __init__(self, count: int) -> None:
        self.chances, self._turns = array("d", [1]) * count, bytearray(count)

    def visit(self, tied: Sequence[Sequence[int]], certain: Sequence[int]) -> float:
        """Lower the chances by one step's wrong turns, and give the total fall."""
        chances, turns, fall = self.chances, self._turns, 0.0
        for key in certain:
            fall += chances[key]
            chances[key] = 0
        for key in chain(*tied):
            turns[key] += 1
        for key in chain(*tied):
            if count := turns[key]:
                chances[key] = left = chances[key] / (1 + count)
                fall += left * count
                turns[key] = 0
        return fall


def measure_route(puzzle: Puzzle, route: Sequence[Cell]) -> Measures:
    """Measure a maze whose only solution is known to be `route`."""
    views = [View(puzzle, route, way) for way in (1, -1)]
    spare = max(1, _cell_count(puzzle) - len(route))
    walkers = [[view.wasted(goal_seeking) for view in views] for goal_seeking in (False, True)]
    meetings = (a + b for out, back in walkers for a, b in zip(out, reversed(back), strict=True))
    return Measures(
        coverage=round(min(view.reached_count() for view in views) / spare, 3),
        traps=round(min(sum(view.trap_steps()) for view in views) / max(1, len(route) - 1), 3),
        effort=round(min(totals[-1] for ends in walkers for totals in ends) / spare, 3),
        pincer=round(min(meetings) / spare, 3),
    )


def balance(puzzle: Puzzle) -> float:
    """The rarest colour's share of the cells, as a multiple of its fair share."""
    rarest = min(puzzle.paint.count(color) for color in range(len(puzzle.colors)))
    return round(rarest * len(puzzle.colors) / _cell_count(puzzle), 3)


def _cell_count(puzzle: Puzzle) -> int:
    return puzzle.size.area - puzzle.paint.count(HOLE)

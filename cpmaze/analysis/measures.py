"""Coverage, traps, effort, pincer and colour balance. docs/puzzle.md defines them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import pairwise

from cpmaze.puzzle.grid import Cell, distance
from cpmaze.puzzle.maze import Measures
from cpmaze.puzzle.rules import HOLE, Puzzle

TRAP_DEPTH = 4
# A state that a walker misses less often than this counts as settled, which bounds the work per
# cell, and the error of effort, by a constant.
NEGLIGIBLE = 0.0005


class View:
    """A unique maze as one solver sees it: from the start (`way` = 1), or from the goal (-1)."""

    def __init__(self, puzzle: Puzzle, route: Sequence[Cell], way: int) -> None:
        self._puzzle = puzzle
        self._area = area = puzzle.size.area
        self._route = [puzzle.state(cell, i) for i, cell in enumerate(route)][::way]
        self._route_cells = {state % area for state in self._route}
        on_route, end = set(self._route), self._route[-1] % area

        def decoys(state: int) -> list[int]:
            onward = [] if state % area == end else puzzle.moves(state, way)
            return [ahead for ahead in onward if ahead not in on_route]

        self._decoys: Callable[[int], list[int]] = cache(decoys)

    def reached(self) -> set[Cell]:
        """The off-route cells that a walker can reach."""
        turns = [turn for state in self._route for turn in self._decoys(state)]
        return set(map(self._puzzle.size.cell, self._cells(self._flood(turns, {}))))

    def lured(self) -> set[Cell]:
        """Those that a goal-seeking walker is sure to enter."""
        turns = [
            turn
            for state, true_move in pairwise(self._route)
            for turn in self._decoys(state)
            if self._gap(turn) < self._gap(true_move)
        ]
        return set(map(self._puzzle.size.cell, self._cells(self._flood(turns, {}))))

    def trap_steps(self) -> list[bool]:
        """For each step of the route, whether a wrong turn there runs TRAP_DEPTH cells."""
        return [self._goes_on(state, []) for state in self._route[:-1]]

    def wasted(self, goal_seeking: bool) -> list[float]:
        """How many off-route cells a depth-first walker is expected to have entered, on arriving
        at each cell of the route.

        A wrong turn never leads further along the route, so a walker who takes one exhausts all
        that lies behind it, and the choices at different steps are independent. A cell is missed
        only if, at every step, the true move is tried before each wrong turn that leads to it.
        """

        def rank(state: int) -> int:
            return self._gap(state) if goal_seeking else 0

        missed_states: dict[int, float] = {}
        missed_cells: dict[int, float] = {}
        totals = [0.0]
        for state, true_move in pairwise(self._route):
            turns, best = self._decoys(state), rank(true_move)
            tied = [self._flood([turn], missed_states) for turn in turns if rank(turn) == best]
            preferred = self._flood([turn for turn in turns if rank(turn) < best], missed_states)
            _visit(missed_states, tied, preferred)
            gain = _visit(missed_cells, map(self._cells, tied), self._cells(preferred))
            totals.append(totals[-1] + gain)
        return totals

    def _gap(self, state: int) -> int:
        return distance(self._puzzle.cell(state), self._puzzle.cell(self._route[-1]))

    def _cells(self, states: Iterable[int]) -> set[int]:
        return {state % self._area for state in states} - self._route_cells

    def _flood(self, turns: Sequence[int], missed: dict[int, float]) -> set[int]:
        """All that lies behind these wrong turns, but for settled states."""
        seen, stack = set(), list(turns)
        while stack:
            state = stack.pop()
            if state not in seen and missed.get(state, 1.0) > NEGLIGIBLE:
                seen.add(state)
                stack += self._decoys(state)
        return seen

    def _goes_on(self, state: int, cells: list[int]) -> bool:
        return len(cells) == TRAP_DEPTH or any(
            self._goes_on(ahead, [*cells, cell])
            for ahead in self._decoys(state)
            if (cell := ahead % self._area) not in self._route_cells and cell not in cells
        )


def _visit(missed: dict[int, float], tied: Iterable[set[int]], certain: set[int]) -> float:
    """Lower the chances of a miss by one step's wrong turns, and give the total fall."""
    counts: Counter[int] = Counter()
    for behind in tied:
        counts.update(behind)
    shares = {key: 1 / (1 + count) for key, count in counts.items()} | dict.fromkeys(certain, 0.0)
    fall = 0.0
    for key, share in shares.items():
        before = missed.get(key, 1.0)
        missed[key] = before * share
        fall += before * (1 - share)
    return fall


def measure_route(puzzle: Puzzle, route: Sequence[Cell]) -> Measures:
    """Measure a maze whose only solution is known to be `route`."""
    views = [View(puzzle, route, way) for way in (1, -1)]
    spare = max(1, _cell_count(puzzle) - len(route))
    walkers = [[view.wasted(goal_seeking) for view in views] for goal_seeking in (False, True)]
    meetings = (a + b for out, back in walkers for a, b in zip(out, reversed(back), strict=True))
    return Measures(
        coverage=round(min(len(view.reached()) for view in views) / spare, 3),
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

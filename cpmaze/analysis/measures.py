"""Coverage, traps, effort and colour balance. docs/puzzle.md defines them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise

from cpmaze.puzzle.grid import Cell, distance
from cpmaze.puzzle.maze import Measures
from cpmaze.puzzle.rules import Puzzle

TRAP_DEPTH = 4
# A cell that a walker misses less often than this counts as settled, which bounds the work per
# cell, and the error of effort, by a constant.
NEGLIGIBLE = 0.0005


class Side:
    """A unique maze as one solver sees it: from the start, or backward from the goal."""

    def __init__(self, puzzle: Puzzle, route: Sequence[Cell], way: int) -> None:
        self._puzzle = puzzle
        self._route = [
            i % len(puzzle.sequence) * puzzle.size.area + puzzle.size.number(cell)
            for i, cell in enumerate(route)
        ][::way]
        on_route = set(self._route)
        self._decoys: Callable[[int], list[int]] = cache(
            lambda state: [ahead for ahead in puzzle.moves(state, way) if ahead not in on_route]
        )

    def reached(self) -> set[Cell]:
        """The off-route cells that a walker can reach."""
        turns = [turn for state in self._route[:-1] for turn in self._decoys(state)]
        return set(map(self._puzzle.cell, self._flood(turns, {})))

    def trap_steps(self) -> list[bool]:
        """For each step of the route, whether a wrong turn there runs TRAP_DEPTH cells."""
        return [self._goes_on([state]) for state in self._route[:-1]]

    def wasted(self, goal_seeking: bool) -> float:
        """The expected number of off-route cells that a depth-first walker enters.

        A wrong turn never leads further along the route, so a walker who takes one exhausts all
        that lies behind it, and the choices at different steps are independent. A cell is missed
        only if, at every step, the true move is tried before each wrong turn that leads to it.
        """
        goal = self._puzzle.cell(self._route[-1])

        def rank(state: int) -> int:
            return distance(self._puzzle.cell(state), goal) if goal_seeking else 0

        missed: dict[int, float] = {}
        for state, true_move in pairwise(self._route):
            turns = self._decoys(state)
            tied = Counter(
                decoy
                for turn in turns
                if rank(turn) == rank(true_move)
                for decoy in self._flood([turn], missed)
            )
            for decoy, count in tied.items():
                missed[decoy] = missed.get(decoy, 1.0) / (1 + count)
            preferred = [turn for turn in turns if rank(turn) < rank(true_move)]
            missed.update(dict.fromkeys(self._flood(preferred, missed), 0.0))
        return len(missed) - sum(missed.values())

    def _flood(self, turns: Sequence[int], missed: dict[int, float]) -> list[int]:
        """All that lies behind these wrong turns, but for settled cells."""
        found, seen, stack = [], set(), list(turns)
        while stack:
            state = stack.pop()
            if state not in seen and missed.get(state, 1.0) > NEGLIGIBLE:
                seen.add(state)
                found.append(state)
                stack += self._decoys(state)
        return found

    def _goes_on(self, path: list[int]) -> bool:
        return len(path) > TRAP_DEPTH or any(
            self._goes_on([*path, ahead]) for ahead in self._decoys(path[-1]) if ahead not in path
        )


def measure_route(puzzle: Puzzle, route: Sequence[Cell]) -> Measures:
    """Measure a maze whose only solution is known to be `route`."""
    sides = [Side(puzzle, route, way) for way in (1, -1)]
    spare = max(1, puzzle.size.area - len(route))
    wasted = [side.wasted(goal_seeking) for side in sides for goal_seeking in (False, True)]
    return Measures(
        coverage=round(min(len(side.reached()) for side in sides) / spare, 3),
        traps=round(min(sum(side.trap_steps()) for side in sides) / max(1, len(route) - 1), 3),
        effort=round(min(wasted) / spare, 3),
    )


def balance(puzzle: Puzzle) -> float:
    """The rarest colour's share of the cells, as a multiple of its fair share."""
    rarest = min(puzzle.paint.count(color) for color in range(len(puzzle.colors)))
    return round(rarest * len(puzzle.colors) / puzzle.size.area, 3)

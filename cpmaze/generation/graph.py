"""A route on its grid, as tables over numbered cells."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator, Sequence

from cpmaze.puzzle.problem import Problem
from cpmaze.puzzle.rules import Puzzle

Coloring = list[int]


class StateGraph:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        route, size = problem.route, problem.grid.size
        self.size = size
        self.colors = len(problem.rule.colors)
        self.route = [size.number(cell) for cell in route]
        self.last = len(self.route) - 1
        self.index = {cell: i for i, cell in enumerate(self.route)}
        self.near = [size.near(cell) for cell in range(size.area)]
        self.near_free = [[n for n in near if n not in self.index] for near in self.near]
        self.free = [cell for cell in range(size.area) if cell not in self.index]
        self._start_parity = sum(route.start) % 2

    def live_colors(self, cell: int) -> range:
        """The colours with which a cell can be reached.

        Each move changes the shade of the square, as on a chessboard. With an even number of
        colours it also changes the parity of the colour, so half of the colours are walls.
        """
        if self.colors % 2:
            return range(self.colors)
        return range((sum(self.size.cell(cell)) + self._start_parity) % 2, self.colors, 2)

    def wall_color(self, cell: int) -> int | None:
        """A colour with which the cell is out of reach, whatever its neighbours are."""
        return None if self.colors % 2 else 1 - self.live_colors(cell)[0]

    def touched_steps(self, cell: int) -> list[int]:
        """The route indices of a cell's neighbours."""
        return [self.index[near] for near in self.near[cell] if near in self.index]

    def within(self, cells: Iterable[int], moves: int) -> set[int]:
        """These cells, and the off-route cells up to so many moves from them."""
        found = rim = set(cells)
        for _ in range(moves):
            rim = {near for cell in rim for near in self.near_free[cell]} - found
            found = found | rim
        return found

    def connected(self, cells: Iterable[int], allowed: Container[int]) -> list[int]:
        """These cells, and the allowed ones joined to them off the route."""
        found = list(cells)
        seen = set(found)
        for cell in found:
            for near in self.near_free[cell]:
                if near not in seen and near in allowed:
                    seen.add(near)
                    found.append(near)
        return found

    def regions(self) -> Iterator[list[int]]:
        """The groups of off-route cells into which the route divides the grid."""
        left = set(self.free)
        for cell in self.free:
            if cell in left:
                region = self.connected([cell], left)
                left.difference_update(region)
                yield region

    def reached(self, coloring: Sequence[int], way: int) -> set[int]:
        """The route and all that a walker can reach from it, forward (1) or backward (-1)."""
        found = self.route[::way][:-1]
        seen = set(self.route)
        for cell in found:
            wanted = (coloring[cell] + way) % self.colors
            for near in self.near_free[cell]:
                if coloring[near] == wanted and near not in seen:
                    seen.add(near)
                    found.append(near)
        return seen

    def puzzle(self, coloring: Sequence[int]) -> Puzzle:
        order = tuple(range(self.colors))
        start, goal = self.size.cell(self.route[0]), self.size.cell(self.route[-1])
        names = tuple(map(str, order))
        return Puzzle(self.size, bytes(coloring), names, order, (start,), frozenset([goal]))

"""A problem as one graph of states, on which every method works.

Holes remove cells, fences remove arcs, and pins narrow a cell's colours.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import pairwise

from cpmaze.puzzle.grid import Cell, Fence, fence_between
from cpmaze.puzzle.problem import Problem
from cpmaze.puzzle.route import is_shortcut
from cpmaze.puzzle.rules import HOLE, Puzzle

Coloring = Sequence[int]  # row by row; a cell with no colour yet counts as a HOLE
State = tuple[int, int]  # a cell's number, and a place in the sequence
Pair = tuple[int, int]  # of numbered cells
# View 0 is that of a walker from the start, and view 1 that of one from the goal.
WAYS, VIEW_NAMES = (1, -1), ("forward", "backward")


def recolored(coloring: Coloring, colors: Mapping[int, int]) -> list[int]:
    return [colors.get(cell, color) for cell, color in enumerate(coloring)]


def differences(coloring: Coloring, other: Coloring) -> list[int]:
    return [cell for cell, color in enumerate(coloring) if color != other[cell]]


class StateGraph:
    """A state is **alive** when its cell has the colour of its place. Where a colour comes twice
    in the sequence, a route cell has alive states besides the route's own: its **echoes**."""

    def __init__(self, problem: Problem) -> None:
        grid, rule = problem.grid, problem.rule
        self.problem, self.rule, self.grid, self.size = problem, rule, grid, grid.size
        self.route = [self.size.number(cell) for cell in problem.route]
        self.last = len(self.route) - 1
        self.index = {cell: i for i, cell in enumerate(self.route)}
        self.near = [grid.near(cell) for cell in range(self.size.area)]
        self.free = [c for c in map(self.size.number, grid.cells()) if c not in self.index]
        self.pins = {self.size.number(cell): colors for cell, colors in problem.pins.items()}
        self.places = [rule.places(color) for color in range(len(rule.colors))]
        self.onward = {
            way: [rule.place(place + way) for place in range(len(rule.cycle))] for way in WAYS
        }
        self.route_states = [(cell, rule.place(i)) for i, cell in enumerate(self.route)]
        # The route index of each route state. A walk ends on the goal at whatever place.
        self.step = {state: i for i, state in enumerate(self.route_states)}
        self.step |= {(self.route[-1], p): self.last for p in self.places[rule.color(self.last)]}
        self.decoy_states = cache(self._decoy_states)  # as `states`, without the route's own
        self.following = cache(self._following)

    def name(self, cell: int) -> str:
        """As part of a variable's name."""
        return self._names[cell]

    @cached_property
    def _names(self) -> list[str]:
        return [f"{row}_{col}" for row, col in self.size.cells()]

    def is_step(self, a: int, b: int) -> bool:
        """Whether the route goes from one of these cells straight to the other."""
        return a in self.index and b in self.index and abs(self.index[a] - self.index[b]) == 1

    def domain(self, cell: int) -> Sequence[int]:
        if cell in self.index:
            return [self.rule.color(self.index[cell])]
        return self.pins.get(cell) or self.narrowed.get(cell, range(len(self.places)))

    @cached_property
    def narrowed(self) -> dict[int, list[int]]:
        """The colours left to cells where another would make too long a run with the route."""
        found: dict[int, list[int]] = {}
        if not self.problem.side.max_run:
            return found
        coloring = self.route_coloring()
        for cell in self.within(self.route, 1) - self.index.keys():
            for line in self.problem.side.lines(self.grid, cell):
                others = {coloring[other] for other in line if other != cell}
                if len(others) == 1 and HOLE not in others:
                    left = found.get(cell, range(len(self.places)))
                    found[cell] = [color for color in left if color not in others]
        return found

    @cached_property
    def possible(self) -> set[State]:
        """The states that some colouring lets a walker reach, from either end.

        On a chequered grid, a sequence of even length leaves half of them: each move changes the
        shade of the square, and the parity of the place.
        """
        sequence, fixed = self.rule.cycle, {*self.index, *self.pins}
        found: set[State] = set()
        for onward in self.onward.values():
            seen = set(self.route_states)
            queue = list(seen)
            for cell, place in queue:
                place = onward[place]
                for near in self.near[cell]:
                    if (state := (near, place)) not in seen and (
                        near not in fixed or sequence[place] in self.domain(near)
                    ):
                        seen.add(state)
                        queue.append(state)
            found |= seen
        return found

    def states(self, cell: int, color: int) -> list[State]:
        """The possible states that a colour gives a cell. An **inert** colour gives none."""
        return [(cell, place) for place in self.places[color] if (cell, place) in self.possible]

    def _decoy_states(self, cell: int, color: int) -> tuple[State, ...]:
        own = self.route_states[self.index[cell]] if cell in self.index else None
        return tuple(state for state in self.states(cell, color) if state != own)

    def _following(self, state: State) -> list[State]:
        """The states that a move could lead to."""
        return [(near, self.onward[1][state[1]]) for near in self.near[state[0]]]

    def echoes(self, cell: int) -> tuple[State, ...]:
        return self.decoy_states(cell, self.domain(cell)[0]) if cell in self.index else ()

    def moves(self, coloring: Coloring, state: State, way: int = 1) -> list[State]:
        """The alive states one move on, or with `way` = -1, one move back."""
        place = self.onward[way][state[1]]
        wanted = self.rule.cycle[place]
        return [(near, place) for near in self.near[state[0]] if coloring[near] == wanted]

    def route_coloring(self) -> list[int]:
        """The colours of the route, and of no other cell."""
        coloring = [HOLE] * self.size.area
        for i, cell in enumerate(self.route):
            coloring[cell] = self.rule.color(i)
        return coloring

    def violation(self, coloring: Coloring) -> int:
        """Of the side constraints; 0 if they are met."""
        return self.problem.side.violation(self.grid, coloring)

    def conformed(self, given: Coloring) -> list[int]:
        """With the changes that the route and the pins force."""
        coloring = self.route_coloring()
        for cell in self.free:
            colors = self.domain(cell)
            coloring[cell] = given[cell] if given[cell] in colors or not colors else colors[0]
        return coloring

    def origins(self, coloring: Coloring, way: int = 1) -> dict[State, int]:
        """The off-route states that a walker can reach, each with the earliest step that leads to
        it. Steps count from the walker's own end."""
        sources = sorted((i if way == 1 else self.last - i, s) for s, i in self.step.items())
        origin: dict[State, int] = {}
        for step, source in sources:
            queue = [source] if step < self.last else []
            for state in queue:
                for ahead in self.moves(coloring, state, way):
                    if ahead not in origin and ahead not in self.step:
                        origin[ahead] = step
                        queue.append(ahead)
        return origin

    def bypass_cells(self, coloring: Coloring) -> list[int]:
        """The cells of the off-route states that lie on a bypass."""
        forward, backward = self.origins(coloring, 1), self.origins(coloring, -1)
        last = self.last
        return sorted({s[0] for s, step in forward.items() if step + backward.get(s, last) < last})

    def shortcuts(self) -> list[tuple[int, int]]:
        """The bypasses of a single move, as pairs of cells."""
        return [
            (cell, near)
            for i, cell in enumerate(self.route)
            for near in self.near[cell]
            if (j := self.index.get(near, 0)) and is_shortcut(self.rule.cycle, i, j, j == self.last)
        ]

    def crossings(self, steps: Iterable[Pair]) -> Iterator[tuple[Pair, Pair]]:
        """Those of these steps that cross, as the two diagonals of a square do."""
        by_middle: dict[tuple[int, int], list[Pair]] = {}
        for a, b in steps:
            others = by_middle.setdefault((a + b, a // self.size.cols + b // self.size.cols), [])
            yield from ((other, (a, b)) for other in others if a not in other)
            others.append((a, b))

    def crossed(self, route: Iterable[Cell]) -> set[frozenset[int]]:
        """The four cells around each place where a route crosses itself."""
        steps = pairwise(map(self.size.number, route))
        return {frozenset(one + other) for one, other in self.crossings(steps)}

    def fenced_steps(self) -> list[Fence]:
        """The route's own steps that a given fence stops."""
        fences = self.problem.grid.fences
        return [step for step in pairwise(self.problem.route) if fence_between(*step) in fences]

    def within(self, cells: Iterable[int], moves: int) -> set[int]:
        """These cells, and the off-route cells up to so many moves from them."""
        found = border = set(cells)
        for _ in range(moves):
            border = {n for cell in border for n in self.near[cell] if n not in self.index} - found
            found = found | border
        return found

    def groups(self, cells: Collection[int]) -> Iterator[list[int]]:
        """The connected parts of these cells. Those of `free` are the grid's **regions**."""
        left = set(cells)
        for first in cells:
            if first in left:
                left.remove(first)
                group = [first]
                for cell in group:
                    joined = [near for near in self.near[cell] if near in left]
                    left.difference_update(joined)
                    group += joined
                yield group

    def puzzle(self, coloring: Coloring) -> Puzzle:
        route, rule = self.problem.route, self.rule
        return Puzzle(
            self.size, bytes(coloring), rule.colors, rule.sequence, (route.start,),
            frozenset([route.goal]), self.grid.fences, repeats=rule.repeats,
            geometry=self.grid.geometry,
        )  # fmt: skip

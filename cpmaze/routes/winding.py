"""Random routes that wander over the grid and often head away from the goal."""

from __future__ import annotations

import math
from itertools import pairwise
from random import Random

from cpmaze.errors import CpmazeError, check_whole
from cpmaze.puzzle.geometry import SQUARE
from cpmaze.puzzle.grid import Cell, Grid, Size, check_inside, show
from cpmaze.puzzle.paths import distances, is_open, shortest_path
from cpmaze.puzzle.rules import Rule
from cpmaze.routes.bending import Bender, length_step
from cpmaze.routes.tracing import join, without_touches

SKETCHES = 4  # coarse routes drawn for one route; the one that spreads best is refined
LENGTHS = (0.8, 1.1)  # as multiples of the usual one
GAPS = (0.55, 0.9)  # between the ends, as shares of the greatest


def usual_length(area: int) -> float:
    """A third of a 10x10 grid and a fifth of a 100x100 one, which leaves room for decoys."""
    return 0.54 * math.pow(area, 0.9)


class Winder:
    """`length` (in cells), `start` and `goal` are exact where they are given."""

    def __init__(
        self, grid: Grid, rng: Random, length: int | None, start: Cell | None, goal: Cell | None
    ) -> None:
        _check_request(grid, length, start, goal)
        self._grid, self._rng = grid, rng
        self._stride = length_step(grid.geometry)
        self._length, self._start, self._goal = length, start, goal
        self._near = {cell: grid.neighbors(cell) for cell in grid.cells()}
        self._cells = self._island(start or goal)
        if len(self._cells) < 2 or (start and goal and goal not in self._cells):
            raise CpmazeError("the board's holes and fences leave no way from the start to a goal")

    def wind(self, touching: Rule | None, most: int = 0) -> list[Cell]:
        """Sketch a route on a coarse grid, then bend it. It may fall short of the given length.

        With a rule, it touches itself where that is no shortcut. With `most` in its place, no
        cell has more neighbours on it than that, if it can be helped.
        """
        start, goal, fewest = self._pick_ends()
        stride = self._stride
        usual = usual_length(len(self._cells)) * self._rng.uniform(*LENGTHS)
        target = self._length or fewest + stride * max(0, round((usual - fewest) / stride))
        sketches = [self._sketch(start, goal, target) for _ in range(SKETCHES)]
        best = min(filter(None, sketches), key=lambda s: self._flaws(s, target), default=None)
        path = best or shortest_path(self._near, start, goal)
        bender = Bender(path, self._near, self._grid.geometry, self._rng)
        if most:
            bender.loosen(most)
        bender.stretch(target)
        bender.wiggle(touching)
        return bender.path

    def _island(self, cell: Cell | None) -> list[Cell]:
        """The cells joined to this one, or else the largest such group."""
        if cell is not None:
            return list(distances(self._near, cell))
        left, largest = dict(self._near), list[Cell]()
        while len(left) > len(largest):
            island = list(distances(self._near, next(iter(left))))
            largest = max(largest, island, key=len)
            for member in island:
                del left[member]
        return largest

    def _pick_ends(self) -> tuple[Cell, Cell, int]:
        """Ends far apart, unless the length leaves no room to wander then; and the fewest cells of
        a route between them."""
        rng, length = self._rng, self._length
        given = self._start or self._goal or rng.choice(self._cells)
        gaps = distances(self._near, given)
        if self._start and self._goal:
            return self._start, self._goal, gaps[self._goal] + 1
        del gaps[given]
        ideal = rng.uniform(*GAPS) * max(gaps.values())
        if length is not None:
            gaps = {
                c: gap
                for c, gap in gaps.items()
                if gap < length and (length - 1 - gap) % self._stride == 0
            } or gaps
            ideal = min(ideal, max(3, length / 2))
        other = min(gaps, key=lambda cell: abs(gaps[cell] - ideal) + rng.random())
        return (other, given, gaps[other] + 1) if self._goal else (given, other, gaps[other] + 1)

    def _sketch(self, start: Cell, goal: Cell, target: int) -> list[Cell]:
        """The solution, if any, of a random depth-first maze on lines a few cells apart."""
        rng, size, grid = self._rng, self._grid.size, self._grid
        pitch = max(2.0, 0.7 * len(self._cells) / target) * rng.uniform(0.85, 1.3)
        rows, cols = (_lines(size[axis], {start[axis], goal[axis]}, pitch, rng) for axis in (0, 1))
        coarse = Grid(Size(len(rows), len(cols)))
        first, last = ((rows.index(row), cols.index(col)) for row, col in (start, goal))

        def is_clear(a: Cell, b: Cell) -> bool:
            return not (grid.holes or grid.fences) or is_open(
                join([(rows[r], cols[c]) for r, c in (a, b)]), grid
            )

        path, seen = [first], {first}
        while path and path[-1] != last:
            options = [
                n for n in coarse.neighbors(path[-1]) if n not in seen and is_clear(path[-1], n)
            ]
            if options:
                # Leaning away from the goal makes the route put off its arrival.
                path.append(
                    max(options, key=lambda c: rng.random() + 0.15 * SQUARE.distance(c, last))
                )
                seen.add(path[-1])
            else:
                path.pop()
        sketch = path and without_touches(
            join([(rows[r], cols[c]) for r, c in path]), grid.geometry
        )
        return sketch if is_open(sketch, grid) and all(map(size.holds, sketch)) else []

    def _flaws(self, sketch: list[Cell], target: int) -> float:
        """Bending lengthens a sketch easily, but cannot spread it or turn it away from the ends."""
        size, share = self._grid.size, len(sketch) / target
        distance = self._grid.geometry.distance
        blocks = {(4 * row // size.rows, 4 * col // size.cols) for row, col in sketch}
        away = min(
            sum(distance(b, path[-1]) > distance(a, path[-1]) for a, b in pairwise(path))
            for path in (sketch, sketch[::-1])
        )
        return abs(share - 0.85) + 3 * max(0, share - 1) - len(blocks) / 16 - away / len(sketch)


def _check_request(grid: Grid, length: int | None, start: Cell | None, goal: Cell | None) -> None:
    for what, cell in (("the start", start), ("the goal", goal)):
        if cell is not None:
            check_inside(grid.size, cell, what)
            if cell in grid.holes:
                raise CpmazeError(f"{what} {show(cell)} is a hole of the board")
    if length is not None:
        check_whole(f"the length of a route on a {grid.size} grid", length, 2, grid.area)
    if start is None or goal is None:
        return
    fewest, stride = grid.geometry.distance(start, goal) + 1, length_step(grid.geometry)
    if fewest == 1:
        raise CpmazeError("the start and the goal must be different cells")
    if fewest == 2 and (length or 2) > 2:
        raise CpmazeError("the start touches the goal; a winding route needs a cell between them")
    if length is not None and (length < fewest or (length - fewest) % stride):
        parity = ("odd and " if fewest % 2 else "even and ") * (stride == 2)
        raise CpmazeError(
            f"no route from {show(start)} to {show(goal)} has {length} cells: "
            f"the length must be {parity}at least {fewest}"
        )


def _lines(count: int, required: set[int], pitch: float, rng: Random) -> list[int]:
    lines, place = set(required), rng.uniform(0, pitch / 2)
    while place < count:
        if all(abs(int(place) - line) > 1 for line in lines):
            lines.add(int(place))
        place += pitch
    return sorted(lines)

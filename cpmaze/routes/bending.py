"""Bend a route here and there: to give it its length, and to let it touch itself."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping, Sequence
from itertools import count, pairwise
from operator import sub
from random import Random

from cpmaze.puzzle.geometry import Geometry
from cpmaze.puzzle.grid import Cell
from cpmaze.puzzle.route import is_shortcut
from cpmaze.puzzle.rules import Rule

Neighbors = Mapping[Cell, Sequence[Cell]]
PATIENCE = 3000
LOOSENINGS = 60  # rounds of trying pieces around each cell that is still crowded


def may_touch(rule: Rule, one: int, other: int) -> bool:
    """Whether the route's cells at these steps may be neighbours. It goes by colour, since a walker
    who is out of step may still find a way on. One may even take the start for another place of its
    colour."""
    earlier, later = (one, other) if one < other else (other, one)
    if earlier == 0 and later > 1 and rule.follows(rule.color(0), rule.color(later)):
        return False
    return not is_shortcut(rule.sequence, earlier, later, by_color=True)


def length_step(geometry: Geometry) -> int:
    """By how little the lengths of two routes with the same ends can differ."""
    return 1 + geometry.is_chequered


class Bender:
    """Replaces short pieces of a path at random."""

    def __init__(
        self, path: Sequence[Cell], near: Neighbors, geometry: Geometry, rng: Random
    ) -> None:
        self._geometry = geometry
        self.path, self._near, self._rng = list(path), near, rng
        self._index = dict.fromkeys(path, 0)  # the indices are right only while wiggling
        self._rule: Rule | None = None
        self._most = 0  # no limit until `loosen` sets one

    def loosen(self, most: int) -> None:
        """Leave no cell with more neighbours on the path than this, if that can be done. Later
        pieces keep to it too."""
        self._most = most
        for _ in range(LOOSENINGS):
            beside = {near for cell in self.path for near in self._near[cell]}
            if not (crowded := sorted(cell for cell in beside if self._crowding([cell], ()))):
                return
            steps = {cell: step for step, cell in enumerate(self.path)}
            places = [steps[near] for cell in crowded for near in self._near[cell] if near in steps]
            for step in sorted(places, reverse=True) * 3:  # a piece shifts the steps after it
                if len(self.path) > 2:
                    self._replace(self._rng.randint(-2, 2), step)

    def stretch(self, length: int) -> None:
        """Use longer or shorter pieces while that helps. No piece touches the path."""
        stalled, least = 0, length_step(self._geometry)
        while len(self.path) not in (length, 2) and stalled < PATIENCE:
            change = self._rng.choice([0, least if len(self.path) < length else -least])
            stalled = 0 if self._replace(change) and change else stalled + 1

    def wiggle(self, rule: Rule | None) -> None:
        """Keep the length, and so every cell's colour. With a rule, a piece may touch the path
        where that is no shortcut, and the more such touches the better."""
        self._rule, self._index = rule, {cell: i for i, cell in enumerate(self.path)}
        for _ in range(len(self.path) * (len(self.path) > 2)):
            self._replace(0)

    def _replace(self, change: int, step: int | None = None) -> bool:
        """Any piece, or one that holds this step."""
        path, index = self.path, self._index
        steps = self._rng.randint(2, min(7, len(path) - 1))
        first = self._rng.randrange(len(path) - steps)
        if step is not None:
            first = max(0, min(step - self._rng.randrange(1, steps), len(path) - steps - 1))
        old = {cell: index.pop(cell) for cell in path[first + 1 : first + steps]}
        new = self._piece(path[first], first, path[first + steps], steps + change)
        if new is None or self._is_worse(first, new, list(old)):
            index.update(old)
            return False
        path[first + 1 : first + steps] = new
        index.update(zip(new, range(first + 1, len(path)), strict=False))
        return True

    def _piece(self, cell: Cell, step: int, end: Cell, steps: int) -> list[Cell] | None:
        """The cells between `cell`, which has the index `step`, and `end`, so many steps on."""
        gap, index = self._geometry.distance(cell, end), self._index
        if steps < 2 or gap > steps or (gap == 1 and not self._may_touch(step, step + steps)):
            return [] if gap == steps == 1 else None
        options = [near for near in self._near[cell] if near not in index]
        self._rng.shuffle(options)
        for near in options:
            others = (n for n in self._near[near] if n in index and n != cell and n != end)
            if all(self._may_touch(step + 1, index[other]) for other in others):
                index[near] = step + 1
                rest = self._piece(near, step + 1, end, steps - 1)
                del index[near]
                if rest is not None:
                    return [near, *rest]
        return None

    def _may_touch(self, one: int, other: int) -> bool:
        return self._rule is not None and may_touch(self._rule, one, other)

    def _is_worse(self, first: int, new: list[Cell], old: list[Cell]) -> bool:
        """Whether the piece that follows step `first` is more crowded, has fewer touches, or
        crosses the path."""
        if self._most:
            region = {near for cell in (*old, *new) for near in self._near[cell]}
            return self._crowding(region, new) > self._crowding(region, old)
        if not self._rule:
            return False
        if self._touches(new) < self._touches(old):
            return True
        piece = [self.path[first], *new, self.path[first + len(new) + 1]]
        steps = dict(zip(piece, count(first), strict=False))
        for (a, b), (c, d) in pairwise(piece):
            corners = [steps.get(cell, self._index.get(cell)) for cell in ((a, d), (c, b))]
            if abs(a - c) == abs(b - d) == 1 and None not in corners and abs(sub(*corners)) == 1:
                return True
        return False

    def _crowding(self, cells: Iterable[Cell], piece: Container[Cell]) -> int:
        """The neighbours too many that these cells have on the path, with this piece in it."""

        def is_on(cell: Cell) -> bool:
            return cell in self._index or cell in piece

        counts = (sum(map(is_on, self._near[cell])) for cell in cells if not is_on(cell))
        return sum(max(0, count - self._most) for count in counts)

    def _touches(self, piece: list[Cell]) -> int:
        """Twice the number of neighbours on the path that the piece's cells have."""
        return sum(2 * (n in self._index) + (n in piece) for c in piece for n in self._near[c])

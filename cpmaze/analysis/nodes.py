"""A maze's states and moves in a few bytes for each cell, so that the largest grids fit."""

from __future__ import annotations

from array import array

from cpmaze.puzzle.grid import Cell
from cpmaze.puzzle.rules import Puzzle


class Nodes:
    """The states, numbered with no gaps for the colours that a cell does not have. A node is its
    cell's number, plus the grid's area for each earlier place of the same colour.

    Its moves are those of a walker from the start (`way` = 1), or from the goal (-1).
    """

    def __init__(self, puzzle: Puzzle, way: int = 1) -> None:
        self._puzzle, self._way, self._area = puzzle, way, puzzle.size.area
        sequence = puzzle.sequence
        self._ranks = [sequence[:place].count(color) for place, color in enumerate(sequence)]
        self._places = {(sequence[p], rank): p for p, rank in enumerate(self._ranks)}
        self.count = (max(self._ranks) + 1) * self._area
        # Few nodes differ in what their moves add to their number. Each such kind is kept once.
        self._kind_of = array("H", [0]) * self.count
        self._kinds: dict[tuple[int, ...], int] = {}
        self._offsets: list[tuple[int, ...]] = [()]

    def of(self, state: int) -> int:
        place, cell = divmod(state, self._area)
        return self._ranks[place] * self._area + cell

    def cell(self, node: int) -> Cell:
        return self._puzzle.cell(node)

    def offsets(self, node: int) -> tuple[int, ...]:
        """What each move from this node adds to it."""
        return self._offsets[self._kind_of[node] or self._learn(node)]

    def moves(self, node: int) -> list[int]:
        return [node + offset for offset in self.offsets(node)]

    def _learn(self, node: int) -> int:
        rank, cell = divmod(node, self._area)
        state = self._places[self._puzzle.paint[cell], rank] * self._area + cell
        offsets = tuple([self.of(ahead) - node for ahead in self._puzzle.moves(state, self._way)])
        if offsets not in self._kinds:
            self._kinds[offsets] = len(self._offsets)
            self._offsets.append(offsets)
        self._kind_of[node] = kind = self._kinds[offsets]
        return kind

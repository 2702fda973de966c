"""The move rule, in a form general enough for other people's colour mazes."""

from __future__ import annotations

from dataclasses import dataclass, field

from cpmaze.puzzle.grid import Cell, Size


@dataclass(frozen=True)
class Puzzle:
    """A coloured grid with the rules for walking it.

    A walker's **state** is a cell and a place in the colour sequence, numbered
    `place * area + cell`. No walk repeats a state, and a walk ends on its first goal. Unless a
    colour comes twice in the sequence, a cell has one state, so no walk enters a cell twice.
    """

    size: Size
    paint: bytes = field(repr=False)  # row by row, an index into `colors` for each cell
    colors: tuple[str, ...]
    sequence: tuple[int, ...]
    starts: tuple[Cell, ...]
    goals: frozenset[Cell]

    @property
    def revisits(self) -> bool:
        return len(set(self.sequence)) < len(self.sequence)

    def color(self, cell: Cell) -> int:
        return self.paint[self.size.number(cell)]

    def cell(self, state: int) -> Cell:
        return self.size.cell(state % self.size.area)

    def start_states(self) -> list[int]:
        return [
            self.size.number(cell) for cell in self.starts if self.color(cell) == self.sequence[0]
        ]

    def goal_states(self) -> list[int]:
        return [
            place * self.size.area + self.size.number(cell)
            for cell in sorted(self.goals)
            for place, color in enumerate(self.sequence)
            if self.color(cell) == color
        ]

    def moves(self, state: int, way: int = 1) -> list[int]:
        """The states one legal move on, or with `way` = -1, one move back."""
        area = self.size.area
        place, cell = divmod(state, area)
        place = (place + way) % len(self.sequence)
        wanted = self.sequence[place]
        return [place * area + near for near in self.size.near(cell) if self.paint[near] == wanted]

"""The move rule, and a coloured grid to walk by it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise

from cpmaze.errors import CpmazeError
from cpmaze.puzzle.geometry import SQUARE, Geometry
from cpmaze.puzzle.grid import Cell, Fence, Grid, Size
from cpmaze.puzzle.tiles import Tile

HOLE = 255  # in place of a colour, where the grid has no cell
END = 254  # a colour that no cell has
MAX_SEQUENCE = 100


@dataclass(frozen=True)
class Rule:
    """The colours, and the `sequence` of their indices in which a walker must meet them.

    A colour may come twice in the sequence. One that is not in it is a **filler**. `tiles`,
    if there are any, say what the cells of each colour show. Unless the sequence `repeats`, no
    move leads on from its last place.
    """

    colors: tuple[str, ...]
    sequence: tuple[int, ...]
    tiles: tuple[Tile, ...] = ()
    repeats: bool = True

    def __post_init__(self) -> None:
        if len(self.tiles) not in (0, len(self.colors)):
            raise CpmazeError(f"there are {len(self.tiles)} tiles for {len(self.colors)} colours")
        order = tuple(self.sequence)
        if not all(type(color) is int and 0 <= color < len(self.colors) for color in order):
            raise CpmazeError(
                f"the sequence must list colours as whole numbers from 0 to {len(self.colors) - 1}"
            )
        if len(set(order)) < 2 or len(order) > MAX_SEQUENCE:
            raise CpmazeError(
                f"a sequence needs two different colours or more, in {MAX_SEQUENCE} places at most"
            )
        period = next(n for n in range(2, len(order) + 1) if order == order[n:] + order[:n])
        object.__setattr__(self, "sequence", order[:period] if self.repeats else order)  # ABAB: AB

    @classmethod
    def plain(cls, colors: tuple[str, ...]) -> Rule:
        """Each colour once, in the order given."""
        return cls(colors, tuple(range(len(colors))))

    def for_route(self, cells: int) -> Rule:
        """Tiles that a route passes only once, as in a count, do not begin again."""
        return replace(self, repeats=False) if self.tiles and cells <= len(self.sequence) else self

    @cached_property
    def cycle(self) -> tuple[int, ...]:
        """The sequence as a search goes round it. One that ends has a last place that no cell can
        take, so that the models and the annealer need no case of their own for it."""
        return self.sequence if self.repeats else (*self.sequence, END)

    @property
    def is_plain(self) -> bool:
        return self.sequence == tuple(range(len(self.colors)))

    @property
    def revisits(self) -> bool:
        """Whether a cell can have several states."""
        return len(set(self.sequence)) < len(self.sequence)

    @property
    def fillers(self) -> list[int]:
        return [color for color in range(len(self.colors)) if color not in self.sequence]

    @property
    def counts(self) -> bool:
        """Whether its tiles are numbers in even steps, or letters in alphabetical order."""
        names = [tile.name for tile in self.tiles if tile.kind == "label"]
        if not self.is_plain or len(names) < len(self.colors):
            return False
        if all(name.removeprefix("-").isdecimal() for name in names):
            return len({int(b) - int(a) for a, b in pairwise(names)}) == 1
        steps = {len(a + b) == 2 and ord(b) - ord(a) for a, b in pairwise(names)}
        return steps <= {1, 2} or steps <= {-1, -2}  # Greek's codes have a gap

    def place(self, moves: int) -> int:
        """The place in the cycle after so many moves."""
        return moves % len(self.cycle)

    def color(self, moves: int) -> int:
        return self.cycle[self.place(moves)]

    def places(self, color: int) -> list[int]:
        return [place for place, wanted in enumerate(self.sequence) if wanted == color]

    def joins(self, a: int, b: int) -> bool:
        """Whether the colours allow a move between them, one way or the other."""
        return self.follows(a, b) or self.follows(b, a)

    def follows(self, first: int, second: int) -> bool:
        """Whether the colours allow a move from `first` to `second` at some place."""
        return any(self.color(place + 1) == second for place in self.places(first))


@dataclass(frozen=True)
class Puzzle:
    """A coloured grid with the rules for walking it.

    A walker's **state** is a cell and a place in the colour sequence, numbered
    `place * area + cell`. No walk repeats a state, and a walk ends on its first goal. Unless a
    colour comes twice in the sequence, a cell has one state, so no walk enters a cell twice.
    """

    size: Size
    paint: bytes = field(repr=False)  # row by row, HOLE or an index into `colors` for each cell
    colors: tuple[str, ...]
    sequence: tuple[int, ...]
    starts: tuple[Cell, ...]
    goals: frozenset[Cell]
    fences: frozenset[Fence] = frozenset()
    tiles: tuple[Tile, ...] = field(default=(), repr=False)
    repeats: bool = True
    geometry: Geometry = SQUARE

    @property
    def rule(self) -> Rule:
        return Rule(self.colors, self.sequence, self.tiles, self.repeats)

    @property
    def revisits(self) -> bool:
        return len(set(self.sequence)) < len(self.sequence)

    @property
    def fillers(self) -> list[int]:
        """The colours outside the sequence that some cell has."""
        others = (color for color in range(len(self.colors)) if color not in self.sequence)
        return [color for color in others if color in self.paint]

    def color(self, cell: Cell) -> int:
        return self.paint[self.size.number(cell)]

    def cell(self, state: int) -> Cell:
        return self.size.cell(state % self.size.area)

    def state(self, cell: Cell, moves: int) -> int:
        """The state of a walker who is on this cell after so many moves."""
        return moves % len(self.sequence) * self.size.area + self.size.number(cell)

    def start_states(self) -> list[int]:
        return [self.state(cell, 0) for cell in self.starts if self.color(cell) == self.sequence[0]]

    def goal_states(self) -> list[int]:
        return [
            self.state(cell, place)
            for cell in sorted(self.goals)
            for place, color in enumerate(self.sequence)
            if self.color(cell) == color
        ]

    def moves(self, state: int, way: int = 1) -> list[int]:
        """The states one legal move on, or with `way` = -1, one move back."""
        area = self.size.area
        place, cell = divmod(state, area)
        if not (self.repeats or 0 <= place + way < len(self.sequence)):
            return []
        place = (place + way) % len(self.sequence)
        wanted = self.sequence[place]
        return [place * area + n for n in self._fenced.near(cell) if self.paint[n] == wanted]

    @cached_property
    def _fenced(self) -> Grid:
        return Grid(self.size, frozenset(), self.fences, self.geometry)  # paint stops at holes

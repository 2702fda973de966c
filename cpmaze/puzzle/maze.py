"""A colour maze: what a maze file holds."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any, TypeVar

from cpmaze.errors import CpmazeError, Term, quote
from cpmaze.puzzle.colors import MAX_STORED_COLORS, check_color_count
from cpmaze.puzzle.fences import as_fence, check_fences
from cpmaze.puzzle.geometry import SQUARE, Geometry, as_geometry
from cpmaze.puzzle.grid import (
    Cell,
    Fence,
    Size,
    as_cell,
    check_inside,
    check_readable,
    fence_between,
    show,
)
from cpmaze.puzzle.route import Route
from cpmaze.puzzle.rules import HOLE, Puzzle, Rule
from cpmaze.puzzle.tiles import Tile

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

CELL_TYPES = {int, type(None)}
MAX_INSTRUCTION = 600


@dataclass(frozen=True)
class Measures:
    """How deceptive a maze is. Each share is the worse of the two directions of solving."""

    coverage: float
    traps: float
    effort: float
    pincer: float | None = None  # older files do not have it

    def __str__(self) -> str:
        return ", ".join(f"{name} {share:.2f}" for name, share in self.known().items())

    def known(self) -> dict[str, float]:
        return {name: share for name, share in vars(self).items() if share is not None}


@dataclass(frozen=True)
class Maze:
    """A grid of indices into `colors`, with a start, a goal and the preset route, if known.

    A hole is None in `grid`. `sequence` lists the indices in walking order, or is None where that
    is each colour in turn; unless it `repeats`, no move leads on from its end. `tiles` are shown in
    place of the colours. `build` records how the maze was made, and has its pins and counts. The
    `instruction` replaces the usual one on its sheet. The `source` is the Tiled map that it was
    read from, if any, into which it is saved again.
    """

    colors: tuple[str, ...]
    grid: tuple[tuple[int | None, ...], ...] = field(repr=False)
    start: Cell
    goal: Cell
    route: Route | None = field(default=None, repr=False)
    measures: Measures | None = None
    build: Mapping[str, Any] = field(default_factory=dict, hash=False, repr=False)
    title: str | None = None
    sequence: tuple[int, ...] | None = None
    fences: frozenset[Fence] = field(default=frozenset(), repr=False)
    tiles: tuple[Tile, ...] = field(default=(), repr=False)
    repeats: bool = True
    instruction: str | None = field(default=None, repr=False)
    source: object = field(default=None, compare=False, repr=False)
    geometry: Geometry = SQUARE

    def __post_init__(self) -> None:
        check_color_count(len(self.colors), MAX_STORED_COLORS)
        check_title(self.title)
        if self.instruction is not None:
            as_instruction(self.instruction)
        geometry = as_geometry(self.geometry)
        tidy = {
            "colors": tuple(self.colors),
            "grid": _as_grid(self.grid, len(self.colors)),
            "start": as_cell(self.start, "the start"),
            "goal": as_cell(self.goal, "the goal"),
            "route": None if self.route is None else Route(self.route, geometry=geometry),
            "geometry": geometry,
            "sequence": None if self.rule.is_plain else self.rule.sequence,
            "fences": frozenset(map(as_fence, self.fences)),
            "tiles": tuple(self.tiles),
        }
        for name, value in tidy.items():
            object.__setattr__(self, name, value)
        self._check_cell(self.start, "the start")
        self._check_cell(self.goal, "the goal")
        check_fences(self.size, self.fences, geometry)
        if self.route is not None:
            for cell in self.route:
                self._check_cell(cell, "the route's cell")
            if (self.route.start, self.route.goal) != (self.start, self.goal):
                raise CpmazeError("the route does not run from the start to the goal")
            for a, b in pairwise(self.route):
                if fence_between(a, b) in self.fences:
                    raise CpmazeError(f"a fence stands on the route, from {show(a)} to {show(b)}")

    @property
    def size(self) -> Size:
        return Size(len(self.grid), len(self.grid[0]))

    @property
    def rule(self) -> Rule:
        order = tuple(range(len(self.colors))) if self.sequence is None else self.sequence
        return Rule(tuple(self.colors), order, tuple(self.tiles), self.repeats)

    @cached_property
    def puzzle(self) -> Puzzle:
        return Puzzle(
            size=self.size,
            paint=b"".join(
                bytes(HOLE if color is None else color for color in row)
                if None in row
                else bytes(row)  # type: ignore[arg-type]
                for row in self.grid
            ),
            colors=self.colors,
            sequence=self.rule.sequence,
            starts=(self.start,),
            goals=frozenset([self.goal]),
            fences=self.fences,
            tiles=self.tiles,
            repeats=self.repeats,
            geometry=self.geometry,
        )

    def to_numpy(self) -> NDArray[np.uint8]:
        """The grid as an array of rows by columns, with 255 for a hole."""
        import numpy as np

        return np.frombuffer(self.puzzle.paint, np.uint8).reshape(self.size).copy()

    def _check_cell(self, cell: Cell, what: str) -> None:
        check_inside(self.size, cell, what)
        if self.grid[cell[0]][cell[1]] is None:
            raise CpmazeError(f"{what} {show(cell)} is a hole")


AnyMaze = TypeVar("AnyMaze", bound=Maze | Puzzle)


def check_title(title: object) -> None:
    if title is not None and not isinstance(title, str):
        raise CpmazeError(f"the title must be text, not {quote(title)}")


def as_instruction(text: object) -> str:
    if not isinstance(text, str) or len(text) > MAX_INSTRUCTION:
        raise CpmazeError(
            f"the instruction must be text of up to {MAX_INSTRUCTION} characters, not {quote(text)}"
        )
    return text


def as_puzzle(maze: Maze | Puzzle) -> Puzzle:
    if isinstance(maze, Maze):
        return maze.puzzle
    if not isinstance(maze, Puzzle):
        raise CpmazeError(f"expected a maze, not {quote(maze)}; load() reads a file")
    return maze


def as_maze(maze: Maze | Puzzle) -> Maze:
    if isinstance(maze, Maze):
        return maze
    if (len(maze.starts), len(maze.goals)) != (1, 1):
        raise CpmazeError(
            f"this format holds one start and one goal, not {len(maze.starts)} and "
            f"{len(maze.goals)}",
            Term("; choose them with --start and --goal, or write a picture"),
        )
    flat, cols = [None if color == HOLE else color for color in maze.paint], maze.size.cols
    grid = tuple(tuple(flat[i : i + cols]) for i in range(0, len(flat), cols))
    return Maze(
        maze.colors, grid, maze.starts[0], min(maze.goals),
        sequence=maze.sequence, fences=maze.fences, tiles=maze.tiles, repeats=maze.repeats,
        geometry=maze.geometry,
    )  # fmt: skip


def specimen(
    rule: Rule, size: Size | None = None, fenced: bool = False, geometry: Geometry = SQUARE
) -> Puzzle:
    """A stand-in for a maze that is not built yet, to learn whether it could be drawn."""
    size = size or Size(2, len(rule.colors))
    paint = bytes(-(number + 1) % len(rule.colors) for number in range(size.area))
    fences = frozenset([((0, 0), size.cell(1))] * fenced)
    ends = ((0, 0),), frozenset([size.cell(size.area - 1)])
    return Puzzle(
        size, paint, rule.colors, rule.sequence, *ends, fences, rule.tiles, rule.repeats, geometry
    )


def _as_grid(
    rows: Sequence[Iterable[int | None]], colors: int
) -> tuple[tuple[int | None, ...], ...]:
    check_readable(len(rows), 1)
    grid: list[tuple[int | None, ...]] = []
    allowed = {None, *range(colors)}
    for r, given in enumerate(rows):
        if not isinstance(given, Iterable) or isinstance(given, str | dict):
            raise CpmazeError(f"grid row {r} must be a list of numbers, not {quote(given)}")
        if hasattr(given, "tolist"):  # as `to_numpy` gives it
            given = [None if color == HOLE else color for color in given.tolist()]
        row = tuple(given)
        check_readable(len(rows), len(row))
        if grid and len(row) != len(grid[0]):
            raise CpmazeError(f"grid row {r} has {len(row)} cells, but row 0 has {len(grid[0])}")
        if not (set(map(type, row)) <= CELL_TYPES and set(row) <= allowed):
            c = next(c for c, v in enumerate(row) if type(v) not in CELL_TYPES or v not in allowed)
            raise CpmazeError(
                f"grid cell ({r},{c}) is {quote(row[c])}; "
                f"with {colors} colours it must be a whole number from 0 to {colors - 1}"
            )
        grid.append(row)
    return tuple(grid)

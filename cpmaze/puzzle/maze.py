"""A colour maze: what a maze file holds."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from cpmaze.errors import CpmazeError, quote
from cpmaze.puzzle.colors import check_color_count
from cpmaze.puzzle.grid import Cell, Size, as_cell, check_inside, check_readable
from cpmaze.puzzle.route import Route
from cpmaze.puzzle.rules import Puzzle

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True)
class Measures:
    """How deceptive a maze is. Each share is the worse of the two directions of solving."""

    coverage: float
    traps: float
    effort: float

    def __str__(self) -> str:
        return f"coverage {self.coverage:.2f}, traps {self.traps:.2f}, effort {self.effort:.2f}"


@dataclass(frozen=True)
class Maze:
    """A grid of indices into `colors`, with a start, a goal and the preset route, if known.

    `build` records how the maze was made.
    """

    colors: tuple[str, ...]
    grid: tuple[tuple[int, ...], ...] = field(repr=False)
    start: Cell
    goal: Cell
    route: Route | None = field(default=None, repr=False)
    measures: Measures | None = None
    build: Mapping[str, Any] = field(default_factory=dict, hash=False, repr=False)
    title: str | None = None

    def __post_init__(self) -> None:
        check_color_count(len(self.colors))
        check_title(self.title)
        tidy = {
            "colors": tuple(self.colors),
            "grid": _as_grid(self.grid, len(self.colors)),
            "start": as_cell(self.start, "the start"),
            "goal": as_cell(self.goal, "the goal"),
            "route": None if self.route is None else Route(self.route),
        }
        for name, value in tidy.items():
            object.__setattr__(self, name, value)
        check_inside(self.size, self.start, "the start")
        check_inside(self.size, self.goal, "the goal")
        if self.route is not None:
            for cell in self.route:
                check_inside(self.size, cell, "the route's cell")
            if (self.route.start, self.route.goal) != (self.start, self.goal):
                raise CpmazeError("the route does not run from the start to the goal")

    @property
    def size(self) -> Size:
        return Size(len(self.grid), len(self.grid[0]))

    @cached_property
    def puzzle(self) -> Puzzle:
        return Puzzle(
            size=self.size,
            paint=b"".join(map(bytes, self.grid)),
            colors=self.colors,
            sequence=tuple(range(len(self.colors))),
            starts=(self.start,),
            goals=frozenset([self.goal]),
        )

    def to_numpy(self) -> NDArray[np.uint8]:
        """The grid as an array of rows by columns."""
        import numpy as np

        return np.array(self.grid, dtype=np.uint8)

    def _repr_svg_(self) -> str:
        """Show the maze as a picture in a notebook."""
        from cpmaze.rendering.svg import maze_svg

        return maze_svg(self)


def check_title(title: object) -> None:
    if title is not None and not isinstance(title, str):
        raise CpmazeError(f"the title must be text, not {quote(title)}")


def as_puzzle(maze: Maze | Puzzle) -> Puzzle:
    if isinstance(maze, Maze):
        return maze.puzzle
    if not isinstance(maze, Puzzle):
        raise CpmazeError(f"expected a maze, not {quote(maze)}; load() reads a file")
    return maze


def _as_grid(rows: Sequence[Iterable[int]], colors: int) -> tuple[tuple[int, ...], ...]:
    check_readable(len(rows), 1)
    grid: list[tuple[int, ...]] = []
    for r, given in enumerate(rows):
        if not isinstance(given, Iterable) or isinstance(given, str | dict):
            raise CpmazeError(f"grid row {r} must be a list of numbers, not {quote(given)}")
        row = tuple(given.tolist() if hasattr(given, "tolist") else given)
        check_readable(len(rows), len(row))
        if grid and len(row) != len(grid[0]):
            raise CpmazeError(f"grid row {r} has {len(row)} cells, but row 0 has {len(grid[0])}")
        if set(map(type, row)) != {int} or min(row) < 0 or max(row) >= colors:
            c = next(c for c, v in enumerate(row) if type(v) is not int or not 0 <= v < colors)
            raise CpmazeError(
                f"grid cell ({r},{c}) is {quote(row[c])}; "
                f"with {colors} colours it must be a whole number from 0 to {colors - 1}"
            )
        grid.append(row)
    return tuple(grid)

"""What a method is asked to colour, and the board that a person lays out for it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from cpmaze.errors import CpmazeError
from cpmaze.puzzle.grid import Cell, Grid, Size, as_cell, as_size, check_inside, show
from cpmaze.puzzle.maze import Maze
from cpmaze.puzzle.route import Route, check_fits
from cpmaze.puzzle.rules import Rule
from cpmaze.puzzle.side import SideConstraints


@dataclass(frozen=True)
class Board:
    """A size, the holes in it, and the pins: cells with a fixed index into the colours."""

    size: Size
    holes: frozenset[Cell] = frozenset()
    pins: Mapping[Cell, int] = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "size", as_size(self.size))
        object.__setattr__(self, "holes", frozenset(as_cell(c, "a hole") for c in self.holes))
        object.__setattr__(self, "pins", {as_cell(c, "a pin"): k for c, k in self.pins.items()})
        for cell in sorted(self.holes):
            check_inside(self.size, cell, "the hole")
        for cell in self.pins:
            check_inside(self.size, cell, "the pin")
            if cell in self.holes:
                raise CpmazeError("the pin at ", show(cell), " is in a hole of the board")


@dataclass(frozen=True)
class Problem:
    """Colour `grid` so that `route` is its only walk under `rule`.

    `pins` gives the colours that some cells are limited to: one where the user fixed it, and
    maybe several beside a fence. `side` has any counts of colours, and the longest run.
    """

    grid: Grid
    rule: Rule
    route: Route
    pins: Mapping[Cell, tuple[int, ...]] = field(default_factory=dict, hash=False)
    side: SideConstraints = field(default_factory=SideConstraints)

    def __post_init__(self) -> None:
        check_fits(self.route.cells, self.grid.size)
        if not self.rule.repeats and len(self.route) > len(self.rule.sequence):
            raise CpmazeError(
                f"the route has {len(self.route)} cells, but the sequence ends after "
                f"{len(self.rule.sequence)}; give a route that is no longer"
            )
        for step, cell in enumerate(self.route):
            if cell in self.grid.holes:
                raise CpmazeError(f"route cell {step}: ", show(cell), " is a hole of the board")

    def maze(self, coloring: Sequence[int]) -> Maze:
        """The maze with these colours, given row by row. Those of holes are ignored."""
        size, holes = self.grid.size, self.grid.holes
        flat = [None if cell in holes else coloring[i] for i, cell in enumerate(size.cells())]
        rows = tuple(tuple(flat[i : i + size.cols]) for i in range(0, size.area, size.cols))
        rule, route = self.rule, self.route
        return Maze(
            rule.colors, rows, route.start, route.goal, route,
            sequence=rule.sequence, fences=self.grid.fences, tiles=rule.tiles, repeats=rule.repeats,
            geometry=self.grid.geometry,
        )  # fmt: skip

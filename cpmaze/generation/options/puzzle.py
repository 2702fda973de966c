"""The options that say what to build, whatever the route and the method."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence, Sized
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypedDict

from cpmaze.errors import CpmazeError, check_whole
from cpmaze.options import Options, option, switch
from cpmaze.puzzle.colors import ColorsLike
from cpmaze.puzzle.fences import FencesLike, as_fences, check_fences, check_takes_fences, fence_text
from cpmaze.puzzle.geometry import SQUARE, Geometry, as_geometry
from cpmaze.puzzle.grid import MAX_BUILD_SIDE, Cell, Fence, Grid, Size, SizeLike, as_size
from cpmaze.puzzle.pattern import PatternLike, as_rule, pattern_of
from cpmaze.puzzle.problem import Board, Problem
from cpmaze.puzzle.route import Route, place_route
from cpmaze.puzzle.rules import Rule
from cpmaze.puzzle.side import SideConstraints, count_text
from cpmaze.puzzle.tiles import Tile, TileSet, TilesLike

BoardLike = Board | str | os.PathLike[str]
PinsLike = str | Iterable[str] | Mapping[Cell, str | int]
RouteLike = Route | Iterable[Sequence[int]]
Counts = str | tuple[tuple[int, tuple[int, int]], ...]  # EQUAL, or colours with their two bounds
CountsLike = Counts | Mapping[Any, int | str | range | tuple[int, int]]
EQUAL = "equal"


def _max_run(value: int) -> int:
    check_whole("the longest run", value, 1, MAX_BUILD_SIDE)
    return value


@dataclass(frozen=True)
class PuzzleOptions(Options):
    """As `frontend.inputs` gives them, with no file left to read. Without a `size`, the route
    decides it. In a fix, `colors` is the grid's whole rule, whose names may be anything."""

    size: Size | None = option(None, "N|ROWSxCOLS", "The grid, up to 200x200.", read=as_size)
    colors: ColorsLike | Rule | None = option(
        None,
        "N|NAMES",
        "2 to 8, or in turn: red,yellow,#0055aa. 4 by default, or 6 with diagonals.",
        flags=("--colors", "--colours"),
    )
    pattern: PatternLike | None = option(None, "AAB", "The sequence, with A for the first colour.")
    tiles: tuple[Tile, ...] | None = option(
        None,
        "SET|LIST",
        "shapes, fruit, animals, A-Z, 2,4,...,20, or your labels, emoji or picture files.",
    )
    board: Board | None = option(
        None, "FILE|SHAPE", "A text grid with holes (#) and pins, a picture or a shape."
    )
    pins: Mapping[Cell, int] = option(
        None, "ROW,COL=COLOR", "Fix a cell's colour; may be repeated.", kind=list, flags=("--pin",)
    )
    fences: bool = switch("Make an impossible route possible with lines between cells.", read=bool)
    mend: bool = switch("Change an impossible route as little as it takes.", read=bool)
    counts: Counts | None = option(
        None, "equal|LIST", "Cells of each colour, the route's too: red=25,blue=10-20."
    )
    max_run: int | None = option(
        None, "N", "The most equal cells side by side in a line.", kind=int, read=_max_run
    )
    fence_at: tuple[Fence, ...] = option(
        None, "R,C-R,C", "A fence between two cells; may be repeated.", kind=list, read=as_fences
    )
    geometry: Geometry = option(
        SQUARE, "|".join(Geometry), "Four, eight or six neighbours to a cell.", read=as_geometry
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "pins", dict(self.pins or {}))
        object.__setattr__(self, "fence_at", self.fence_at or ())
        if self.has_fences:
            check_takes_fences(self.geometry)
        if self.fences and self.mend:
            raise CpmazeError("--fences keeps the route and --mend changes it; choose one")
        if self.size:
            self.grid(self.size)

    @cached_property
    def rule(self) -> Rule:
        if isinstance(self.colors, Rule):
            return self.colors
        tiles = TileSet(self.tiles) if self.tiles else None
        return as_rule(self.colors, self.pattern, tiles, self.geometry)

    def rule_for(self, route: Sized) -> Rule:
        """The route decides whether the sequence ends, unless the whole rule was given."""
        return self.rule if isinstance(self.colors, Rule) else self.rule.for_route(len(route))

    @property
    def holes(self) -> frozenset[Cell]:
        return self.board.holes if self.board else frozenset()

    @property
    def has_fences(self) -> bool:
        return self.fences or bool(self.fence_at)

    @property
    def side_flags(self) -> list[str]:
        return ["--counts"] * bool(self.counts) + ["--max-run"] * bool(self.max_run)

    @property
    def pin_texts(self) -> list[str]:
        return [f"{r},{c}={self.rule.colors[k]}" for (r, c), k in sorted(self.pins.items())]

    def grid(self, size: Size) -> Grid:
        check_fences(size, self.fence_at, self.geometry)
        holes = Board(size, self.holes, self.pins).holes
        return Grid(size, holes, frozenset(self.fence_at), self.geometry)

    def place(self, route: RouteLike) -> tuple[Route, Size]:
        return place_route(route, self.size, self.geometry)

    def problem(self, route: RouteLike) -> Problem:
        route, size = self.place(route)
        pins = {cell: (color,) for cell, color in self.pins.items()}
        grid, colors = self.grid(size), len(self.rule.colors)
        side = SideConstraints(max_run=self.max_run)
        if not isinstance(self.counts, str):
            side = replace(side, counts=dict(self.counts or ()))
        elif self.rule.fillers:  # they take whatever the search leaves them
            side = replace(side, even=tuple(sorted(set(self.rule.sequence))))
        else:
            share = grid.area // colors, -(-grid.area // colors)
            side = replace(side, counts=dict.fromkeys(range(colors), share))
        return Problem(grid, self.rule_for(route), route, pins, side)

    def record(self) -> dict[str, Any]:
        """A board is too large for a column, so each kind of record names it in its own way."""
        return self.keywords() | {
            "size": str(self.size),
            "colors": len(self.rule.colors),
            "pattern": pattern_of(self.rule),
            "tiles": ",".join(tile.name for tile in self.rule.tiles) or None,
            "geometry": self.geometry.value,
            "board": None,
            "pins": " ".join(self.pin_texts) or None,
            "counts": self.counts
            if isinstance(self.counts, str | None)
            else ",".join(count_text(self.rule, *each) for each in self.counts),
            "fence_at": " ".join(map(fence_text, self.fence_at)) or None,
        }


class CommonPuzzleKeywords(TypedDict, total=False):
    """Those that have one form everywhere. In a batch, the others may be ranges or lists."""

    tiles: TilesLike | None
    pins: PinsLike | None
    fences: bool
    mend: bool
    counts: CountsLike | None
    max_run: int | None
    fence_at: FencesLike | None
    geometry: str | None


class PuzzleKeywords(CommonPuzzleKeywords, total=False):
    size: SizeLike | None
    colors: ColorsLike | None
    pattern: str | None
    board: BoardLike | None

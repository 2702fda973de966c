"""The options that say what to build, whatever the route and the method."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypedDict

from cpmaze.errors import CpmazeError
from cpmaze.options import Options, option, switch
from cpmaze.puzzle.colors import ColorsLike
from cpmaze.puzzle.grid import Cell, Grid, Size, SizeLike, as_size
from cpmaze.puzzle.pattern import PatternLike, as_rule, pattern_of
from cpmaze.puzzle.problem import Board, Problem
from cpmaze.puzzle.route import Route, place_route
from cpmaze.puzzle.rules import Rule
from cpmaze.puzzle.tiles import Tile, TileSet, TilesLike

BoardLike = Board | str | os.PathLike[str]
PinsLike = str | Iterable[str] | Mapping[Cell, str | int]
RouteLike = Route | Iterable[Sequence[int]]


@dataclass(frozen=True)
class PuzzleOptions(Options):
    """As `frontend.inputs` gives them, with no file left to read. Without a `size`, the route
    decides it."""

    size: Size | None = option(None, "N|ROWSxCOLS", "The grid, up to 200x200.", read=as_size)
    colors: ColorsLike | None = option(
        None,
        "N|NAMES",
        "2 to 8, or in turn: red,yellow,#0055aa. 4 by default.",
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

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "pins", dict(self.pins or {}))
        if self.fences and self.mend:
            raise CpmazeError("--fences keeps the route and --mend changes it; choose one")
        if self.size:
            self.grid(self.size)

    @cached_property
    def rule(self) -> Rule:
        return as_rule(self.colors, self.pattern, TileSet(self.tiles) if self.tiles else None)

    @property
    def holes(self) -> frozenset[Cell]:
        return self.board.holes if self.board else frozenset()

    @property
    def pin_texts(self) -> list[str]:
        return [f"{r},{c}={self.rule.colors[k]}" for (r, c), k in sorted(self.pins.items())]

    def grid(self, size: Size) -> Grid:
        return Board(size, self.holes, self.pins).grid

    def problem(self, route: RouteLike) -> Problem:
        route, size = place_route(route, self.size)
        pins = {cell: (color,) for cell, color in self.pins.items()}
        return Problem(self.grid(size), self.rule, route, pins)

    def record(self) -> dict[str, Any]:
        """A board is too large for a column, so each kind of record names it in its own way."""
        return self.keywords() | {
            "size": str(self.size),
            "colors": len(self.rule.colors),
            "pattern": pattern_of(self.rule),
            "tiles": ",".join(tile.name for tile in self.rule.tiles) or None,
            "board": None,
            "pins": " ".join(self.pin_texts) or None,
        }


class CommonPuzzleKeywords(TypedDict, total=False):
    """Those that have one form everywhere. In a batch, the others may be ranges or lists."""

    colors: ColorsLike | None
    tiles: TilesLike | None
    pins: PinsLike | None
    fences: bool
    mend: bool


class PuzzleKeywords(CommonPuzzleKeywords, total=False):
    size: SizeLike | None
    pattern: str | None
    board: BoardLike | None

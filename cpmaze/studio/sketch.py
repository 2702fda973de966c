"""A sketch is what the page's first step holds: a route, a board, and the choice of rule."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import Any

from cpmaze.errors import CpmazeError
from cpmaze.files.text import plain_text
from cpmaze.files.tiles import PICTURE_FILE, SEPARATOR, read_rule, read_tiles
from cpmaze.frontend.own_constraints import own_pins
from cpmaze.puzzle.fences import as_fences
from cpmaze.puzzle.geometry import Geometry, as_geometry
from cpmaze.puzzle.grid import MAX_BUILD_SIDE, Cell, Fence, as_cell, as_size
from cpmaze.puzzle.levels import LEVELS, level_of
from cpmaze.puzzle.maze import Maze
from cpmaze.puzzle.problem import Board
from cpmaze.puzzle.route import Route
from cpmaze.puzzle.rules import HOLE, Rule
from cpmaze.puzzle.tiles import TilesLike
from cpmaze.studio.call import Call, Json, part

OPTIONAL = {"fences": [], "counts": "", "max_run": 0, "geometry": ""}


@dataclass(frozen=True)
class Sketch:
    record: Json
    tiles: TilesLike | None

    @classmethod
    def of(cls, call: Call) -> Sketch:
        record = part(call.request, "sketch", dict)
        return cls(OPTIONAL | record, _tiles(call, record))

    def text(self, key: str) -> str | None:
        return part(self.record, key, str).strip() or None

    @property
    def geometry(self) -> Geometry:
        return as_geometry(self.text("geometry"))

    @property
    def rule_keywords(self) -> dict[str, Any]:
        texts = {key: self.text(key) for key in ("colors", "pattern")}
        return texts | {"tiles": self.tiles, "geometry": self.geometry}

    @property
    def rule(self) -> Rule:
        return read_rule(**self.rule_keywords)

    @property
    def board(self) -> Board:
        size = as_size((part(self.record, "rows", int), part(self.record, "cols", int)))
        holes = frozenset(as_cell(cell, "a hole") for cell in part(self.record, "holes", list))
        pins = part(self.record, "pins", list)
        if not all(type(pin) is list and len(pin) == 3 and type(pin[2]) is int for pin in pins):
            raise CpmazeError("the request's pins must each be a row, a column and a colour")
        return Board(size, holes, {as_cell(pin[:2], "a pin"): pin[2] for pin in pins})

    @property
    def route(self) -> Route:
        return Route(part(self.record, "route", list), self.board.size, None, self.geometry)

    @property
    def fences(self) -> tuple[Fence, ...]:
        return as_fences(part(self.record, "fences", list))

    @property
    def board_keywords(self) -> dict[str, Any]:
        board, count = self.board, len(self.rule.colors)
        if any(color >= count for color in board.pins.values()):
            raise CpmazeError(
                "The outlined pins have a colour that the puzzle no longer has. Bring the colour "
                "back, or tap them with the Pins tool."
            )
        return self.rule_keywords | {"board": board, "fence_at": self.fences}

    @property
    def keywords(self) -> dict[str, Any]:
        return self.board_keywords | side_keywords(self.record)


def side_keywords(record: Json) -> dict[str, Any]:
    """The page has "" and 0 for none."""
    counts, max_run = part(record, "counts", str).strip(), part(record, "max_run", int)
    return {"counts": counts or None, "max_run": max_run or None}


def side_record(maze: Maze) -> Json:
    given = {key: maze.build.get(key) for key in ("counts", "max_run")}
    return {k: v if type(v) is type(OPTIONAL[k]) else OPTIONAL[k] for k, v in given.items()}


def board_of(maze: Maze) -> Board:
    """Its holes and pins. Pins that make no sense, in a file that was edited, are left out."""
    holes = frozenset(cell for cell in maze.size.cells() if maze.puzzle.color(cell) == HOLE)
    try:
        return Board(maze.size, holes, own_pins(maze))
    except CpmazeError:
        return Board(maze.size, holes)


def pins_record(pins: Mapping[Cell, int]) -> list[tuple[int, int, int]]:
    return [(*cell, color) for cell, color in pins.items()]


def level_for(maze: Maze) -> int:
    """A maze that names none is built again at the hardest."""
    return level_of(maze) or len(LEVELS)


def can_be_built(maze: Maze) -> bool:
    return maze.route is not None and max(maze.size) <= MAX_BUILD_SIDE


def picture_name(file: Json) -> str:
    """One that the command can take too: --tiles parts its list at commas, and goes by suffixes."""
    name = PurePath(SEPARATOR.sub(" ", part(file, "name", str)))
    suffix = name.suffix if PICTURE_FILE.fullmatch(name.name) else ".png"
    return (plain_text(name.stem) or "picture") + suffix


def _tiles(call: Call, record: Json) -> TilesLike | None:
    """Typed tiles are parsed here, since the engine would open any picture that they named."""
    if files := part(record, "pictures", list):
        pictures = read_tiles([call.upload(file) for file in files]).tiles
        names = (PurePath(picture_name(file)).stem for file in files)
        return [replace(tile, name=name) for tile, name in zip(pictures, names, strict=True)]
    text = part(record, "tiles", str).strip()
    return read_tiles(text, folder=None) if text else None

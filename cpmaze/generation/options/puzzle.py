"""The options that say what to build, whatever the route and the method."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from cpmaze.errors import CpmazeError, quote, reading
from cpmaze.files.disk import PathLike
from cpmaze.files.tiles import read_rule
from cpmaze.puzzle.color_names import color_name
from cpmaze.puzzle.colors import ColorsLike, hex_code, letters
from cpmaze.puzzle.grid import Cell, Grid, Size, SizeLike, as_cell, as_size, show
from cpmaze.puzzle.pattern import pattern_of, rule_keywords
from cpmaze.puzzle.problem import Board, Problem
from cpmaze.puzzle.route import Route, place_route
from cpmaze.puzzle.rules import Rule
from cpmaze.puzzle.tiles import TilesLike
from cpmaze.reading.report import OnRead

BoardLike = Board | PathLike
PinsLike = str | Iterable[str] | Mapping[Cell, str | int]
RouteLike = Route | Iterable[Sequence[int]]


@dataclass(frozen=True)
class Brief:
    """Without a `size`, the route decides it."""

    rule: Rule
    size: Size | None = None
    holes: frozenset[Cell] = frozenset()
    pins: Mapping[Cell, int] = field(default_factory=dict, hash=False)
    fences: bool = False
    mend: bool = False

    def grid(self, size: Size) -> Grid:
        return Board(size, self.holes, self.pins).grid

    def problem(self, route: RouteLike) -> Problem:
        route, size = place_route(route, self.size)
        pins = {cell: (color,) for cell, color in self.pins.items()}
        return Problem(self.grid(size), self.rule, route, pins)

    def keywords(self) -> dict[str, Any]:
        """For `build` and its kin, with no file left to read."""
        board = Board(self.size, self.holes) if self.size and self.holes else None
        shape = {"size": self.size, "board": board, "pins": dict(self.pins)}
        return {**shape, **rule_keywords(self.rule), "fences": self.fences, "mend": self.mend}

    def record(self) -> dict[str, Any]:
        """What a plain maze does not have, as JSON values."""
        facts = {
            "pattern": pattern_of(self.rule),
            "holes": [list(cell) for cell in sorted(self.holes)],
            "pins": [f"{r},{c}={self.rule.colors[k]}" for (r, c), k in sorted(self.pins.items())],
            "fences": self.fences,
            "mend": self.mend,
        }
        return {key: value for key, value in facts.items() if value}


def make_brief(
    *,
    size: SizeLike | None = None,
    colors: ColorsLike | None = None,
    pattern: str | None = None,
    tiles: TilesLike | None = None,
    board: BoardLike | None = None,
    pins: PinsLike | None = None,
    fences: bool = False,
    mend: bool = False,
    on_read: OnRead | None = None,
) -> Brief:
    """`on_read` is told how a board file was understood."""
    if fences and mend:
        raise CpmazeError("--fences keeps the route and --mend changes it; choose one")
    rule, wanted = read_rule(colors, pattern, tiles), None if size is None else as_size(size)
    given = _as_pins(pins or (), rule)
    if board is None:
        brief = Brief(rule, wanted, frozenset(), given, bool(fences), bool(mend))
    else:
        from cpmaze.frontend.boards import as_board

        laid = as_board(board, wanted, rule, on_read)
        given = _merged([*_as_pins(laid.pins, rule).items(), *given.items()], rule)
        brief = Brief(rule, laid.size, laid.holes, given, bool(fences), bool(mend))
    if brief.size:
        brief.grid(brief.size)
    return brief


def _as_pins(pins: PinsLike, rule: Rule) -> dict[Cell, int]:
    if isinstance(pins, Mapping):
        pairs: list[tuple[object, object]] = list(pins.items())
    else:
        pairs = list(map(_split_pin, pins if isinstance(pins, list | tuple | set) else [pins]))
    found = []
    for where, color in pairs:
        cell = as_cell(where, "a pin's cell")
        with reading(f"the pin at {show(cell)}"):
            found.append((cell, _color_index(color, rule)))
    return _merged(found, rule)


def _split_pin(text: object) -> tuple[object, object]:
    parts = re.split("[=:\uff1d]", text, maxsplit=1) if isinstance(text, str) else []
    if len(parts) != 2:
        raise CpmazeError(f"a pin is written ROW,COL=COLOUR, such as 3,4=blue, not {quote(text)}")
    return parts[0], parts[1].strip()


def _color_index(color: object, rule: Rule) -> int:
    """By its index, its name or label, its hex code, or its letter."""
    if type(color) is int and 0 <= color < len(rule.colors):
        return color
    word = str(color)
    for wanted, spellings in (
        (word, rule.colors),
        (color_name(word.lower()), [name.lower() for name in rule.colors]),
        (hex_code(word) or "", [hex_code(name) for name in rule.colors]),
        (word.upper(), letters(rule.colors)),
    ):
        if wanted in spellings:
            return spellings.index(wanted)
    raise CpmazeError(f"{quote(color)} is not among the colours: {', '.join(rule.colors)}")


def _merged(pins: Iterable[tuple[Cell, int]], rule: Rule) -> dict[Cell, int]:
    merged: dict[Cell, int] = {}
    for cell, color in pins:
        if merged.setdefault(cell, color) != color:
            both = f"{rule.colors[merged[cell]]} and {rule.colors[color]}"
            raise CpmazeError(f"{show(cell)} is pinned twice, to {both}")
    return merged

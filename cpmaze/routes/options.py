"""The options that make a route, where none is given."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypedDict

from cpmaze.errors import CpmazeError
from cpmaze.options import Options, option
from cpmaze.puzzle.grid import Cell, as_cell

CellLike = Sequence[int] | str
DRAWN = ("shape", "text", "picture")  # the other options are for a winding route


@dataclass(frozen=True)
class RouteOptions(Options):
    """`frontend.inputs` replaces the path of a `picture` with its figure."""

    shape: str | None = option(
        None, "NAME", "heart, star, circle, diamond, moon, house, tree, arrow, spiral or snake."
    )
    text: str | None = option(None, "WORD", "Write A-Z and 0-9.")
    picture: Any = option(None, "FILE", "Trace a silhouette.", kind=Path)
    length: int | None = option(None, "CELLS", "A random route's length.", kind=int)
    start: CellLike | None = option(None, "ROW,COL", "The start.")
    goal: CellLike | None = option(None, "ROW,COL", "The goal.")

    def __post_init__(self) -> None:
        super().__post_init__()
        given = [name for name, value in self.keywords().items() if value is not None]
        if len(given) > 1 and not self.winds:
            raise CpmazeError(
                "choose one of --shape, --text, --picture, or a winding route's "
                "--length, --start and --goal"
            )

    @property
    def ends(self) -> tuple[Cell | None, Cell | None]:
        start = None if self.start is None else as_cell(self.start, "the start")
        return start, None if self.goal is None else as_cell(self.goal, "the goal")

    @property
    def winds(self) -> bool:
        return all(getattr(self, name) is None for name in DRAWN)


class CommonRouteKeywords(TypedDict, total=False):
    """Those that have one form everywhere. In a batch, the others may be ranges or lists."""

    start: CellLike | None
    goal: CellLike | None


class WindingKeywords(CommonRouteKeywords, total=False):
    length: int | None


class RouteKeywords(WindingKeywords, total=False):
    shape: str | None
    text: str | None
    picture: str | os.PathLike[str] | None

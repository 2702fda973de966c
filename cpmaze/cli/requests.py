"""The groups of options that say what to build, on which route, and by what search."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from typing import Any

import cpmaze
from cpmaze.cli import options as o
from cpmaze.cli.read_notes import ReadNotes
from cpmaze.errors import CpmazeError
from cpmaze.generation.options.puzzle import Brief, make_brief
from cpmaze.puzzle.route import Route


@dataclass(frozen=True)
class Keywords:
    """A group whose fields are named as the keywords of the Python functions."""

    def keywords(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True)
class PuzzleOptions(Keywords):
    size: o.Size = None
    colors: o.Colors = None
    pattern: o.Pattern = None
    tiles: o.Tiles = None
    board: o.Board = None
    pins: o.Pins = None
    fences: o.Fences = False
    mend: o.Mend = False

    def brief(self) -> Brief:
        return make_brief(**self.keywords(), on_read=ReadNotes(self.board) if self.board else None)


@dataclass(frozen=True)
class SearchOptions(Keywords):
    difficulty: o.Difficulty = "hard"
    method: o.Method = "cpsat"
    hint: o.Hint = "auto"
    blocking: o.Blocking = "lazy"
    exact: o.Exact = False
    weights: o.Weights = None
    budget: o.Budget = 1.0
    time_limit: o.TimeLimit = None


@dataclass(frozen=True)
class RouteOptions:
    file: o.RouteFile = None
    shape: o.Shape = None
    text: o.Text = None
    picture: o.Picture = None
    length: o.Length = None
    start: o.Start = None
    goal: o.Goal = None
    one_based: o.OneBased = False
    xy: o.Xy = False

    @property
    def is_random(self) -> bool:
        return (self.file, self.shape, self.text, self.picture) == (None,) * 4

    def choose(
        self,
        brief: Brief,
        seed: int,
        report: ReadNotes | None = None,
        time_limit: float | None = None,
    ) -> Route:
        made = asdict(self)
        file, one_based, xy = (made.pop(name) for name in ("file", "one_based", "xy"))
        if file is None:
            if one_based or xy:
                raise CpmazeError(
                    "--one-based and --xy say how to read a --route file, and none is given"
                )
            return cpmaze.make_route(**brief.keywords(), **made, seed=seed, time_limit=time_limit)
        for name, value in made.items():
            if value is not None:
                raise CpmazeError(f"--route gives the whole route, so --{name} cannot go with it")
        return cpmaze.read_route(
            file, size=brief.size, one_based=one_based, xy=xy, on_read=report or ReadNotes(file)
        )

"""The groups of options that say what to build, on which route, and by what search."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from typing import Any

import cpmaze
from cpmaze.cli import options as o
from cpmaze.errors import CpmazeError
from cpmaze.puzzle.route import Route


@dataclass(frozen=True)
class Keywords:
    """A group whose fields are named as the keywords of the Python functions."""

    def keywords(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True)
class PuzzleOptions(Keywords):
    size: o.Size = None
    colors: o.Colors = "4"


@dataclass(frozen=True)
class SearchOptions(Keywords):
    difficulty: o.Difficulty = "hard"
    method: o.Method = "cpsat"
    blocking: o.Blocking = "lazy"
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

    def choose(self, puzzle: PuzzleOptions, seed: int) -> Route:
        made = asdict(self)
        file, one_based, xy = (made.pop(name) for name in ("file", "one_based", "xy"))
        if file is None:
            if one_based or xy:
                raise CpmazeError(
                    "--one-based and --xy say how to read a --route file, and none is given"
                )
            return cpmaze.make_route(**puzzle.keywords(), **made, seed=seed)
        for name, value in made.items():
            if value is not None:
                raise CpmazeError(f"--route gives the whole route, so --{name} cannot go with it")
        return cpmaze.read_route(file, size=puzzle.size, one_based=one_based, xy=xy)

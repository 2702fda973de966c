"""From flags to the puzzle and the route that a command works on."""

from __future__ import annotations

from dataclasses import dataclass

import cpmaze
from cpmaze.cli import options as o
from cpmaze.cli.read_notes import ReadNotes
from cpmaze.errors import CpmazeError, reading
from cpmaze.files.disk import source_name
from cpmaze.frontend.inputs import as_drawn, puzzle_options
from cpmaze.generation.options.puzzle import PuzzleOptions
from cpmaze.puzzle.grid import SizeLike
from cpmaze.puzzle.route import Route, place_route
from cpmaze.routes.options import DRAWN


def board_notes(flags: o.Keywords) -> ReadNotes | None:
    return ReadNotes(flags["board"]) if "board" in flags else None


def read_puzzle_flags(flags: o.Keywords) -> PuzzleOptions:
    return puzzle_options(flags, board_notes(flags))


@dataclass(frozen=True, kw_only=True)
class RouteFile:
    file: o.RouteFile = None
    one_based: o.OneBased = False
    xy: o.Xy = False

    def read(
        self, size: SizeLike | None, geometry: str | None, report: ReadNotes | None = None
    ) -> Route | None:
        if self.file is not None:
            report = report or ReadNotes(self.file)
            return cpmaze.read_route(
                self.file,
                size=size,
                one_based=self.one_based,
                xy=self.xy,
                geometry=geometry,
                on_read=report,
            )
        o.check_no_convention(self.one_based, self.xy)
        return None


@dataclass(frozen=True, kw_only=True)
class RouteSource(RouteFile):
    making: o.RouteFlags

    @property
    def is_random(self) -> bool:
        return self.file is None and self.making.keys().isdisjoint(DRAWN)

    def read_with(
        self, flags: o.Keywords, report: ReadNotes | None = None
    ) -> tuple[PuzzleOptions, Route | None]:
        """The puzzle, and any route file's route. That is read first: it may name the colours."""
        for name in () if self.file is None else self.making:
            raise CpmazeError(f"--route gives the whole route, so --{name} cannot go with it")
        route = self.read(flags.get("size"), flags.get("geometry"), report)
        puzzle = read_puzzle_flags(as_drawn(flags, route))
        if route and puzzle.size:
            with reading(source_name(self.file or "")):
                route = Route(*place_route(route, puzzle.size), route.colors)
        return puzzle, route

    def make(self, puzzle: PuzzleOptions, seed: int, time_limit: float | None = None) -> Route:
        return cpmaze.make_route(
            seed=seed, time_limit=time_limit, **puzzle.keywords(), **self.making
        )

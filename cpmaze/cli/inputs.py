"""From flags to the puzzle and the route that a command works on."""

from __future__ import annotations

from dataclasses import dataclass

import cpmaze
from cpmaze.cli import options as o
from cpmaze.cli.read_notes import ReadNotes
from cpmaze.errors import CpmazeError
from cpmaze.frontend.inputs import puzzle_options, route_options
from cpmaze.generation.clock import Clock
from cpmaze.generation.options.puzzle import PuzzleOptions
from cpmaze.generation.options.route import DRAWN
from cpmaze.generation.routing.maker import route_for
from cpmaze.puzzle.grid import Size
from cpmaze.puzzle.route import Route


def board_notes(flags: o.Keywords) -> ReadNotes | None:
    return ReadNotes(flags["board"]) if "board" in flags else None


def read_puzzle_flags(flags: o.Keywords) -> PuzzleOptions:
    return puzzle_options(flags, board_notes(flags))


@dataclass(frozen=True, kw_only=True)
class RouteFile:
    file: o.RouteFile = None
    one_based: o.OneBased = False
    xy: o.Xy = False

    def read(self, size: Size | None, report: ReadNotes | None = None) -> Route | None:
        if self.file is not None:
            report = report or ReadNotes(self.file)
            return cpmaze.read_route(
                self.file, size=size, one_based=self.one_based, xy=self.xy, on_read=report
            )
        o.check_no_convention(self.one_based, self.xy)
        return None


@dataclass(frozen=True, kw_only=True)
class RouteSource(RouteFile):
    making: o.RouteFlags

    @property
    def is_random(self) -> bool:
        return self.file is None and self.making.keys().isdisjoint(DRAWN)

    def choose(
        self,
        puzzle: PuzzleOptions,
        seed: int,
        report: ReadNotes | None = None,
        clock: Clock | None = None,
    ) -> Route:
        for name in () if self.file is None else self.making:
            raise CpmazeError(f"--route gives the whole route, so --{name} cannot go with it")
        route = self.read(puzzle.size, report)
        return route or route_for(puzzle, route_options(self.making), seed, clock)

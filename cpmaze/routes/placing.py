"""Put a drawn route, such as a shape or a word, on the board."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from random import Random
from typing import Any

from cpmaze.analysis.rings import ring_of
from cpmaze.errors import CpmazeError, Term
from cpmaze.generation.clock import Clock
from cpmaze.generation.feasibility.decision import is_possible
from cpmaze.generation.options.puzzle import PuzzleOptions
from cpmaze.puzzle.geometry import Geometry
from cpmaze.puzzle.grid import Cell, Grid, Size
from cpmaze.puzzle.route import Route
from cpmaze.routes.leads import LONG_ENOUGH, with_leads
from cpmaze.routes.tracing import Possible

Maker = Callable[[Any, Geometry, Possible], Route]  # it draws on a size; a word can choose its own
APART = 0.4  # the least distance between a figure's ends, as a share of the shorter side
LEAD_ROOM = 2  # rows and columns that are kept free beside a figure


def drawn_on_board(
    maker: Maker, puzzle: PuzzleOptions, size: Size | None, leads: Random | None, clock: Clock
) -> Route:
    """Draw on the largest part of the grid that has no hole. A figure has random `leads`.

    A route that is impossible as it is will do only if the options allow fences or mending.
    """
    corner, room = _largest_room(puzzle.grid(size)) if size and puzzle.holes else ((0, 0), size)
    geometry = puzzle.geometry
    if room and geometry.staggered and corner[0] % 2:  # a drawing's even rows must stay even
        corner, room = (corner[0] + 1, corner[1]), Size(room.rows - 1, room.cols)
    rooms = [(corner, room)]
    if room and leads:
        shift = leads.choice((0, LEAD_ROOM)), leads.choice((0, LEAD_ROOM))
        smaller = Size(room.rows - LEAD_ROOM, room.cols - LEAD_ROOM)
        rooms.insert(0, ((corner[0] + shift[0], corner[1] + shift[1]), smaller))

    @cache
    def finished(route: Route, corner: Cell, inward: bool) -> Route:
        frame = size or route.default_size()
        cells = [(corner[0] + row, corner[1] + col) for row, col in route]
        cells = with_leads(cells, puzzle.grid(frame), leads, inward) if leads else cells
        return Route(cells, frame, None, geometry)

    def possible(led: Route) -> bool:
        clock.check()
        return is_possible(puzzle.problem(led), clock)

    def apart(led: Route) -> bool:
        least = APART * min(room or led.default_size())
        return geometry.distance(led.start, led.goal) >= least and possible(led)

    def well_led(shortest: int, led: Route) -> bool:
        """It has a ring, with so many cells outside it on each side."""
        ring, cells = ring_of(led.cells, geometry), led.cells
        ends = (cells.index(ring[0]), cells[::-1].index(ring[-1])) if ring else ()
        return min(ends, default=-1) >= shortest and apart(led)

    def attempt(corner: Cell, room: Size | None, test: Possible, inward: bool) -> Route:
        drawn = maker(room, geometry, lambda route: test(finished(route, corner, inward)))
        return finished(drawn, corner, inward)

    # Two leads, or else one, or else one that runs into the figure and spoils it a little.
    both, one = partial(well_led, LONG_ENOUGH), partial(well_led, 0)
    tests: list[tuple[Possible, bool]] = (
        [(both, False), (one, False), (one, True), (apart, True)] if leads else []
    )
    tests += [(possible, True), *[(lambda _: True, True)] * (puzzle.fences or puzzle.mend)]
    attempts = [(*part, *test) for test in tests for part in rooms]
    for each in attempts[:-1]:
        with suppress(CpmazeError):
            return attempt(*each)
    try:
        return attempt(*attempts[-1])
    except CpmazeError as error:
        where = f" (the board's largest part with no hole is {room})" if puzzle.holes else ""
        cure = Term(
            f"{', --fences' * geometry.takes_fences} or --mend" * ("impossible" in str(error))
        )
        raise CpmazeError(error, cure, where) from None


def _largest_room(grid: Grid) -> tuple[Cell, Size]:
    """The top left corner and size of the rectangle with no hole whose short side is longest."""
    best, heights = (0, 0, (0, 0), Size(1, 1)), [0] * grid.size.cols
    for row in range(grid.size.rows):
        heights = [0 if (row, col) in grid.holes else h + 1 for col, h in enumerate(heights)]
        rising: list[tuple[int, int]] = []  # (first column, height)
        for col, height in enumerate([*heights, 0]):
            left = col
            while rising and rising[-1][1] >= height:
                left, rows = rising.pop()
                size = Size(rows, col - left)
                best = max(best, (min(size), size.area, (row + 1 - rows, left), size))
            rising.append((left, height))
    return best[2:]

"""Put a drawn route, such as a shape or a word, on the board."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from cpmaze.errors import CpmazeError
from cpmaze.generation.clock import Clock
from cpmaze.generation.feasibility.decision import is_possible
from cpmaze.generation.options.puzzle import PuzzleOptions
from cpmaze.puzzle.grid import Cell, Grid, Size, distance
from cpmaze.puzzle.route import Route
from cpmaze.routes.tracing import Possible, with_leads

Maker = Callable[[Any, Possible], Route]  # it draws on a size; a word can choose its own
LEAD_ROWS = 2  # kept free under a figure


def drawn_on_board(
    maker: Maker, puzzle: PuzzleOptions, size: Size | None, leads: bool, clock: Clock
) -> Route:
    """Draw on the largest part of the grid that has no hole.

    A route that is impossible as it is will do only if the options allow fences or mending.
    """
    corner, room = _largest_room(puzzle.grid(size)) if size and puzzle.holes else ((0, 0), size)
    rooms = [Size(room.rows - LEAD_ROWS, room.cols), room] if room and leads else [room]

    def finished(route: Route) -> Route:
        frame = size or route.default_size()
        cells = [(corner[0] + row, corner[1] + col) for row, col in route]
        return Route(with_leads(cells, puzzle.grid(frame)) if leads else cells, frame)

    def possible(route: Route) -> bool:
        clock.check()
        return is_possible(puzzle.problem(finished(route)), clock)

    def well_led(route: Route) -> bool:
        led = finished(route)
        return distance(led.start, led.goal) >= min(route.default_size()) / 3 and possible(route)

    tests: list[Possible] = [well_led, possible] if leads else [possible]
    if puzzle.fences or puzzle.mend:
        tests.append(lambda _: True)
    attempts = [(part, test) for test in tests for part in rooms]
    for attempt in attempts[:-1]:
        with suppress(CpmazeError):
            return finished(maker(*attempt))
    try:
        return finished(maker(*attempts[-1]))
    except CpmazeError as error:
        where = f" (the board's largest part with no hole is {room})" if puzzle.holes else ""
        cure = ", --fences or --mend" if "impossible" in str(error) else ""
        raise CpmazeError(f"{error}{cure}{where}") from None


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

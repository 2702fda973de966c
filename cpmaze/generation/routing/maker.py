"""make_route(): a route that is possible for the chosen puzzle, without typing coordinates."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from cpmaze.errors import CpmazeError, OutOfTime, check_choice, reading
from cpmaze.files.disk import PathLike, read_bytes, source_name
from cpmaze.generation.clock import Clock, TimeUp
from cpmaze.generation.options.puzzle import make_brief
from cpmaze.generation.options.search import Settings, pick_seed
from cpmaze.generation.routing.placing import Maker, drawn_on_board
from cpmaze.generation.routing.winding import winding_route
from cpmaze.puzzle.grid import Size, as_cell
from cpmaze.puzzle.route import Route

WINDING_SIZE, SHAPE_SIZE, PICTURE_SIZE = Size(10, 10), Size(20, 20), Size(30, 30)


def make_route(
    *,
    shape: str | None = None,
    text: str | None = None,
    picture: PathLike | None = None,
    length: int | None = None,
    start: Sequence[int] | str | None = None,
    goal: Sequence[int] | str | None = None,
    seed: int | None = None,
    quick: bool = False,
    time_limit: float | None = None,
    **options: Any,
) -> Route:
    """Draw a shape, a text or a picture's outline, or else wind at random.

    `length` (in cells), `start` and `goal` are for a winding route, which is the best of up to 16,
    or with `quick` of four. The other options are those of `build` that say what to build: size,
    colors, pattern, board, pins. The result's `frame` is its grid, which `build` uses unless it is
    given a size. Under a `time_limit` in seconds, a winding route may be a poorer one; if there is
    none at all by then, that is an error.
    """
    clock, brief = Clock(Settings(time_limit=time_limit).time_limit), make_brief(**options)
    winding = any(option is not None for option in (length, start, goal))
    if sum(option is not None for option in (shape, text, picture)) + winding > 1:
        raise CpmazeError(
            "choose one of --shape, --text, --picture, or a winding route's "
            "--length, --start and --goal"
        )
    try:
        if text is not None:
            from cpmaze.routes.lettering import text_route

            return drawn_on_board(partial(text_route, text), brief, brief.size, False, clock)
        if shape is not None:
            from cpmaze.routes.shapes import FIGURES, SHAPES, shape_route

            check_choice("shape", shape, SHAPES)
            size = brief.size or SHAPE_SIZE
            return drawn_on_board(partial(shape_route, shape), brief, size, shape in FIGURES, clock)
        if picture is not None:
            return drawn_on_board(_tracer(picture), brief, brief.size or PICTURE_SIZE, True, clock)
        first = None if start is None else as_cell(start, "the start")
        last = None if goal is None else as_cell(goal, "the goal")
        brief = replace(brief, size=brief.size or WINDING_SIZE)
        rng = Random(f"route {pick_seed(seed)}")
        return winding_route(brief, rng, length, first, last, quick, clock)
    except TimeUp:
        raise OutOfTime("time ran out before a possible route was found") from None


def _tracer(picture: PathLike) -> Maker:
    from cpmaze.files.pictures import open_picture
    from cpmaze.routes.silhouette import figure_of, trace_figure

    with reading(source_name(picture)):
        return partial(trace_figure, figure_of(open_picture(read_bytes(picture), 8192)))

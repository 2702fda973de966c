"""make_route(): a route that is possible for the chosen colours, without typing coordinates."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from cpmaze.errors import CpmazeError, check_choice, reading
from cpmaze.formats.files import PathLike, source_name
from cpmaze.generation.feasibility import is_possible
from cpmaze.generation.settings import pick_seed
from cpmaze.puzzle.colors import ColorsLike, as_colors
from cpmaze.puzzle.grid import Size, SizeLike, as_cell, as_size
from cpmaze.puzzle.route import Route
from cpmaze.routes.lettering import text_route
from cpmaze.routes.winding import winding_route

WINDING_SIZE, SHAPE_SIZE, PICTURE_SIZE = Size(10, 10), Size(20, 20), Size(30, 30)


def make_route(
    *,
    size: SizeLike | None = None,
    colors: ColorsLike = 4,
    shape: str | None = None,
    text: str | None = None,
    picture: PathLike | None = None,
    length: int | None = None,
    start: Sequence[int] | str | None = None,
    goal: Sequence[int] | str | None = None,
    seed: int | None = None,
) -> Route:
    """Draw a shape, a text or a picture's outline, or else wind at random.

    `length` (in cells), `start` and `goal` are for a winding route. The result's `frame` is its
    grid, which `build` uses unless it is given a size.
    """
    count, grid = len(as_colors(colors)), None if size is None else as_size(size)
    winding = any(option is not None for option in (length, start, goal))
    if sum(option is not None for option in (shape, text, picture)) + winding > 1:
        raise CpmazeError(
            "choose one of --shape, --text, --picture, or a winding route's "
            "--length, --start and --goal"
        )

    def possible(route: Route) -> bool:
        return is_possible(route, route.default_size(), count)

    if text is not None:
        return text_route(text, grid, possible)
    if shape is not None:
        from cpmaze.routes.shapes import SHAPES, shape_route

        check_choice("shape", shape, SHAPES)
        return shape_route(shape, grid or SHAPE_SIZE, possible)
    if picture is not None:
        from cpmaze.formats.files import read_bytes
        from cpmaze.formats.pictures import open_picture
        from cpmaze.routes.silhouette import figure_of, trace_figure

        with reading(source_name(picture)):
            figure = figure_of(open_picture(read_bytes(picture), 8192))
        return trace_figure(figure, grid or PICTURE_SIZE, possible)
    first = None if start is None else as_cell(start, "the start")
    last = None if goal is None else as_cell(goal, "the goal")
    rng = Random(f"route {pick_seed(seed)}")
    return winding_route(grid or WINDING_SIZE, rng, possible, length, first, last)

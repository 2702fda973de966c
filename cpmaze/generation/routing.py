"""make_route(): a route that is possible for the chosen puzzle, without typing coordinates."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from random import Random
from typing import Any

from cpmaze.errors import CpmazeError, check_choice, reading
from cpmaze.formats.files import PathLike, read_bytes, source_name
from cpmaze.generation.brief import Brief, make_brief
from cpmaze.generation.clock import Clock
from cpmaze.generation.feasibility import decide, is_possible
from cpmaze.generation.graph import Coloring, StateGraph
from cpmaze.generation.placing import Maker, placed
from cpmaze.generation.preparing import mend_route
from cpmaze.generation.result import GaveUp
from cpmaze.generation.settings import pick_seed
from cpmaze.puzzle.grid import Cell, Size, as_cell
from cpmaze.puzzle.route import Route
from cpmaze.routes.growing import grown_route
from cpmaze.routes.winding import Winder

WINDING_SIZE, SHAPE_SIZE, PICTURE_SIZE = Size(10, 10), Size(20, 20), Size(30, 30)
TRIES = 16
# A route matters most on a small grid, where it is also cheapest to try.
MOST_CANDIDATES, CANDIDATE_CELLS = 6, 2400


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
    **options: Any,
) -> Route:
    """Draw a shape, a text or a picture's outline, or else wind at random.

    `length` (in cells), `start` and `goal` are for a winding route, which is the best of a few,
    or with `quick` of two. The other options are those of `build` that say what to build: size,
    colors, pattern, board, pins. The result's `frame` is its grid, which `build` uses unless it is
    given a size.
    """
    brief = make_brief(**options)
    winding = any(option is not None for option in (length, start, goal))
    if sum(option is not None for option in (shape, text, picture)) + winding > 1:
        raise CpmazeError(
            "choose one of --shape, --text, --picture, or a winding route's "
            "--length, --start and --goal"
        )
    if text is not None:
        from cpmaze.routes.lettering import text_route

        return placed(partial(text_route, text), brief, brief.size, leads=False)
    if shape is not None:
        from cpmaze.routes.shapes import FIGURES, SHAPES, shape_route

        check_choice("shape", shape, SHAPES)
        return placed(
            partial(shape_route, shape), brief, brief.size or SHAPE_SIZE, shape in FIGURES
        )
    if picture is not None:
        return placed(_tracer(picture), brief, brief.size or PICTURE_SIZE, leads=True)
    first = None if start is None else as_cell(start, "the start")
    last = None if goal is None else as_cell(goal, "the goal")
    brief = replace(brief, size=brief.size or WINDING_SIZE)
    return _winding(brief, Random(f"route {pick_seed(seed)}"), length, first, last, quick)


def _tracer(picture: PathLike) -> Maker:
    from cpmaze.formats.pictures import open_picture
    from cpmaze.routes.silhouette import figure_of, trace_figure

    with reading(source_name(picture)):
        return partial(trace_figure, figure_of(open_picture(read_bytes(picture), 8192)))


def _winding(
    brief: Brief,
    rng: Random,
    length: int | None,
    start: Cell | None,
    goal: Cell | None,
    quick: bool,
) -> Route:
    """The candidate that permits the best maze. If none is possible, one is grown or mended."""
    assert brief.size is not None
    size, drawn = brief.size, list[Route]()
    wind = _winder(brief, size, rng, length, start, goal)

    def candidates(tries: int) -> Iterator[tuple[StateGraph, Coloring]]:
        for attempt in range(tries):
            # Where touches keep making it impossible, do without them.
            drawn.append(Route(wind(attempt < tries / 2), size))
            if length in (None, len(drawn[-1])):
                with suppress(GaveUp):
                    decision = decide(StateGraph(brief.problem(drawn[-1])), Clock())
                    if decision.coloring:
                        yield decision.graph, decision.coloring

    count = max(1, min(2 if quick else MOST_CANDIDATES, CANDIDATE_CELLS // size.area))
    found = list(islice(candidates(max(2, min(TRIES, 30_000 // size.area))), count))
    if len(found) > 1:
        from cpmaze.generation.search.sampling import promise

        seed = rng.randrange(2**60)
        found = [max(found, key=lambda candidate: promise(candidate[0], candidate[1], seed))]
    if found:
        return found[0][0].problem.route
    fitting = [route for route in drawn if length in (None, len(route))]
    if fitting and (brief.fences or brief.mend):
        return fitting[0]
    if goal is None and fitting:
        cells = _grown(brief, fitting[0], rng)
        if len(cells) > 1 and length in (None, len(cells)):
            return Route(cells, size)
    if length is None:
        with reading(f"no winding route on the {size} grid was possible"):
            return mend_route(fitting[0], **brief.keywords())
    longest = max(map(len, drawn))
    hint = f" (the longest had {longest})" if longest < length else ""
    raise CpmazeError(
        f"found no winding route of {length} cells on the {size} grid{hint}; "
        "try a shorter --length, a larger --size, other ends or --fences"
    )


def _grown(brief: Brief, model: Route, rng: Random) -> list[Cell]:
    """With the start of `model`, and if it can be done its length."""

    def possible(cells: list[Cell]) -> bool:
        return is_possible(brief.problem(cells))

    return grown_route(brief.grid(model.default_size()), model.start, len(model), rng, possible)


def _winder(
    brief: Brief, size: Size, rng: Random, length: int | None, start: Cell | None, goal: Cell | None
) -> Callable[[bool], list[Cell]]:
    """A route would seldom meet a pin at the right step, so it goes round them if it can."""
    grid = brief.grid(size)
    unpinned = replace(grid, holes=grid.holes.union(brief.pins.keys() - {start, goal}))
    try:
        winder = Winder(unpinned, rng, length, start, goal)
    except CpmazeError:
        winder = Winder(grid, rng, length, start, goal)
    return lambda touching: winder.wind(brief.rule if touching else None)

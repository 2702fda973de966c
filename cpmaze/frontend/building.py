"""build(), and the functions that make, check and mend a route or export its model."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from cpmaze.errors import CpmazeError
from cpmaze.files.disk import PathLike, check_writable, suffix_of, write_files
from cpmaze.files.ledger import guarding_inputs
from cpmaze.frontend.inputs import as_drawn, job_for, puzzle_options, route_options
from cpmaze.generation import pipelines
from cpmaze.generation.clock import Clock
from cpmaze.generation.feasibility.preparing import mended_route, proof_against
from cpmaze.generation.options.difficulty import DIFFICULTIES
from cpmaze.generation.options.puzzle import PuzzleKeywords, PuzzleOptions, RouteLike
from cpmaze.generation.options.search import SearchKeywords, SearchOptions
from cpmaze.generation.options.weights import WeightsLike
from cpmaze.generation.result import BuildResult, OnRound
from cpmaze.generation.seeds import pick_seed
from cpmaze.options import takes
from cpmaze.puzzle.route import Route
from cpmaze.reading.report import OnRead
from cpmaze.routes.maker import QUICK, route_budget, sketch_route
from cpmaze.routes.options import RouteKeywords, RouteOptions, WindingKeywords

MODEL_FORMATS = (".pbtxt", ".pb", ".mps", ".lp")


class BuildKeywords(PuzzleKeywords, SearchKeywords, WindingKeywords):
    pass


class MakeRouteKeywords(RouteKeywords, PuzzleKeywords):
    pass


class ModelKeywords(PuzzleKeywords, total=False):
    difficulty: str | int
    weights: WeightsLike | None


@takes(PuzzleOptions, SearchOptions, RouteOptions)
def build(
    route: RouteLike | None = None,
    *,
    seed: int | None = None,
    jobs: int | None = None,
    title: str | None = None,
    on_route: Callable[[Route], object] | None = None,
    on_round: OnRound | None = None,
    **options: Unpack[BuildKeywords],
) -> BuildResult:
    """Colour a grid so that `route`, or a random winding one, is its only solution.

    `length`, `start` and `goal` are for the winding route, and `on_route` is told what it is.
    How the search ended is the result's status. Bad input raises `CpmazeError`, as does a time
    limit in which no route can be made. Ctrl-C raises a `KeyboardInterrupt` whose `result` holds
    the best maze so far.
    """
    search = SearchOptions.of(options)
    clock, seed = Clock(search.time_limit), pick_seed(seed)
    puzzle = puzzle_options(as_drawn(options, route))
    winding, sketch = RouteOptions.of(options), None
    if route is None:
        dead_ends = bool(DIFFICULTIES[search.difficulty].dead_end_limit)
        sketch = sketch_route(puzzle, winding, seed, clock, route_budget(search), dead_ends)
        route = sketch.route
        if on_route:
            on_route(route)
    elif name := next(iter(winding.changed()), None):
        raise CpmazeError(f"the whole route is given, so {name} cannot go with it")
    job = job_for(route, puzzle, search, seed, jobs, title)
    return pipelines.build(replace(job, clock=clock, sketch=sketch), on_round)


@takes(RouteOptions, PuzzleOptions)
def make_route(
    *,
    seed: int | None = None,
    quick: bool = False,
    time_limit: float | None = None,
    on_read: OnRead | None = None,
    **options: Unpack[MakeRouteKeywords],
) -> Route:
    """Draw a shape, a text or a picture's outline, or else wind at random.

    `length` (in cells), `start` and `goal` are for a winding route. A search improves that for
    about a second, or with `quick` for a thirtieth of it. The result's `frame` is its grid, which
    `build` uses unless it is given a size. Under a `time_limit` in seconds, a winding route may be
    a poorer one; if there is none at all by then, that is an error.
    """
    clock, budget = Clock(SearchOptions(time_limit=time_limit).time_limit), QUICK if quick else 1
    puzzle = puzzle_options(options, on_read)
    return sketch_route(puzzle, route_options(options), seed, clock, budget).route


@takes(PuzzleOptions)
def check_route(
    route: RouteLike, *, on_read: OnRead | None = None, **options: Unpack[PuzzleKeywords]
) -> BuildResult | None:
    """None if the route is possible as it is, and else the result that `build` would give."""
    return proof_against(puzzle_options(as_drawn(options, route), on_read).problem(route))


@takes(PuzzleOptions)
def mend_route(
    route: RouteLike,
    *,
    time_limit: float | None = None,
    on_read: OnRead | None = None,
    **options: Unpack[PuzzleKeywords],
) -> Route:
    """A possible route near this one, with the same ends."""
    puzzle = puzzle_options(as_drawn(options, route), on_read)
    clock = Clock(SearchOptions(time_limit=time_limit).time_limit)
    return mended_route(puzzle, puzzle.place(route)[0], clock)


@takes(PuzzleOptions, SearchOptions)
@guarding_inputs()
def export_model(
    route: RouteLike,
    path: PathLike,
    *,
    seed: int = 0,
    on_read: OnRead | None = None,
    **options: Unpack[ModelKeywords],
) -> BuildResult | None:
    """Write the model for OR-Tools (.pbtxt or .pb) or other solvers (.mps or .lp), and return None.

    `seed` places spare fences. A route with a shortcut in itself has no model: nothing is written,
    and the proof is returned.
    """
    suffix, search = suffix_of(path, MODEL_FORMATS), SearchOptions.of({**options, "exact": True})
    puzzle = puzzle_options(as_drawn(options, route), on_read)
    check_writable(path)
    weights = search.weights or DIFFICULTIES[search.difficulty].whole_weights()
    model = pipelines.export(job_for(route, puzzle, search, seed, 1, None), weights, suffix)
    if isinstance(model, BuildResult):
        return model
    write_files({Path(path): model})
    return None

"""Make a route that is possible for the chosen puzzle."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from random import Random

from cpmaze.errors import OutOfTime, check_choice
from cpmaze.generation.clock import Clock, TimeUp
from cpmaze.generation.job import Sketch
from cpmaze.generation.methods import find_method
from cpmaze.generation.options.difficulty import DIFFICULTIES
from cpmaze.generation.options.puzzle import PuzzleOptions
from cpmaze.generation.options.search import SearchOptions
from cpmaze.generation.seeds import pick_seed
from cpmaze.puzzle.grid import Size
from cpmaze.puzzle.route import Route
from cpmaze.routes.choosing import winding_route
from cpmaze.routes.laps import USUAL_SIDE, lapped_route, side_for
from cpmaze.routes.options import RouteOptions
from cpmaze.routes.placing import drawn_on_board
from cpmaze.routes.search import search_route

SHAPE_SIZE, PICTURE_SIZE = Size(20, 20), Size(30, 30)
QUICK = 0.03  # the budget of a search that nobody would wait for
SEARCH_SHARE = 0.45  # of a time limit


def sketch_route(
    puzzle: PuzzleOptions,
    options: RouteOptions,
    seed: int | None,
    clock: Clock,
    budget: float,
    dead_ends: bool = False,
) -> Sketch:
    """`budget` is a multiple of the usual work of searching for a winding route. With
    `dead_ends`, the maze's wrong turns must not lead back to it."""
    try:
        if not options.winds:
            return Sketch(_drawn(puzzle, options, Random(f"leads {seed} {options.shape}"), clock))
        puzzle, rng = sized(puzzle, options), Random(f"route {pick_seed(seed)}")
        roomy = dead_ends and _hems_cells_in(puzzle)
        wind = winding_route if options.length is not None else lapped_route
        problem = puzzle.problem(wind(puzzle, options, rng, clock, roomy))
    except TimeUp:
        raise OutOfTime("time ran out before a possible route was found") from None
    fixed_ends = [end is not None for end in options.ends]
    work = 0 if roomy else budget  # the search would tighten the bends again
    return search_route(problem, fixed_ends, work, rng, clock.part(SEARCH_SHARE))


def _hems_cells_in(puzzle: PuzzleOptions) -> bool:
    """Whether a cell could well have route cells of every colour beside it. Whatever its own
    colour, it would then lead off the route and straight back."""
    rule, geometry = puzzle.rule, puzzle.geometry
    return not (geometry.is_chequered or rule.fillers) and len(rule.colors) <= len(geometry.names)


def route_budget(search: SearchOptions) -> float:
    """For the route of such a build. Short dead ends ask little of a route. More than the usual
    budget is for the colours alone, since a proof may be given a hundred times as much."""
    is_quick = find_method(search.method).quick or DIFFICULTIES[search.difficulty].dead_end_limit
    return min(search.budget, QUICK if is_quick else 1)


def sized(puzzle: PuzzleOptions, route: RouteOptions) -> PuzzleOptions:
    """With the size of a winding route's grid, if it has none. Options that name or count cells
    get at least the usual one."""
    names_cells = route.changed() or puzzle.pins or puzzle.fence_at or puzzle.counts
    side = max(side_for(puzzle.rule), USUAL_SIDE if names_cells else 0)
    return puzzle if puzzle.size else replace(puzzle, size=Size(side, side))


def _drawn(puzzle: PuzzleOptions, options: RouteOptions, rng: Random, clock: Clock) -> Route:
    """The makers need Pillow, which a winding route should not wait for."""
    from cpmaze.routes.lettering import text_route
    from cpmaze.routes.shapes import FIGURES, SHAPES, shape_route
    from cpmaze.routes.silhouette import trace_figure

    if options.text is not None:
        return drawn_on_board(partial(text_route, options.text), puzzle, puzzle.size, None, clock)
    if (shape := options.shape) is not None:
        check_choice("shape", shape, SHAPES)
        size = puzzle.size or SHAPE_SIZE
        leads = rng if shape in FIGURES else None
        return drawn_on_board(partial(shape_route, shape, rng), puzzle, size, leads, clock)
    size = puzzle.size or PICTURE_SIZE
    return drawn_on_board(partial(trace_figure, options.picture, rng), puzzle, size, rng, clock)

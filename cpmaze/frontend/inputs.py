"""From keywords, as people give them, to the values that generation takes."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any

from cpmaze.errors import CpmazeError, reading, setting
from cpmaze.files.disk import read_bytes, source_name
from cpmaze.files.tiles import read_ends, read_rule, read_tiles
from cpmaze.frontend.counts import as_counts
from cpmaze.frontend.pins import as_pins, merged_pins
from cpmaze.generation.clock import Clock
from cpmaze.generation.job import Job
from cpmaze.generation.options.puzzle import PuzzleOptions, RouteLike
from cpmaze.generation.options.search import SearchOptions
from cpmaze.generation.seeds import pick_seed
from cpmaze.generation.threads import pick_jobs
from cpmaze.puzzle.geometry import Geometry, as_geometry
from cpmaze.puzzle.grid import as_size
from cpmaze.puzzle.maze import check_title
from cpmaze.puzzle.pattern import rule_keywords
from cpmaze.puzzle.problem import Board
from cpmaze.puzzle.route import Route
from cpmaze.puzzle.rules import Rule
from cpmaze.reading.report import OnRead
from cpmaze.routes.options import RouteOptions


def puzzle_options(
    keywords: Mapping[str, Any], on_read: OnRead | None = None, given: Rule | None = None
) -> PuzzleOptions:
    """`on_read` is told how a board file was understood. A `given` rule replaces those keywords."""
    get, geometry = keywords.get, as_geometry(keywords.get("geometry"))
    rule = given or read_rule(get("colors"), get("pattern"), get("tiles"), geometry)
    size = None if get("size") is None else as_size(keywords["size"])
    pins, board = as_pins(get("pins") or (), rule), None
    if get("board") is not None:
        from cpmaze.frontend.boards import as_board

        laid = as_board(keywords["board"], size, rule, geometry, on_read)
        pins = merged_pins([*as_pins(laid.pins, rule).items(), *pins.items()], rule)
        size, board = laid.size, Board(laid.size, laid.holes) if laid.holes else None
    shape = {"size": size, "board": board, "pins": pins, "counts": as_counts(get("counts"), rule)}
    colors = {"colors": given, "pattern": None, "tiles": None} if given else rule_keywords(rule)
    return PuzzleOptions.of({**keywords, **colors, **shape})


def job_for(
    route: RouteLike,
    puzzle: PuzzleOptions,
    search: SearchOptions,
    seed: int | None,
    jobs: int | None,
    title: str | None,
) -> Job:
    """Its clock starts now."""
    check_title(title)
    clock, seed = Clock(search.time_limit), pick_seed(seed)
    drawn, size = puzzle.place(route)
    puzzle = replace(puzzle, size=size)
    return Job(drawn, puzzle, search, seed, Random(seed), clock, pick_jobs(jobs), title)


def as_drawn(keywords: Mapping[str, Any], route: object) -> dict[str, Any]:
    """Add the geometry that a route was drawn for, unless the keywords name one; and its colours,
    unless they settle how many there are. A set of tiles, such as fruit, takes their number."""
    colors, tiles = route.colors if isinstance(route, Route) else None, keywords.get("tiles")
    keywords = {**keywords, "geometry": drawn_geometry(keywords, [route])}
    if not colors or any(keywords.get(key) is not None for key in ("colors", "pattern")):
        return dict(keywords)
    if tiles is None:
        return {**keywords, "colors": ",".join(colors)}
    chosen = read_tiles(tiles)
    has_any_number = chosen.stock and not chosen.usual
    return {**keywords, "colors": len(colors)} if has_any_number else dict(keywords)


def drawn_geometry(keywords: Mapping[str, Any], routes: Iterable[object]) -> Geometry:
    """The one that the keywords name, or else the one that any of the routes was drawn for."""
    drawn = {r.geometry for r in routes if isinstance(r, Route) and not r.geometry.is_usual}
    if keywords.get("geometry") is None and len(drawn) > 1:
        raise CpmazeError(
            f"the routes were drawn for {' and '.join(sorted(drawn))}; choose one with ",
            setting("geometry"),
        )
    return as_geometry(keywords.get("geometry") or min(drawn, default=None))


def route_options(keywords: Mapping[str, Any]) -> RouteOptions:
    options = RouteOptions.of(keywords)
    if options.picture is None:
        return options
    from cpmaze.files.pictures import open_picture
    from cpmaze.routes.silhouette import figure_of

    with reading(source_name(options.picture)):
        return replace(options, picture=figure_of(open_picture(read_bytes(options.picture), 8192)))


def located(key: str, value: Any, folder: Path) -> Any:
    """The value of a plan's key, with any file that it names found from the plan's folder."""
    if key == "tiles" and value is not None:
        return read_tiles(value, folder)
    if key == "ends" and value is not None:
        return read_ends(value, folder)
    if key in ("board", "picture") and isinstance(value, list):
        return [located(key, one, folder) for one in value]
    if key not in ("board", "picture", "font", "names") or not isinstance(value, str):
        return value
    is_shape = key == "board" and value.isalpha() and not (folder / value[:99]).is_file()
    return value if is_shape or value == "-" else folder / value

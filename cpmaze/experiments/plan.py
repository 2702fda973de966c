"""An experiment's plan: read from TOML, checked in full, and unfolded into trials."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from typing import Any

from cpmaze.batch.portable import portable
from cpmaze.errors import CpmazeError, check_choice, quote, reading
from cpmaze.experiments.axes import ALIASES, AXES, PUZZLE_AXES, SEARCH_AXES, as_flag, axis_values
from cpmaze.experiments.trial import WINDING, Case, Trial
from cpmaze.files.disk import PathLike
from cpmaze.files.text import decode, opened, parse_toml
from cpmaze.frontend.building import make_route
from cpmaze.frontend.inputs import located, puzzle_options
from cpmaze.generation.methods import check_method
from cpmaze.generation.options.puzzle import PuzzleOptions
from cpmaze.generation.options.search import SearchOptions
from cpmaze.puzzle.grid import Size
from cpmaze.puzzle.maze import check_title
from cpmaze.puzzle.route import Route
from cpmaze.reading.route_files.reader import read_route
from cpmaze.routes.laps import USUAL_SIDE, is_walked_once, side_for
from cpmaze.routes.options import DRAWN, RouteOptions

MAX_TRIALS = 10**6
WINDING_KEYS = tuple(name for name in RouteOptions.declared() if name not in DRAWN)
READING_KEYS = ("one_based", "xy")
KEYS = (*AXES, *WINDING_KEYS, *READING_KEYS, "time_limit", "title")

Keys = dict[str, Any]
Axes = dict[str, list[Any]]


@dataclass(frozen=True)
class ExperimentPlan:
    title: str
    trials: list[Trial]


class Mistakes(list[str]):
    @contextmanager
    def under(self, key: str) -> Iterator[None]:
        try:
            yield
        except CpmazeError as error:
            self.append(f"{key}: {error}")


def read_experiment_plan(path: PathLike) -> ExperimentPlan:
    """Name every mistake in the plan at once. Files are found from the plan's folder."""
    with opened(path) as data:
        table, folder, mistakes = _table(data), Path(path).parent, Mistakes()
        axes = _axes(table, mistakes)
        if math.prod(map(len, axes.values())) > MAX_TRIALS:
            raise CpmazeError(f"the plan is past the limit of {MAX_TRIALS} trials")
        cases = [
            replace(case, grid=grid)
            for case in _cases(axes, table, folder, mistakes)
            for grid in axes["grids"]
        ]
        variants = list(dict.fromkeys(_variants(axes, table, folder, mistakes)))
        for case, search in product(cases, variants):
            with mistakes.under("methods"):
                check_method(search, case.puzzle, bool(case.grid))
        if mistakes:
            raise CpmazeError("\n  ".join(dict.fromkeys(mistakes)))
    combined = product(cases, axes["seeds"], variants)
    trials = [Trial(number, *parts) for number, parts in enumerate(combined)]
    return ExperimentPlan(table.get("title", "Experiment"), trials)


def _table(data: bytes) -> Keys:
    table = parse_toml(decode(data))
    if not table:
        raise CpmazeError(f"the plan is empty; its keys are {', '.join(KEYS)}")
    for alias, key in ALIASES.items():
        if alias in table and key not in table:
            table[key] = table.pop(alias)
    return table


def _axes(table: Keys, mistakes: Mistakes) -> Axes:
    checks: dict[str, Callable[[Any], object]] = {
        "time_limit": lambda value: SearchOptions(time_limit=value),
        "title": check_title,
        **dict.fromkeys(READING_KEYS, as_flag),
    }
    for key, value in list(table.items()):
        with mistakes.under(key if key in KEYS else quote(key)):
            del table[key]  # so that a wrong value is named only once
            check_choice("key", key, KEYS)
            if key in checks:
                checks[key](value)
            table[key] = value
    axes: Axes = {key: [] for key in AXES}
    for key in AXES:
        with mistakes.under(key):
            axes[key] = axis_values(key, table, MAX_TRIALS)
    return axes


def _cases(axes: Axes, table: Keys, folder: Path, mistakes: Mistakes) -> Iterator[Case]:
    winding = RouteOptions.of(table)
    if WINDING not in axes["routes"] and (key := next(iter(winding.changed()), None)):
        mistakes.append(f"{key}: it is for winding routes, and the plan has none")
    either = len(axes["fences"]) > 1 or len(axes["mend"]) > 1
    for values in product(*(axes[key] for key in PUZZLE_AXES)):
        options = dict(zip(PUZZLE_AXES.values(), values, strict=True))
        if either and options["fences"] and options["mend"]:
            continue
        with mistakes.under("the puzzle"):
            puzzle = _sized(puzzle_options({k: located(k, v, folder) for k, v in options.items()}))
            for name in axes["routes"]:
                with mistakes.under("routes"):
                    route = _route(name, puzzle, table, folder)
                    if route is None and winding.changed():
                        make_route(seed=0, quick=True, **puzzle.keywords(), **winding.keywords())
                    yield Case(
                        puzzle, name, route, options["board"], RouteOptions() if route else winding
                    )


def _sized(puzzle: PuzzleOptions) -> PuzzleOptions:
    """Tiles are compared on one grid, unless a count would not fit it."""
    side = max(USUAL_SIDE, side_for(puzzle.rule) * is_walked_once(puzzle.rule))
    return puzzle if puzzle.size else replace(puzzle, size=Size(side, side))


def _route(name: str, puzzle: PuzzleOptions, table: Keys, folder: Path) -> Route | None:
    kind, _, rest = name.partition(":")
    if name == WINDING:
        return None
    if kind in DRAWN:
        return make_route(**puzzle.keywords() | {kind: located(kind, rest, folder)})
    convention = {key: table[key] for key in READING_KEYS if key in table}
    geometry = puzzle.geometry if "geometry" in table else None
    route = read_route(folder / name, size=puzzle.size, geometry=geometry, **convention)
    if route.geometry != puzzle.geometry:
        raise CpmazeError(f'{name}: it needs geometry = "{route.geometry}" in the plan')
    if not puzzle.mend:
        with reading(name):
            puzzle.problem(route)
    return route


def _variants(axes: Axes, table: Keys, folder: Path, mistakes: Mistakes) -> Iterator[SearchOptions]:
    """A method comes out the same for each value of an option that it does not heed."""
    for name in axes["methods"]:
        with mistakes.under("methods"):
            method = portable(name, folder)
            for values in product(*(axes[key] for key in SEARCH_AXES)):
                options = dict(zip(SEARCH_AXES, values, strict=True))
                if not options["exact"] and any(axes["exact"]):
                    options["weights"] = None
                yield SearchOptions.for_method(method, table | options)

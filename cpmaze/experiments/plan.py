"""An experiment's plan: read from TOML, checked in full, and unfolded into trials."""

from __future__ import annotations

import math
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from typing import Any

from cpmaze.batch.portable import portable
from cpmaze.errors import CpmazeError, check_choice, quote, reading
from cpmaze.experiments.axes import ALIASES, AXES, axis_values
from cpmaze.experiments.trial import OPTIONS, PUZZLE_OPTIONS, WINDING, Case, Trial, settings_for
from cpmaze.files.disk import PathLike, read_bytes, source_name
from cpmaze.files.text import decode
from cpmaze.files.tiles import read_tiles
from cpmaze.generation.options.puzzle import Brief, make_brief
from cpmaze.generation.options.search import Settings
from cpmaze.generation.routing.maker import WINDING_SIZE, make_route
from cpmaze.puzzle.maze import check_title
from cpmaze.puzzle.route import Route
from cpmaze.reading.route_files.reader import read_route

MAX_TRIALS = 10**6
WINDING_KEYS, READING_KEYS = ("length", "start", "goal"), ("one_based", "xy")
KEYS = (*AXES, *WINDING_KEYS, *READING_KEYS, "time_limit", "title")

Table = dict[str, Any]
Axes = dict[str, list[Any]]


@dataclass(frozen=True)
class Plan:
    title: str
    trials: list[Trial]


class Mistakes(list[str]):
    @contextmanager
    def under(self, key: str) -> Iterator[None]:
        try:
            yield
        except CpmazeError as error:
            self.append(f"{key}: {error}")


def read_experiment_plan(path: PathLike) -> Plan:
    """Name every mistake in the plan at once. Files are found from the plan's folder."""
    with reading(source_name(path)):
        table, folder, mistakes = _table(path), Path(path).parent, Mistakes()
        axes = _axes(table, mistakes)
        if math.prod(map(len, axes.values())) > MAX_TRIALS:
            raise CpmazeError(f"the plan is past the limit of {MAX_TRIALS} trials")
        cases = list(_cases(axes, table, folder, mistakes))
        variants = list(dict.fromkeys(_variants(axes, table, folder, mistakes)))
        if mistakes:
            raise CpmazeError("\n  ".join(dict.fromkeys(mistakes)))
    combined = product(cases, axes["seeds"], variants)
    trials = [Trial(number, *parts) for number, parts in enumerate(combined)]
    return Plan(table.get("title", "Experiment"), trials)


def _table(path: PathLike) -> Table:
    try:
        table = tomllib.loads(decode(read_bytes(path)))
    except (ValueError, RecursionError) as error:
        raise CpmazeError(f"not valid TOML: {error}") from None
    if not table:
        raise CpmazeError(f"the plan is empty; its keys are {', '.join(KEYS)}")
    for alias, key in ALIASES.items():
        if alias in table and key not in table:
            table[key] = table.pop(alias)
    return table


def _axes(table: Table, mistakes: Mistakes) -> Axes:
    checks: dict[str, Callable[[Any], object]] = {
        "time_limit": lambda value: Settings(time_limit=value),
        "title": check_title,
        **dict.fromkeys(READING_KEYS, AXES["fences"].check),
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


def _cases(axes: Axes, table: Table, folder: Path, mistakes: Mistakes) -> Iterator[Case]:
    winding = {key: table[key] for key in WINDING_KEYS if key in table}
    if winding and WINDING not in axes["routes"]:
        mistakes.append(f"{next(iter(winding))}: it is for winding routes, and the plan has none")
    either = len(axes["fences"]) > 1 or len(axes["mend"]) > 1
    for values in product(*(axes[key] for key in ("sizes", "colors", *PUZZLE_OPTIONS))):
        options = dict(zip(("size", "colors", *PUZZLE_OPTIONS), values, strict=True))
        if either and options["fences"] and options["mend"]:
            continue
        with mistakes.under("the puzzle"):
            brief = _brief(options, folder)
            for name in axes["routes"]:
                with mistakes.under("routes"):
                    route = _route(name, brief, table, folder)
                    if route is None and winding:
                        make_route(**brief.keywords(), **winding, seed=0)
                    yield Case(brief, name, route, options["board"], {} if route else winding)


def _brief(options: Table, folder: Path) -> Brief:
    board, tiles = options["board"], options["tiles"]
    if board and not (board.isalpha() and not (folder / board).exists()):
        board = folder / board
    files: Table = {"board": board, "tiles": tiles and read_tiles(tiles, folder)}
    brief = make_brief(**options | files)
    brief.grid(size := brief.size or WINDING_SIZE)
    return replace(brief, size=size)


def _route(name: str, brief: Brief, table: Table, folder: Path) -> Route | None:
    kind, _, rest = name.partition(":")
    if name == WINDING:
        return None
    if kind in ("shape", "text", "picture"):
        source: Table = {kind: folder / rest if kind == "picture" else rest}
        return make_route(**brief.keywords(), **source)
    convention = {key: table[key] for key in READING_KEYS if key in table}
    route = read_route(folder / name, size=brief.size, **convention)
    if not brief.mend:
        with reading(name):
            brief.problem(route)
    return route


def _variants(axes: Axes, table: Table, folder: Path, mistakes: Mistakes) -> Iterator[Settings]:
    """A method comes out the same for each value of an option that it does not heed."""
    for name in axes["methods"]:
        with mistakes.under("methods"):
            method = portable(name, folder)
            for values in product(*(axes[key] for key in (*OPTIONS, "budget"))):
                options = dict(zip((*OPTIONS, "budget"), values, strict=True))
                if not options["exact"] and any(axes["exact"]):
                    options["weights"] = None
                yield settings_for(method, **options, time_limit=table.get("time_limit"))

"""An experiment's plan: read from TOML, checked in full, and unfolded into trials."""

from __future__ import annotations

import math
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

from cpmaze.errors import CpmazeError, check_choice, check_positive, check_whole, quote, reading
from cpmaze.experiments.trial import Trial
from cpmaze.formats.files import PathLike, read_bytes, source_name
from cpmaze.formats.route_file import read_route
from cpmaze.formats.text import decode
from cpmaze.generation.difficulty import DIFFICULTIES
from cpmaze.generation.methods import METHODS
from cpmaze.generation.routing import make_route
from cpmaze.generation.settings import BLOCKING_MODES, MAX_SEED, Settings
from cpmaze.puzzle.colors import MAX_COLORS, MIN_COLORS
from cpmaze.puzzle.grid import Size, as_size
from cpmaze.puzzle.maze import check_title
from cpmaze.puzzle.route import Route

MAX_TRIALS = 10**6
WINDING = "winding"


def _check_name(value: object) -> None:
    if not isinstance(value, str):
        raise CpmazeError(f"a route is a name in quotes, not {quote(value)}")


# Each axis of the sweep, with its default and the check of one value.
AXES: dict[str, tuple[Any, Callable[[Any], object]]] = {
    "sizes": (10, as_size),
    "colors": (4, lambda value: check_whole("a colour count", value, MIN_COLORS, MAX_COLORS)),
    "routes": (WINDING, _check_name),
    "seeds": (1, lambda value: check_whole("a seed", value, 0, MAX_SEED)),
    "methods": ("cpsat", lambda value: check_choice("method", value, METHODS)),
    "blocking": ("lazy", lambda value: check_choice("blocking mode", value, BLOCKING_MODES)),
    "difficulty": ("hard", lambda value: check_choice("difficulty", value, DIFFICULTIES)),
    "budget": (1, partial(check_positive, "a budget")),
}
KEYS = (*AXES, "time_limit", "title")
ALIASES = {"colours": "colors", "difficulties": "difficulty", "budgets": "budget"}


@dataclass(frozen=True)
class Plan:
    title: str
    trials: list[Trial]


def read_plan(path: PathLike) -> Plan:
    """Name every mistake in the plan at once. Route files are found from the plan's folder."""
    with reading(source_name(path)):
        try:
            table = tomllib.loads(decode(read_bytes(path)))
        except (ValueError, RecursionError) as error:
            raise CpmazeError(f"not valid TOML: {error}") from None
        if not table:
            raise CpmazeError(f"the plan is empty; its keys are {', '.join(KEYS)}")
        mistakes: list[str] = []

        def attempt(where: str, check: Callable[[], Any]) -> Any:
            try:
                return check()
            except CpmazeError as error:
                mistakes.append(f"{where}: {error}")

        for alias, key in ALIASES.items():
            if alias in table and key not in table:
                table[key] = table.pop(alias)
        for key in table:
            attempt(quote(key), partial(check_choice, "key", key, KEYS))
        axes = {key: attempt(key, partial(_axis, key, table)) or [] for key in AXES}
        attempt("time_limit", lambda: Settings(time_limit=table.get("time_limit")))
        attempt("title", lambda: check_title(table.get("title")))
        if math.prod(map(len, axes.values())) > MAX_TRIALS:
            raise CpmazeError(f"the plan is past the limit of {MAX_TRIALS} trials")
        routes = {
            case: attempt("routes", partial(_route, Path(path).parent, *case))
            for case in product(axes["sizes"], axes["colors"], axes["routes"])
        }
        if mistakes:
            raise CpmazeError("\n  ".join(dict.fromkeys(mistakes)))
    cases = product(routes.items(), axes["seeds"], _variants(axes, table.get("time_limit")))
    trials = [
        Trial(number, size, colors, name, route, seed, settings)
        for number, (((size, colors, name), route), seed, settings) in enumerate(cases)
    ]
    return Plan(table.get("title", "Experiment"), trials)


def _axis(key: str, table: dict[str, Any]) -> list[Any]:
    default, check = AXES[key]
    given = table.get(key, default)
    if key == "seeds" and not isinstance(given, list):
        check_whole("the number of seeds", given, 1, MAX_TRIALS)
        given = list(range(1, given + 1))
    values = given if isinstance(given, list) else [given]
    values = [check(value) or value for value in values]
    if not values or len(set(values)) < len(values):
        raise CpmazeError("a value comes twice" if values else "the list is empty")
    return values


def _route(folder: Path, size: Size, colors: int, name: str) -> Route | None:
    kind, _, rest = name.partition(":")
    if name == WINDING:
        return None
    if kind == "shape":
        return make_route(size=size, colors=colors, shape=rest)
    if kind == "text":
        return make_route(size=size, colors=colors, text=rest)
    return read_route(folder / name, size=size)


def _variants(axes: dict[str, list[Any]], time_limit: float | None) -> list[Settings]:
    """The repairs have no blocking mode or difficulty, so they run once for each budget."""
    return [
        Settings(method, difficulty, blocking, budget, time_limit)
        for method in axes["methods"]
        for difficulty in (
            axes["difficulty"] if "difficulty" in METHODS[method].options else ["hard"]
        )
        for blocking in (axes["blocking"] if "blocking" in METHODS[method].options else ["lazy"])
        for budget in axes["budget"]
    ]

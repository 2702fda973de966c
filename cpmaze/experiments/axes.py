"""The keys of a plan that take one value or a list."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from cpmaze.errors import CpmazeError, check_whole, quote
from cpmaze.experiments.grids import as_grid
from cpmaze.experiments.trial import WINDING
from cpmaze.generation.options.puzzle import PuzzleOptions
from cpmaze.generation.options.search import METHOD_OPTIONS, SearchOptions
from cpmaze.generation.seeds import MAX_SEED
from cpmaze.options import Option
from cpmaze.puzzle.colors import MAX_STORED_COLORS, MIN_COLORS

PUZZLE_AXES = {"sizes" if name == "size" else name: name for name in PuzzleOptions.declared()}
SEARCH_AXES = (*METHOD_OPTIONS, "budget")


class Axis(NamedTuple):
    default: Any
    check: Callable[[Any], Any]  # it gives the value in its one form


def _name(value: object) -> str:
    if not isinstance(value, str):
        raise CpmazeError(f"a value is text in quotes, not {quote(value)}")
    return value


def as_flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise CpmazeError(f"it is true or false, not {quote(value)}")
    return value


def _colors(value: object) -> object:
    if not isinstance(value, str):
        check_whole("a colour count", value, MIN_COLORS, MAX_STORED_COLORS)
    return value


def _texts(value: object) -> tuple[str, ...]:
    return tuple(filter(None, map(_name, value if isinstance(value, list) else [value])))


def _seed(value: Any) -> Any:
    check_whole("a seed", value, 0, MAX_SEED)
    return value


def _value(declared: Option, value: Any) -> Any:
    if value == "" and declared.default is None:  # TOML has no null
        return None
    if declared.kind is bool:
        return as_flag(value)
    if declared.read:
        return declared.read(value)
    return _name(value) if declared.kind is str else value


def _axis(declared: Option) -> Axis:
    if declared.kind is list:
        return Axis((), _texts)
    return Axis(declared.default, partial(_value, declared))


AXES = {
    **{key: _axis(PuzzleOptions.declared()[name]) for key, name in PUZZLE_AXES.items()},
    "routes": Axis(WINDING, _name),
    "grids": Axis(None, as_grid),
    "seeds": Axis(1, _seed),
    "methods": Axis(SearchOptions.method, _name),
    **{key: _axis(SearchOptions.declared()[key]) for key in SEARCH_AXES},
} | {"colors": Axis(None, _colors)}
ALIASES = {
    "colours": "colors",
    "grid": "grids",
    "geometries": "geometry",
    "difficulties": "difficulty",
    **{f"{key}s": key for key in ("budget", "pattern", "board", "hint")},
}


def axis_values(key: str, table: dict[str, Any], most_seeds: int) -> list[Any]:
    if key not in table:
        return [AXES[key].default]
    given = table[key]
    if key == "seeds" and not isinstance(given, list):
        check_whole("the number of seeds", given, 1, most_seeds)
        given = list(range(1, given + 1))
    several = isinstance(given, list)
    if AXES[key].check is _texts:  # one value is itself a list
        several = several and any(isinstance(value, list) for value in given)
    values = list(map(AXES[key].check, given if several else [given]))
    if not values or len(set(values)) < len(values):
        raise CpmazeError("a value comes twice" if values else "the list is empty")
    return values

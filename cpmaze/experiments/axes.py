"""The keys of a plan that take one value or a list."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from cpmaze.errors import CpmazeError, check_positive, check_whole, quote
from cpmaze.experiments.trial import OPTIONS, WINDING
from cpmaze.generation.options.search import MAX_SEED, Settings
from cpmaze.generation.options.weights import as_weights
from cpmaze.puzzle.colors import MAX_STORED_COLORS, MIN_COLORS
from cpmaze.puzzle.grid import as_size


class Axis(NamedTuple):
    default: Any
    check: Callable[[Any], Any]  # it gives the value in its one form


def _checked(check: Callable[[Any], None]) -> Callable[[Any], Any]:
    def passed(value: Any) -> Any:
        check(value)
        return value

    return passed


def _name(value: object) -> str:
    if not isinstance(value, str):
        raise CpmazeError(f"a value is text in quotes, not {quote(value)}")
    return value


def _optional(value: object) -> str | None:
    """TOML has no null, so "" stands for none."""
    return _name(value) or None


def _flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise CpmazeError(f"it is true or false, not {quote(value)}")
    return value


def _colors(value: object) -> object:
    if not isinstance(value, str):
        check_whole("a colour count", value, MIN_COLORS, MAX_STORED_COLORS)
    return value


def _pins(value: object) -> tuple[str, ...]:
    return tuple(filter(None, map(_name, value if isinstance(value, list) else [value])))


def _search_option(name: str, value: Any) -> Any:
    return getattr(Settings(**{name: value}), name)


AXES = {
    "sizes": Axis(None, as_size),
    "colors": Axis(None, _colors),
    **{key: Axis(None, _optional) for key in ("pattern", "tiles", "board")},
    "pins": Axis((), _pins),
    **{key: Axis(False, _flag) for key in ("fences", "mend")},
    "routes": Axis(WINDING, _name),
    "seeds": Axis(1, _checked(lambda value: check_whole("a seed", value, 0, MAX_SEED))),
    "methods": Axis(Settings.method, _name),
    **{key: Axis(getattr(Settings, key), partial(_search_option, key)) for key in OPTIONS},
    "weights": Axis(None, lambda value: None if value == "" else as_weights(value)),
    "budget": Axis(1, _checked(partial(check_positive, "a budget"))),
}
ALIASES = {
    "colours": "colors",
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
    if key == "pins":  # one value is itself a list
        several = several and any(isinstance(value, list) for value in given)
    values = list(map(AXES[key].check, given if several else [given]))
    if not values or len(set(values)) < len(values):
        raise CpmazeError("a value comes twice" if values else "the list is empty")
    return values

"""The option `method`: one of our names, a function, or a function's `module:name`."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Sequence
from pkgutil import resolve_name
from typing import Any

from cpmaze.errors import CpmazeError, check_choice, quote

METHOD_NAMES = ("cpsat", "anneal", "greedy", "repair", "repair-best")
# It takes a `Problem` and a seed, and any of the keywords budget, time_limit and on_round. It gives
# rows of indices into `problem.rule.colors`. What it gives for a hole is ignored.
OwnMethod = Callable[..., Sequence[Iterable[int | None]]]
MethodLike = str | OwnMethod


def as_method(method: MethodLike) -> MethodLike:
    if isinstance(method, str) and ":" in method:
        find_function(method)
    elif not callable(method):
        check_choice("method", method, METHOD_NAMES)
    return method


def method_name(method: MethodLike) -> str:
    if isinstance(method, str):
        return method
    named: Any = method if hasattr(method, "__qualname__") else type(method)
    return f"{named.__module__}:{named.__qualname__}"


def find_function(name: str) -> OwnMethod:
    """Import `module:function`. As with `python -m`, the module may lie in the current folder."""
    sys.path.append("")
    try:
        function: OwnMethod = resolve_name(name)
    except Exception as error:  # importing runs the user's code
        raise CpmazeError(f"cannot load the method {quote(name, 80)}: {error}") from None
    finally:
        sys.path.pop(len(sys.path) - 1 - sys.path[::-1].index(""))
    if not callable(function):
        raise CpmazeError(f"the method {quote(name, 80)} is not a function")
    return function

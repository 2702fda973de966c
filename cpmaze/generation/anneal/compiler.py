"""How functions are compiled. `cache.py` says when."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.extending import intrinsic, register_jitable
from numpy.typing import NDArray

Array = NDArray[Any]
F = TypeVar("F", bound=Callable[..., Any])
# Wrappers for C, and rewrites of array expressions, would only lengthen the compiling.
OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True, "no_rewrites": True}
_njit: Any = numba.njit
_jitable: Any = register_jitable


def kernel(function: F) -> F:
    """A function that Python calls. It releases the GIL."""
    options = {"nogil": True, **OPTIONS}
    try:
        return cast(F, _njit(cache=True, **options)(function))
    except RuntimeError:  # neither the installation nor the user's cache folder can be written to
        return cast(F, _njit(**options)(function))


def helper(function: F) -> F:
    """A function that compiled code may call."""
    return cast(F, _jitable(**OPTIONS)(function))


def hot(function: F) -> F:
    """A helper that makes no array, so that it need not count references to any. That doubles the
    speed of annealing. Despite its underscore, the option is in `register_jitable`'s own manual."""
    return cast(F, _jitable(forceinline=True, _nrt=False, **OPTIONS)(function))


def _lowest_bit(_: Any, mask: Any) -> Any:
    def count_trailing_zeros(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.cttz(values[0], context.get_constant(numba.boolean, False))

    return mask(mask), count_trailing_zeros


lowest_bit = cast(Callable[[int], int], intrinsic(_lowest_bit))

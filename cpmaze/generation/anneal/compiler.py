"""Compile functions with Numba, keep the result on disk, and say so the first time."""

from __future__ import annotations

import logging
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache
from numba.core.runtime.nrt import rtsys
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

Array = NDArray[Any]
F = TypeVar("F", bound=Callable[..., Any])
lowest_bit = cast(Callable[[int], int], trailing_zeros)
_njit: Any = numba.njit
_SOURCES = zlib.crc32(b"".join(map(Path.read_bytes, sorted(Path(__file__).parent.glob("*.py")))))


@cache
def _say(advice: str) -> None:
    logging.getLogger("cpmaze").warning(
        "Compiling the annealer, for about half a minute. %s", advice
    )


class _Cache(FunctionCache):
    """Numba's own cache misses changes to helpers in other files, and imports all of the compiler
    before it looks, which would be a fifth of the time of a small build."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        rtsys.initialize(target_context)
        found = None
        with self._guard_against_spurious_io_errors():
            found = self._load_overload(sig, target_context)
        if found is None:
            _say("This happens only once.")
        return found

    def _index_key(self, sig: Any, codegen: Any) -> Any:
        return super()._index_key(sig, codegen), _SOURCES


def kernel(function: F) -> F:
    """A function that Python calls. It releases the GIL."""
    compiled = _njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True)(function)
    try:
        compiled._cache = _Cache(function)
    except RuntimeError:  # neither the installation nor the user's cache folder can be written to
        _say("To do that only once, set NUMBA_CACHE_DIR to a folder that you can write to.")
    return cast(F, compiled)


def helper(function: F) -> F:
    """A function that only compiled code calls."""
    return _internal(function)


def hot(function: F) -> F:
    """A helper that makes no array, so that it need not count references to any."""
    return _internal(function, _nrt=False, forceinline=True)


def _internal(function: F, **options: bool) -> F:
    wrappers = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(F, _njit(error_model="numpy", **wrappers, **options)(function))

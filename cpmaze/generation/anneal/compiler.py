"""Compile functions with Numba, keep the result on disk, and say so the first time."""

from __future__ import annotations

import logging
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

Array = NDArray[Any]
F = TypeVar("F", bound=Callable[..., Any])
lowest_bit = cast(Callable[[int], int], trailing_zeros)
_njit: Any = numba.njit


class _Notice(event.Listener):
    text: str | None = "Compiling the annealer. This takes about half a minute, and happens once."

    def on_start(self, happening: Any) -> None:
        if self.text and happening.data["dispatcher"].py_func.__module__.startswith(__package__):
            logging.getLogger("cpmaze").warning(self.text)
            self.text = None

    def on_end(self, happening: Any) -> None:
        """There is nothing to add."""


_notice = _Notice()
event.register("numba:compile", _notice)  # type: ignore[no-untyped-call]


def kernel(function: F) -> F:
    """A function that Python calls. It releases the GIL.

    Numba notices a change only in the file of such a function, and not in those of its helpers.
    """
    options = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
    try:
        return cast(F, _njit(cache=True, **options)(function))
    except RuntimeError:  # neither the installation nor the user's cache folder can be written to
        _notice.text = (
            "Compiling the annealer. To do that only once, set NUMBA_CACHE_DIR to a folder that "
            "you can write to."
        )
        return cast(F, _njit(**options)(function))


def helper(function: F) -> F:
    """A function that only compiled code calls."""
    return _internal(function)


def hot(function: F) -> F:
    """A helper that makes no array, so that it need not count references to any."""
    return _internal(function, _nrt=False, forceinline=True)


def _internal(function: F, **options: bool) -> F:
    wrappers = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(F, _njit(error_model="numpy", **wrappers, **options)(function))

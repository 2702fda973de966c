"""The exceptions that cpmaze raises."""

from __future__ import annotations

import difflib
from collections.abc import Collection, Iterator
from contextlib import contextmanager


class CpmazeError(Exception):
    """Bad input or usage. The message names the place and the cause."""


class OutOfTime(CpmazeError):
    """A time limit ran out before there was anything to give."""


class CpmazeWarning(UserWarning):
    """The work was done, but the result may not be what was meant."""


class InternalError(RuntimeError):
    """cpmaze caught itself in a contradiction, and refuses to give a result."""


@contextmanager
def reading(source: str) -> Iterator[None]:
    """Put the name of the file, if it has one, in front of every complaint about its contents."""
    try:
        yield
    except CpmazeError as error:
        if not source:
            raise
        raise CpmazeError(f"{source}: {error}") from None


def quote(value: object, limit: int = 40) -> str:
    """Show a piece of the user's input: shortened, and with control characters escaped."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    if isinstance(value, str):
        return repr(value if len(value) <= limit else value[:limit] + "...")
    shown = repr(value)
    return shown if len(shown) <= limit else shown[:limit] + "..."


def check_choice(what: str, value: object, choices: Collection[str]) -> None:
    if isinstance(value, str) and value in choices:
        return
    close = difflib.get_close_matches(str(value)[:100], choices, n=1)
    detail = f" (did you mean {close[0]!r}?)" if close else ""
    raise CpmazeError(f"unknown {what} {quote(value)}{detail}; choose from {', '.join(choices)}")


def check_whole(what: str, value: object, least: int, most: int) -> None:
    if isinstance(value, bool) or not isinstance(value, int) or not least <= value <= most:
        raise CpmazeError(
            f"{what} must be a whole number from {least} to {most}, not {quote(value)}"
        )


def check_positive(what: str, value: object, most: int = 10**6) -> None:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 < value <= most:
        raise CpmazeError(f"{what} must be a number above 0 and up to {most}, not {quote(value)}")

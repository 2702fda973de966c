"""The exceptions that cpmaze raises, and the messages that they carry."""

from __future__ import annotations

import difflib
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Self


class Term(str):
    """A piece of a message that suits only the command: a flag, a cell's numbers, or advice on
    what to type. By its `name` and `value`, a front end that has none of those can word it anew."""

    name: str
    value: Any

    def __new__(cls, text: str, name: str = "", value: Any = None) -> Self:
        term = super().__new__(cls, text)
        term.name, term.value = name, value
        return term


class Message(str):
    """Its `parts` joined, of which some may be terms."""

    parts: tuple[str, ...]

    def __new__(cls, *parts: object) -> Self:
        texts = [part if isinstance(part, str) else str(part) for part in parts]
        message = super().__new__(cls, "".join(texts))
        message.parts = tuple(p for t in texts for p in (t.parts if isinstance(t, cls) else [t]))
        return message

    def __str__(self) -> str:
        return self  # so that str(error) still has the parts

    @classmethod
    def listing(cls, separator: str, items: Iterable[str]) -> Self:
        return cls(*[part for item in items for part in (separator, item)][1:])


def setting(name: str, value: object = None) -> Term:
    """An option, as it is typed."""
    flag = f"--{name.replace('_', '-')}"
    return Term(flag if value is None else f"{flag} {value}", name, value)


class CpmazeError(Exception):
    """Bad input or usage. The message, given whole or in parts, names the place and the cause."""

    def __init__(self, *parts: object) -> None:
        super().__init__(Message(*parts))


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
        raise CpmazeError(source, ": ", error) from None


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

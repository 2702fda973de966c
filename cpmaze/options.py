"""How an option is declared, once. Flags, keywords, plan keys and records derive from that.

A group of options is a frozen dataclass. A TypedDict beside it gives type checkers and editors the
forms in which a caller may pass each option.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, fields
from functools import cache, wraps
from typing import Any, ParamSpec, Self, TypeVar, get_args, get_type_hints

from cpmaze.errors import check_choice

P = ParamSpec("P")
R = TypeVar("R")


@dataclass(frozen=True)
class Option:
    default: Any
    metavar: str  # empty for a switch
    help: str
    kind: type = str  # as it is typed: str, int, float, bool, Path, or list if it may be repeated
    read: Callable[[Any], Any] | None = None  # checks a value, and gives it in its one form
    flags: tuple[str, ...] = ()  # if they are not just its name
    methods: tuple[str, ...] = ()  # that heed it, if not all do

    def heeded_by(self, method: object) -> bool:
        return not self.methods or method in self.methods

    def flags_for(self, name: str) -> tuple[str, ...]:
        return self.flags or (f"--{name.replace('_', '-')}",)

    def typed(self, value: Any) -> Any:
        """For a record that has no null: 0, False or "" stands for none."""
        return self.kind(value or 0) if self.kind in (bool, int, float) else value or ""


def option(default: Any, metavar: str, help: str, **details: Any) -> Any:
    """A field of a group. `details` are the other attributes of `Option`."""
    declared = Option(default, metavar, help, **details)
    return field(default=default, hash=declared.kind is not list, metadata={"option": declared})


def switch(help: str, **details: Any) -> Any:
    return option(False, "", help, kind=bool, **details)


def one_of(what: str, choices: Collection[str]) -> Callable[[str], str]:
    def read(value: str) -> str:
        check_choice(what, value, choices)
        return value

    return read


@dataclass(frozen=True)
class Options:
    def __post_init__(self) -> None:
        for name, declared in self.declared().items():
            if declared.read and (value := getattr(self, name)) is not None:
                object.__setattr__(self, name, declared.read(value))

    @classmethod
    @cache
    def declared(cls) -> Mapping[str, Option]:
        return {each.name: each.metadata["option"] for each in fields(cls)}

    @classmethod
    def of(cls, keywords: Mapping[str, Any]) -> Self:
        """From those of the keywords that belong to this group. None stands for the default."""
        return cls(**{k: v for k, v in keywords.items() if k in cls.declared() and v is not None})

    @classmethod
    def check_typed(cls, keywords: Mapping[str, Any]) -> None:
        """Refuse a flag that would have no effect, even if it only repeats its default."""

    @classmethod
    def words(cls, keywords: Mapping[str, Any]) -> list[str]:
        """The flags that give those of the keywords that belong to this group."""
        words = []
        for name, declared in cls.declared().items():
            if (value := keywords.get(name)) not in (None, declared.default):
                for one in value if declared.kind is list else [value]:
                    words += [
                        declared.flags_for(name)[0],
                        *[str(one)] * (declared.kind is not bool),
                    ]
        return words

    def keywords(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.declared()}

    def record(self) -> dict[str, Any]:
        """As JSON values, one to a column."""
        return self.keywords()

    def changed(self) -> dict[str, Any]:
        """The part of the record that is not at its default. Fingerprints take this, so that a new
        option leaves them as they were."""
        declared = self.declared()
        return {k: v for k, v in self.record().items() if v not in (None, declared[k].default)}


def takes(*groups: type[Options]) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Show `help()` each keyword of `**options: Unpack[...]` with its default. Refuse others."""
    defaults = {name: o.default for group in groups for name, o in group.declared().items()}

    def decorate(function: Callable[P, R]) -> Callable[P, R]:
        signature = inspect.signature(function)
        *own, rest = signature.parameters.values()
        types = get_type_hints(get_args(get_type_hints(function)[rest.name])[0])
        more = [
            inspect.Parameter(name, rest.KEYWORD_ONLY, default=default, annotation=types[name])
            for name, default in defaults.items()
            if name in types
        ]
        signature = signature.replace(parameters=[*own, *more])

        @wraps(function)
        def checked(*args: P.args, **keywords: P.kwargs) -> R:
            for name in keywords.keys() - signature.parameters.keys():
                raise TypeError(
                    f"{function.__name__}() got an unexpected keyword argument {name!r}"
                )
            return function(*args, **keywords)

        checked.__signature__ = signature  # type: ignore[attr-defined]
        return checked

    return decorate

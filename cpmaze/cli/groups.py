"""Let a command take whole groups of options, so that none is declared again for its flag."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, is_dataclass
from pathlib import Path
from typing import Annotated, Any, get_type_hints

import typer

from cpmaze.options import Options

PUZZLE, ROUTE, SEARCH, OUTPUT = "Puzzle", "Route", "Search", "Output"
# An option is in the panel of the help that has its group's name, but for these.
PANELS = {"size": None, "colors": None, "difficulty": None, "fences": ROUTE, "mend": ROUTE}


def flag(*names: str, help: str, metavar: str | None = None, panel: str | None = None) -> Any:
    """With no `metavar` it is a switch, for which Typer would show a type."""
    return typer.Option(*names, help=help, metavar=metavar or "", rich_help_panel=panel)


@dataclass(frozen=True)
class Flags:
    """Marks a parameter that gets, as keywords, those options of a group that the user gave."""

    group: type[Options]
    only: Collection[str] = ()
    without: Collection[str] = ()
    ranges: Collection[str] = ()  # that may be given as 7-9

    def names(self) -> list[str]:
        return [name for name in self.only or self.group.declared() if name not in self.without]

    def annotation(self, name: str) -> Any:
        declared = self.group.declared()[name]
        kinds: dict[type, Any] = {list: list[str], Path: str}
        kind = str if name in self.ranges else kinds.get(declared.kind, declared.kind)
        text = declared.help + " Or a range." * (name in self.ranges)
        panel = PANELS.get(name, self.group.__name__.removesuffix("Options"))
        return Annotated[
            kind | None,
            flag(*declared.flags_for(name), help=text, metavar=declared.metavar, panel=panel),
        ]


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer the options of each `Flags`, and the fields of each dataclass, as its own."""

    def run(context: typer.Context, **values: Any) -> None:
        sources = {name: context.get_parameter_source(name) for name in values}
        given = {name for name, source in sources.items() if source and source.name != "DEFAULT"}
        _call(command, "", values, given)

    flat = [_parameter("context", inspect.Parameter.empty, typer.Context), *_flat(command, "")]
    run.__name__, run.__doc__ = command.__name__, command.__doc__
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in flat}
    run.__signature__ = inspect.Signature(flat)  # type: ignore[attr-defined]
    return run


def _flat(target: Any, prefix: str) -> Iterator[inspect.Parameter]:
    for name, default, hint, flags in _parameters(target):
        if flags:
            for key in flags.names():
                usual = flags.group.declared()[key].default
                yield _parameter(f"{prefix}{name}_{key}", usual, flags.annotation(key))
        elif is_dataclass(hint):
            yield from _flat(hint, f"{prefix}{name}_")
        else:
            yield _parameter(prefix + name, default, hint)


def _call(target: Any, prefix: str, values: dict[str, Any], given: set[str]) -> Any:
    arguments = {}
    for name, _, hint, flags in _parameters(target):
        inner = f"{prefix}{name}_"
        if flags:
            arguments[name] = {k: values[inner + k] for k in flags.names() if inner + k in given}
            flags.group.check_typed(arguments[name])
        elif is_dataclass(hint):
            arguments[name] = _call(hint, inner, values, given)
        else:
            arguments[name] = values[prefix + name]
    return target(**arguments)


def _parameters(target: Any) -> Iterator[tuple[str, Any, Any, Flags | None]]:
    hints = get_type_hints(target, include_extras=True)
    for name, parameter in inspect.signature(target).parameters.items():
        mark = getattr(hints[name], "__metadata__", [None])[0]
        yield name, parameter.default, hints[name], mark if isinstance(mark, Flags) else None


def _parameter(name: str, default: object, annotation: object) -> inspect.Parameter:
    kind = inspect.Parameter.KEYWORD_ONLY
    return inspect.Parameter(name, kind, default=default, annotation=annotation)

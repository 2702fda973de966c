"""A book's plan: what its TOML file may say."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cpmaze.batch.portable import portable
from cpmaze.errors import CpmazeError, check_choice, quote, reading
from cpmaze.files.disk import PathLike, read_bytes, source_name
from cpmaze.files.text import decode, parse_toml
from cpmaze.files.tiles import all_with_tiles
from cpmaze.frontend.inputs import located
from cpmaze.generation.options.puzzle import PuzzleOptions
from cpmaze.generation.options.search import SearchOptions
from cpmaze.publishing.finished import load_unique
from cpmaze.publishing.series import Series
from cpmaze.puzzle.maze import Maze
from cpmaze.reading.class_lists.reader import read_pupils
from cpmaze.routes.options import RouteOptions
from cpmaze.shell import matching
from cpmaze.writing.options import OutputOptions

MAX_MAZES = 10_000
TEXT, FLAG, FILE = (str,), (bool,), (str, os.PathLike)
TYPES: dict[type, tuple[type, ...]] = {str: TEXT, bool: FLAG, Path: FILE}
# The keys, with their types. Those with none here are checked where they are used.
WHOLE_BOOK = {
    **{name: TYPES.get(o.kind, ()) for name, o in OutputOptions.declared().items()},
    **dict.fromkeys(("subtitle", "author", "copyright", "gutter"), TEXT),
    **dict.fromkeys(("title_page", "how_to_play"), FLAG),
    "answers": (*FILE, bool),
    "seed": (int,),
    "keep": FILE,
    "ends": (),
}
SECTION = {
    "title": TEXT,
    "rule": TEXT,
    "files": FILE,
    "routes": FILE,
    "as_written": FLAG,
    "name_column": (str, int),
    "per_page": (),
    "count": (),
    "names": (*FILE, list, tuple),
    **{
        name: () if o.kind is str else TYPES.get(o.kind, ())
        for group in (PuzzleOptions, RouteOptions, SearchOptions)
        for name, o in group.declared().items()
    },
    "text": TEXT,
}
LISTS = ("text", "picture", "files", "routes")  # these may hold several values of their type
WITH_FILES = {"files", "title", "rule", "per_page", "tiles"}  # a section's other keys build mazes
ANSWERS = {"back": True, "none": False}
SYNONYMS = {
    "level": "difficulty",
    "colours": "colors",
    "pin": "pins",
    "sections": "section",
    "file": "files",
    "route": "routes",
}
KINDS = {str: "text in quotes", bool: "true or false", int: "a whole number"}


@dataclass(frozen=True)
class SectionPlan:
    """It has a `series` of new mazes, or else `chosen` ones."""

    series: Series | None
    chosen: Sequence[Maze]
    title: str | None
    rule: str | None
    per_page: int
    place: str  # where it stands, for messages


@dataclass(frozen=True)
class BookPlan:
    settings: dict[str, Any]  # the keys of WHOLE_BOOK that were given
    sections: list[SectionPlan]


def read_book_plan(source: PathLike | Mapping[str, Any], overrides: Mapping[str, Any]) -> BookPlan:
    """A section's key at the top is a default for all sections. `overrides` beat both."""
    name = "" if isinstance(source, Mapping) else source_name(source)
    with reading(name):
        table = _tidy(
            source if isinstance(source, Mapping) else parse_toml(decode(read_bytes(source)))
        )
        tables = table.pop("section", [{}])
        if not (isinstance(tables, list) and tables and all(isinstance(t, dict) for t in tables)):
            raise CpmazeError("begin each section with a line [[section]], in double brackets")
        _check_total(len(tables))
        folder = Path(name).parent
        top = _checked(table, WHOLE_BOOK | SECTION, folder)
    overrides = _checked(_tidy(overrides), WHOLE_BOOK | SECTION, Path())
    sections, total = [], 0
    for number, given in enumerate(tables, 1):
        place = ": ".join(filter(None, [name, f"section {number}" * bool(given)]))
        with reading(place):
            own = _checked(_tidy(given), SECTION, folder)
            keys = {k: v for k, v in (top | own | overrides).items() if k not in WHOLE_BOOK}
            per_page = keys.pop("per_page", 1)
            rule = None if "rule" in overrides else own.get("rule")
            OutputOptions(rule=rule)  # which refuses a bad one
            if "files" in keys:
                series, chosen = None, _chosen(keys["files"], own, overrides)
            else:
                series, chosen = _series(keys, own, overrides), []
            _check_total(total := total + (series.maze_count() if series else len(chosen)))
        sections.append(SectionPlan(series, chosen, own.get("title"), rule, per_page, place))
    _check_heeded(overrides, [section.series for section in sections if section.series])
    return BookPlan({k: v for k, v in (top | overrides).items() if k in WHOLE_BOOK}, sections)


def flag_of(key: str) -> str:
    return "--" + key.replace("pins", "pin").replace("_", "-")


def _check_heeded(overrides: dict[str, Any], series: list[Series]) -> None:
    """An option holds for every section that can use it, and one must."""
    for key in sorted(overrides):
        if key in ("as_written", "name_column") and not any(one.pupils for one in series):
            raise CpmazeError(f"{flag_of(key)} is for a class list, and this book has none")
        if not series and key in SECTION.keys() - WITH_FILES - {"count"}:
            raise CpmazeError(f"{flag_of(key)} is for new mazes, and this book has only files")


def _series(keys: dict[str, Any], own: dict[str, Any], overrides: dict[str, Any]) -> Series:
    """A section's own names or routes say how many mazes it has, whatever the count at the top."""
    if own.keys() & {"names", "routes"} and "count" not in own | overrides:
        keys.pop("count", None)
    names, routes = keys.pop("names", None), keys.pop("routes", ())
    count, as_written = keys.pop("count", None), keys.pop("as_written", False)
    column = keys.pop("name_column", None)
    pupils = () if names is None else read_pupils(names, column)
    return Series(keys, count, pupils, routes, as_written)


def _chosen(files: list[Path], own: dict[str, Any], overrides: dict[str, Any]) -> list[Maze]:
    """A count on the command line is for a proof, and so shortens this section too."""
    if unused := own.keys() - WITH_FILES:
        raise CpmazeError(f"{min(unused)} is for new mazes, and this section has files")
    mazes, count = load_unique(files), overrides.get("count")
    if not mazes:
        raise CpmazeError("its files hold no maze")
    mazes = mazes[:count] if isinstance(count, int) and count > 0 else mazes
    return all_with_tiles(mazes, (own | overrides).get("tiles"))


def _check_total(mazes: int) -> None:
    if mazes > MAX_MAZES:
        raise CpmazeError(f"the book is past the limit of {MAX_MAZES} mazes")


def _tidy(table: Mapping[str, Any]) -> dict[str, Any]:
    tidy: dict[str, Any] = {}
    for key, value in table.items():
        word = str(key).lower().replace("-", "_")
        if (word := SYNONYMS.get(word, word)) in tidy:
            raise CpmazeError(f"the key {word} is given twice")
        if value is not None:
            tidy[word] = value
    return tidy


def _checked(
    table: dict[str, Any], known: dict[str, tuple[type, ...]], folder: Path
) -> dict[str, Any]:
    for key, value in table.items():
        if key in WHOLE_BOOK and key not in known:
            raise CpmazeError(f"{key} is for the whole book; put it above the first [[section]]")
        check_choice("key", key, known)
        for one in value if key in LISTS and isinstance(value, list) else [value]:
            if known[key] and not isinstance(one, known[key]):
                raise CpmazeError(f"{key} must be {KINDS[known[key][0]]}, not {quote(one)}")
    return {key: _located(key, value, folder) for key, value in table.items()}


def _located(key: str, value: Any, folder: Path) -> Any:
    if key == "answers" and isinstance(value, str):
        return ANSWERS.get(value, folder / value)
    if key == "keep":
        return folder / value
    if key in ("files", "routes"):
        names = value if isinstance(value, list) else [value]
        return [folder / one for name in names for one in matching(os.fspath(name), folder)]
    return portable(value, folder) if key == "method" else located(key, value, folder)

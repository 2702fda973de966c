"""A book's plan: what its TOML file may say."""

from __future__ import annotations

import os
import tomllib
from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cpmaze.errors import CpmazeError, check_choice, quote, reading
from cpmaze.files.disk import PathLike, read_bytes, source_name
from cpmaze.files.text import decode
from cpmaze.files.tiles import read_tiles
from cpmaze.publishing.series import Series
from cpmaze.reading.class_list import read_pupils

TEXT, FLAG, FILE = (str,), (bool,), (str, os.PathLike)
WHOLE_BOOK: dict[str, tuple[type, ...]] = {
    "title": TEXT, "subtitle": TEXT, "author": TEXT, "title_page": FLAG, "how_to_play": FLAG,
    "paper": TEXT, "gutter": TEXT, "theme": TEXT, "lang": TEXT, "rule": TEXT, "name_line": FLAG,
    "font": FILE, "answers": (*FILE, bool), "seed": (int,),
}  # fmt: skip
# The keys of a section. Those with no type here are checked where they are used.
SECTION: dict[str, tuple[type, ...]] = {
    "title": TEXT, "per_page": (), "count": (), "names": (*FILE, list, tuple), "size": (),
    "difficulty": (), "colors": (), "pattern": (), "tiles": (), "board": (), "pins": (),
    "fences": FLAG, "mend": FLAG, "shape": (), "text": TEXT, "picture": FILE, "length": (),
    "start": (), "goal": (), "budget": (),
}  # fmt: skip
SYNONYMS = {"level": "difficulty", "colours": "colors", "pin": "pins", "sections": "section"}
KINDS = {str: "text in quotes", bool: "true or false", int: "a whole number"}


@dataclass(frozen=True)
class SectionPlan:
    series: Series
    title: str | None
    per_page: int
    place: str  # where it stands, for messages


@dataclass(frozen=True)
class BookPlan:
    settings: dict[str, Any]  # the keys of WHOLE_BOOK that were given
    sections: list[SectionPlan]


def read_book_plan(source: PathLike | Mapping[str, Any], overrides: Mapping[str, Any]) -> BookPlan:
    """A section's key at the top is a default for all sections. `overrides` beat both."""
    name = "" if isinstance(source, Mapping) else source_name(source)
    with placed(name):
        table = _tidy(source if isinstance(source, Mapping) else _parse(source))
        tables = table.pop("section", [{}])
        if not (isinstance(tables, list) and tables and all(isinstance(t, dict) for t in tables)):
            raise CpmazeError("begin each section with a line [[section]], in double brackets")
        folder = Path(name).parent
        top = _checked(table, WHOLE_BOOK | SECTION, folder)
    overrides = _checked(_tidy(overrides), WHOLE_BOOK | SECTION, Path())
    sections = []
    for number, given in enumerate(tables, 1):
        place = ": ".join(filter(None, [name, f"section {number}" * bool(given)]))
        with placed(place):
            own = _checked(_tidy(given), SECTION, folder)
            keys = {k: v for k, v in (top | own | overrides).items() if k not in WHOLE_BOOK}
            if "names" in own and "count" not in own | overrides:
                keys.pop("count", None)
            names, per_page = keys.pop("names", None), keys.pop("per_page", 1)
            series = Series(pupils=() if names is None else read_pupils(names), **keys)
        sections.append(SectionPlan(series, own.get("title"), per_page, place))
    return BookPlan({k: v for k, v in (top | overrides).items() if k in WHOLE_BOOK}, sections)


def placed(place: str) -> AbstractContextManager[None]:
    return reading(place) if place else nullcontext()


def _parse(path: PathLike) -> dict[str, Any]:
    try:
        return tomllib.loads(decode(read_bytes(path)))
    except (ValueError, RecursionError) as error:
        hint = 'text and ranges go in straight quotes: size = "8-20"'
        raise CpmazeError(f"not valid TOML: {error}; {hint}") from None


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
        for one in value if key in ("text", "picture") and isinstance(value, list) else [value]:
            if known[key] and not isinstance(one, known[key]):
                raise CpmazeError(f"{key} must be {KINDS[known[key][0]]}, not {quote(one)}")
    return {key: _located(key, value, folder) for key, value in table.items()}


def _located(key: str, value: Any, folder: Path) -> Any:
    """A plan names its files from its own folder."""
    if key == "tiles":
        return read_tiles(value, folder)
    if key in ("board", "picture") and isinstance(value, list):
        return [_located(key, one, folder) for one in value]
    if not isinstance(value, str) or value == "-":
        return value
    if key == "answers":
        return {"back": True, "none": False}.get(value, folder / value)
    if key == "board" and value.isalpha() and not (folder / value[:99]).is_file():
        return value  # a shape's name
    return folder / value if key in ("font", "names", "picture", "board") else value

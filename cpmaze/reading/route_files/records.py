"""Routes as JSON or as a literal in a program: a list of cells, or an object that holds one."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any

from cpmaze.errors import CpmazeError, quote
from cpmaze.files.maze_json import check_version
from cpmaze.files.text import parse_json
from cpmaze.puzzle.geometry import as_geometry
from cpmaze.puzzle.grid import Cell, Size
from cpmaze.reading.route_files.listing import Convention, Listing
from cpmaze.reading.route_files.moves import read_moves
from cpmaze.reading.route_files.names import read_names
from cpmaze.reading.route_files.pairs import cells_in, is_blank
from cpmaze.reading.route_files.remarks import is_title
from cpmaze.reading.route_files.sheet import numbered_cells, sheet_listing
from cpmaze.reading.tokens.brackets import Brackets
from cpmaze.reading.tokens.cells import GridRow
from cpmaze.reading.tokens.code import find_literals
from cpmaze.reading.tokens.document import Document
from cpmaze.reading.tokens.lines import Line, axis_of, whole_number, whole_text

KEYS = ("path", "route", "cells", "answer", "moves", "solution")


def read_records(document: Document, convention: Convention, start: Cell | None) -> Listing | None:
    """None if the document is not one such value, with at most words around it."""
    value = _json(document) or _literal(document)
    if value is None:
        return None
    named = value.get("geometry") if isinstance(value, dict) else None
    geometry = as_geometry(named) if isinstance(named, str) else None
    listing = _listing(value, replace(convention, geometry=geometry or convention.geometry), start)
    return replace(listing, geometry=geometry)


def _listing(value: Any, convention: Convention, start: Cell | None) -> Listing:
    frame = None
    if isinstance(value, dict):
        if value.get("format") == "cpmaze":
            check_version(value)
            convention = Convention(geometry=convention.geometry)
            grid = value.get("grid")
            if isinstance(grid, list) and grid and isinstance(grid[0], list):
                frame = Size(len(grid), len(grid[0]))
        start = _cell(value.get("start"), convention) or start
        value = _member(value)
    if isinstance(value, str) or (value and all(_is_word(item) for item in value)):
        return _read_words(value if isinstance(value, str) else " ".join(value), convention, start)
    if value and all(isinstance(row, list) and len(row) > 2 for row in value):
        rows = [GridRow(Line(r + 1, ""), list(map(_word, row))) for r, row in enumerate(value)]
        if numbered := numbered_cells(rows):
            return sheet_listing(rows, numbered)
    listing = Listing("a list of cells", frame=frame)
    for position, item in enumerate(value, 1):
        cell = _cell(item, convention)
        if cell is None:
            raise CpmazeError(f"item {position}: not a cell of two whole numbers, such as [1, 0]")
        listing.add(cell, f"item {position}")
    return listing


def _json(document: Document) -> Any:
    text = whole_text(document.lines)
    if not text.lstrip().startswith(("[", "{")):
        return None
    try:
        value = parse_json(text)
    except CpmazeError:
        code = "\n".join(line.text for line in document.content)
        if any(code.count(a) != code.count(b) for a, b in ("[]", "{}")):
            raise
        return None  # it may still be a list in some other language
    return None if isinstance(value, list) and all(type(v) is int for v in value) else value


def _literal(document: Document) -> Any:
    code = find_literals(document.lines)
    if code.fault and _has_code(document):
        raise code.fault
    if len(code.literals) != 1 or not isinstance(value := _plain(code.literals[0].value), list):
        return None
    if all(isinstance(item, str) and whole_number(item) is not None for item in value):
        return None
    trial = Document("")
    rest = [line for line in map(trial.without_hash_comment, code.rest) if not is_blank(line)]
    rest = [ln for ln in rest if ln.number != code.literals[0].line or re.search(r"\b\d", ln.text)]
    if not all(is_title(line) and not cells_in(line.text, Convention()) for line in rest):
        return None
    for line in [*code.comments, *trial.remarks, *rest]:
        document.pass_over(line)
    return value


def _has_code(document: Document) -> bool:
    """Whether anything follows a list, or is left out of it, that would change its cells."""
    return any(
        re.search(r"\.\.\.\s*+[,\]]|\]\)?(?:\[:|\.\w|\s*+[-+*]\s*+\d)", ln.text)
        for ln in document.content
    )


def _plain(value: str | Brackets) -> Any:
    if isinstance(value, str):
        return value
    if value.items or not value.named:
        return list(map(_plain, value.items))
    return {name: _plain(member) for name, member in value.named.items()}


def _member(record: dict[str, Any]) -> Any:
    found = [record[key] for key in KEYS if isinstance(record.get(key), list)]
    found = found or [record[key] for key in KEYS if isinstance(record.get(key), str)]
    if not found or any(other != found[0] for other in found):
        raise CpmazeError(f"its JSON needs one list of cells, under one of {', '.join(KEYS)}")
    return found[0]


def _is_word(item: object) -> bool:
    """A move, or a name such as B2."""
    return isinstance(item, str) and bool(re.fullmatch(r"[A-Za-z]++\d*+|[^\w\s]", item))


def _read_words(text: str, convention: Convention, start: Cell | None) -> Listing:
    words = Document(text)
    listing = read_names(words, start) or read_moves(words, convention, start)
    if listing is None:
        raise CpmazeError(f"{quote(text)} is neither cells nor moves")
    return listing


def _word(item: object) -> str:
    return item if isinstance(item, str) else quote(item)


def _cell(item: object, convention: Convention) -> Cell | None:
    if isinstance(item, str):
        cells = cells_in(item, convention) or []
        return cells[0] if len(cells) == 1 else None
    pair = item
    if isinstance(item, dict):
        pair = [value for axis in (0, 1) for key, value in item.items() if axis_of(key) == axis]
        if not {0, 1} <= set(map(axis_of, item)):
            return None
    if not isinstance(pair, list) or len(pair) != 2:
        return None
    first, second = (whole_number(_word(value)) for value in pair)
    if first is None or second is None:
        return None
    return convention.cell(first, second, named=isinstance(item, dict))

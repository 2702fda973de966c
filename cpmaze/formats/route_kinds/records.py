"""Routes as JSON: a list of cells, or an object that holds one."""

from __future__ import annotations

from typing import Any

from cpmaze.errors import CpmazeError, quote
from cpmaze.formats.maze_json import check_version
from cpmaze.formats.route_kinds.listing import Convention, Listing, axis_of
from cpmaze.formats.route_kinds.pairs import cells_in
from cpmaze.formats.route_kinds.sheet import numbered_cells, sheet_listing
from cpmaze.formats.text import Line, whole_number
from cpmaze.puzzle.grid import Cell, Size

KEYS = ("path", "route", "cells", "answer")


def read_records(value: Any, convention: Convention) -> Listing:
    frame = None
    if isinstance(value, dict):
        if value.get("format") == "cpmaze":
            check_version(value)
            convention = Convention()
            grid = value.get("grid")
            if isinstance(grid, list) and grid and isinstance(grid[0], list):
                frame = Size(len(grid), len(grid[0]))
        lists = [value[key] for key in KEYS if isinstance(value.get(key), list)]
        if not lists or any(other != lists[0] for other in lists):
            raise CpmazeError(f"its JSON needs one list of cells, under one of {', '.join(KEYS)}")
        value = lists[0]
    if value and all(isinstance(row, list) and len(row) > 2 for row in value):
        rows = [(Line(r + 1, ""), [quote(item) for item in row]) for r, row in enumerate(value)]
        if numbered := numbered_cells(rows):
            return sheet_listing(rows, numbered)
    listing = Listing(frame=frame)
    for position, item in enumerate(value, 1):
        cell = _cell(item, convention)
        if cell is None:
            raise CpmazeError(f"item {position}: not a cell of two whole numbers, such as [1, 0]")
        listing.add(cell, f"item {position}")
    return listing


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
    first, second = (whole_number(v if isinstance(v, str) else quote(v)) for v in pair)
    if first is None or second is None:
        return None
    return convention.cell(first, second, named=isinstance(item, dict))

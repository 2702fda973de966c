"""The maze file, format versions 1 to 4."""

from __future__ import annotations

import base64
import json
import re
from dataclasses import fields
from typing import Any

from cpmaze.errors import CpmazeError, quote, reading
from cpmaze.files.constraints import dataset_constraints
from cpmaze.files.instruction import INSTRUCTION
from cpmaze.files.repeats import ends_unless_stated, with_repeats
from cpmaze.files.text import check_no_data_set, parse_json
from cpmaze.puzzle.colors import MAX_COLORS
from cpmaze.puzzle.geometry import as_geometry
from cpmaze.puzzle.grid import MAX_READ_SIDE, check_readable
from cpmaze.puzzle.maze import Maze, Measures
from cpmaze.puzzle.tiles import PICTURE_PIXELS, Tile

VERSION = 4  # the newest; a maze is written in the oldest that holds it
MOST_IN_VERSION_2 = 36  # colours, and places in the sequence
GRID = re.compile(r'"grid"\s*:\s*(\[[\[\]\d\s,nul]*)')


def maze_record(maze: Maze) -> dict[str, Any]:
    version = _oldest_version(maze)
    additions = {
        "sequence": list(maze.rule.sequence),
        **({"repeats": maze.repeats} if version > 3 else {}),
        **({} if maze.geometry.is_usual else {"geometry": maze.geometry.value}),
        "fences": [[list(a), list(b)] for a, b in sorted(maze.fences)],
        **({"tiles": list(map(tile_record, maze.tiles))} if maze.tiles else {}),
    }
    return {
        "format": "cpmaze",
        "version": version,
        **({} if maze.title is None else {"title": maze.title}),
        **({} if maze.instruction is None else {INSTRUCTION: maze.instruction}),
        "colors": list(maze.colors),
        "grid": [list(row) for row in maze.grid],
        **(additions if version > 1 else {}),
        "start": list(maze.start),
        "goal": list(maze.goal),
        "route": None if maze.route is None else [list(cell) for cell in maze.route],
        "measures": None if maze.measures is None else maze.measures.known(),
        "build": dict(maze.build),
    }


def maze_json(maze: Maze) -> str:
    """One key, or one row of the grid, to a line."""
    parts = {key: json.dumps(value) for key, value in maze_record(maze).items()}
    rows = ",\n".join("  " + json.dumps(row, separators=(",", ":")) for row in maze.grid)
    parts["grid"] = f"[\n{rows}\n ]"
    return "{\n" + ",\n".join(f' "{key}": {value}' for key, value in parts.items()) + "\n}\n"


def parse_maze(text: str) -> Maze:
    check_no_data_set(text)
    _check_grid_size(text)
    return maze_from_record(parse_json(text))


def maze_from_record(record: Any) -> Maze:
    if not isinstance(record, dict) or record.get("format") != "cpmaze":
        raise CpmazeError('this JSON is not a maze file: it lacks "format": "cpmaze"')
    check_version(record)
    colors = _field(record, "colors", list)
    if not all(isinstance(name, str) for name in colors) or len(set(colors)) < len(colors):
        raise CpmazeError('"colors" must be a list of different names')
    # Version 1 let users add keys of their own, under any name.
    additions = dict(record) if record["version"] > 1 else {}
    for key in ("fences", "tiles"):
        if isinstance(additions.get(key), str):  # as in a data set, whose columns have one type
            with reading(f'"{key}"'):
                additions[key] = parse_json(additions[key] or "[]")
    build = _field(record, "build", dict, optional=True) or {}
    if isinstance(recipe := record.get("dataset"), dict):
        build = build | dataset_constraints(str(recipe.get("pins", "")))
    maze = Maze(
        colors=tuple(colors),
        grid=_field(record, "grid", list),
        start=_field(record, "start", list),
        goal=_field(record, "goal", list),
        route=_field(record, "route", list, optional=True),
        measures=_measures(_field(record, "measures", dict, optional=True)),
        build=build,
        title=_field(record, "title", str, optional=True),
        instruction=_field(record, INSTRUCTION, str, optional=True),
        sequence=_field(additions, "sequence", list, optional=True),
        fences=_field(additions, "fences", list, optional=True) or frozenset(),
        geometry=as_geometry(_field(additions, "geometry", str, optional=True) or None),
        tiles=tiles_from_records(_field(additions, "tiles", list, optional=True) or []),
    )
    return with_repeats(maze, additions.get("repeats", True if record["version"] > 3 else None))


def check_version(record: dict[str, Any], newest: int = VERSION) -> None:
    version = record.get("version")
    if type(version) is not int or version < 1:
        raise CpmazeError(f'"version" must be a whole number from 1, not {quote(version)}')
    if version > newest:
        raise CpmazeError(
            f"it has format version {quote(version)}, and this cpmaze reads up to version "
            f"{newest}; upgrade cpmaze"
        )


def _oldest_version(maze: Maze) -> int:
    if not maze.geometry.is_usual or not maze.repeats or ends_unless_stated(maze):
        return 4
    if max(len(maze.colors), len(maze.rule.sequence)) > MOST_IN_VERSION_2:
        return 3
    has_holes = any(None in row for row in maze.grid)
    additions = maze.sequence or maze.fences or maze.tiles
    return 2 if additions or has_holes or len(maze.colors) > MAX_COLORS else 1


def tile_record(tile: Tile) -> dict[str, Any]:
    return {
        "kind": tile.kind,
        "name": tile.name,
        **({"painted": True} if tile.painted else {}),
        **({"png": base64.b64encode(tile.png).decode()} if tile.png else {}),
    }


def tiles_from_records(records: list[Any]) -> tuple[Tile, ...]:
    tiles = []
    for index, record in enumerate(records):
        with reading(f"tile {index}"):
            if not isinstance(record, dict):
                raise CpmazeError(f'it must be an object with "kind" and "name": {quote(record)}')
            kind, name = _field(record, "kind", str), _field(record, "name", str)
            png = _png(_field(record, "png", str)) if kind == "picture" else b""
            tiles.append(Tile(kind, name, png, record.get("painted") is True))
    return tuple(tiles)


def _png(text: str) -> bytes:
    from cpmaze.files.pictures import open_picture

    try:
        data = base64.b64decode(text, validate=True)
    except ValueError:
        data = b""
    if not data.startswith(b"\x89PNG"):
        raise CpmazeError('"png" must be a PNG file in base64')
    open_picture(data, 4 * PICTURE_PIXELS)
    return data


def _field(record: dict[str, Any], key: str, kind: type, optional: bool = False) -> Any:
    value = record.get(key)
    if value is None and not optional:
        raise CpmazeError(f'the key "{key}" is missing')
    if value is not None and not isinstance(value, kind):
        raise CpmazeError(
            f'"{key}" must be {quote(kind()) if kind is not str else "text"}, not {quote(value)}'
        )
    return value


def _measures(record: dict[str, Any] | None) -> Measures | None:
    if not record:
        return None
    values: list[Any] = [record.get(measure.name) for measure in fields(Measures)]
    given = values[:-1] if values[-1] is None else values
    if not all(type(value) in (int, float) and 0 <= value <= 1 for value in given):
        raise CpmazeError(
            '"measures" needs coverage, traps and effort; each, and pincer, is 0 to 1'
        )
    return Measures(*values)


def _check_grid_size(text: str) -> None:
    """Refuse a grid past the limit before the JSON parser expands it."""
    found = GRID.search(text)
    if found and len(found[1]) > 2 * MAX_READ_SIDE:
        rows = max(1, found[1].count("[") - 1)
        check_readable(rows, max(1, found[1].count(",") // rows))

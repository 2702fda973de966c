"""Open a route, a board or a maze file as a sketch."""

from __future__ import annotations

import base64
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import cpmaze
from cpmaze.errors import CpmazeError
from cpmaze.files.maze_json import maze_json
from cpmaze.files.text import decode, opened
from cpmaze.puzzle.colors import PALETTE, hex_code
from cpmaze.puzzle.geometry import Geometry
from cpmaze.puzzle.maze import Maze, as_maze
from cpmaze.puzzle.pattern import pattern_of
from cpmaze.puzzle.route import Route
from cpmaze.puzzle.rules import Rule
from cpmaze.reading.report import OnRead, ReadReport
from cpmaze.studio.call import Call, Json
from cpmaze.studio.sketch import Sketch, board_of, can_be_built, level_for, pins_record, side_record
from cpmaze.studio.sketching import board_record, route_record

NUMBERS = re.compile(r"(?:\d++(?:,\d++){2,}+\s++){2,}+")
REOPENED = "Of a maze's downloads, the JSON and the TXT open again"


def open_file(call: Call) -> Json:
    """Its kind, the changes to the sketch, and for a maze its text."""
    path = call.upload(call.request.get("file"))
    with opened(path) as data:
        if path.suffix.lower() in (
            ".tmx",
            ".zip",
        ):  # a map may name files, which no request may open
            raise CpmazeError(
                f"the studio opens no Tiled map or archive. {REOPENED}, and cpmaze render makes "
                "a .json of a map"
            )
        text = decode(data)
    if re.search(r'"format"\s*:\s*"cpmaze"', text):
        return _maze(cpmaze.load(path))
    reports: list[ReadReport] = []
    try:
        route = _route(path, Sketch.of(call).geometry, reports.append)
    except CpmazeError as error:
        advice = f". A maze's CSV has no start or goal. {REOPENED}" * bool(NUMBERS.fullmatch(text))
        return _board(call, path) or _text_maze(path, CpmazeError(error, advice))
    changes = route_record(route) | ({"colors": _colors(route.colors)} if route.colors else {})
    told = call.as_told(reports[0].text(str(path)))
    return {"kind": "route", "sketch": changes, "framed": route.frame is not None, "told": told}


def _route(path: Path, geometry: Geometry, on_read: OnRead) -> Route:
    """In the geometry that its file names, or else in the sketch's."""
    with suppress(CpmazeError):
        if not (named := cpmaze.read_route(path).geometry).is_usual:
            geometry = named
    return cpmaze.read_route(path, geometry=geometry, on_read=on_read)


def _board(call: Call, path: Path) -> Json | None:
    """A grid with every cell pinned is a maze."""
    try:
        board = board_record(path, **Sketch.of(call).rule_keywords)
    except CpmazeError:
        return None
    is_full = len(board["pins"]) + len(board["holes"]) == board["rows"] * board["cols"]
    return None if is_full else {"kind": "board", "sketch": board}


def _text_maze(path: Path, not_a_route: CpmazeError) -> Json:
    try:
        return _maze(as_maze(cpmaze.read_puzzle(path)))
    except CpmazeError:
        raise not_a_route from None


def _maze(maze: Maze) -> Json:
    if maze.route is None and (found := cpmaze.solve(maze)).unique:
        with suppress(CpmazeError):  # a solution that enters a cell twice is no route
            maze = replace(maze, route=Route(found.path, geometry=maze.geometry))
    return {"kind": "maze", "maze": maze_json(maze), "sketch": _sketch_of(maze)}


def _sketch_of(maze: Maze) -> Json | None:
    if not can_be_built(maze):
        return None
    board = board_of(maze)
    drawing = {
        "route": list(maze.route or ()),
        "holes": sorted(board.holes),
        "pins": pins_record(board.pins),
        "fences": [(*a, *b) for a, b in sorted(maze.fences)],
        "level": level_for(maze),
        "geometry": maze.geometry,
    }
    return maze.size._asdict() | drawing | _rule_record(maze.rule) | side_record(maze)


def _rule_record(rule: Rule) -> Json:
    painted = all(tile.painted for tile in rule.tiles) and all(map(hex_code, rule.colors))
    pictures = [
        {"name": f"{tile.name}.png", "data": base64.b64encode(tile.png).decode()}
        for tile in rule.tiles
        if tile.png
    ]
    whole = len(pictures) == len(rule.tiles)
    names = [tile.name for tile in rule.tiles]
    separator = ";" if any("," in name for name in names) else ","
    return {
        "colors": _colors(rule.colors) if painted and not rule.tiles else _paints(rule, painted),
        "pattern": pattern_of(rule) or "",
        "tiles": "" if whole else separator.join(names),
        "pictures": pictures if whole else [],
    }


def _colors(names: tuple[str, ...]) -> str:
    return str(len(names)) if names == tuple(PALETTE)[: len(names)] else ",".join(names)


def _paints(rule: Rule, painted: bool) -> str:
    """Under tiles, names paint them and a count does not."""
    return ",".join(rule.colors) if painted else str(len(rule.colors))

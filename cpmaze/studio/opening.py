"""Open a route, a board or a maze file as a sketch."""

from __future__ import annotations

import base64
import re
from pathlib import Path

import cpmaze
from cpmaze.errors import CpmazeError
from cpmaze.files.maze_json import maze_json
from cpmaze.files.text import decode, opened
from cpmaze.puzzle.colors import PALETTE, hex_code
from cpmaze.puzzle.grid import MAX_BUILD_SIDE
from cpmaze.puzzle.maze import Maze, as_maze
from cpmaze.puzzle.pattern import pattern_of
from cpmaze.puzzle.rules import Rule
from cpmaze.reading.report import ReadReport
from cpmaze.reading.route_files.drawn_colors import drawn_colors
from cpmaze.studio.call import Call, Json
from cpmaze.studio.sketch import Sketch, side_record
from cpmaze.studio.sketching import board_record, route_record


def open_file(call: Call) -> Json:
    """Its kind, the changes to the sketch, and for a maze its text."""
    path = call.upload(call.request.get("file"))
    with opened(path) as data:
        if path.suffix.lower() == ".tmx":  # it may name other files, which no request may open
            raise CpmazeError("the studio opens no Tiled map; cpmaze render makes a .json of it")
        text = decode(data)
    if re.search(r'"format"\s*:\s*"cpmaze"', text):
        return _maze(cpmaze.load(path))
    reports: list[ReadReport] = []
    try:
        route = cpmaze.read_route(path, on_read=reports.append)
    except CpmazeError as error:
        return _board(call, path) or _text_maze(path, error)
    colors = drawn_colors(path)
    changes = route_record(route) | ({"colors": _colors(colors)} if colors else {})
    told = call.as_told(reports[0].text(str(path)))
    return {"kind": "route", "sketch": changes, "framed": route.frame is not None, "told": told}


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
    return {"kind": "maze", "maze": maze_json(maze), "sketch": _sketch_of(maze)}


def _sketch_of(maze: Maze) -> Json | None:
    if maze.route is None or max(maze.size) > MAX_BUILD_SIDE:
        return None
    holes = [(r, c) for r, c in maze.size.cells() if maze.grid[r][c] is None]
    board = maze.size._asdict() | {"holes": holes, "pins": [], "fences": []}
    return board | _rule_record(maze.rule) | side_record(maze) | {"route": maze.route.cells}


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

"""A maze as a grid of letters or of numbers, and a route as lines."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from urllib.parse import quote

from cpmaze.errors import CpmazeError
from cpmaze.files.constraints import constraint_texts
from cpmaze.files.instruction import instruction_text
from cpmaze.files.text import plain_lines, plain_text, tidy
from cpmaze.files.tiles import implied_tiles
from cpmaze.puzzle.colors import letters
from cpmaze.puzzle.fences import fence_text
from cpmaze.puzzle.geometry import Geometry
from cpmaze.puzzle.grid import Cell
from cpmaze.puzzle.maze import Maze
from cpmaze.puzzle.route import Route
from cpmaze.puzzle.rules import Rule


def letter_grid(maze: Maze, shown: Sequence[Cell]) -> str:
    """A plain grid under all that the maze has besides, so that it reads back whole."""
    keys = letters(maze.colors)
    names = (
        _escaped(name, tidied=True) or key for key, name in zip(keys, maze.colors, strict=True)
    )
    settings = {
        "title": "\\n".join(plain_lines(maze.title or "")),
        "instruction": instruction_text(maze.instruction, "\\n"),
        "colors": _keyed(keys, names),
        "drawn as": _keyed(keys, _tile_names(maze)),
        "sequence": " ".join(keys[color] for color in maze.sequence or ()),
        "repeats": "no" if not maze.repeats else "yes" * bool(maze.tiles),
        "geometry": "" if maze.geometry.is_usual else maze.geometry,
        "start": _cell(maze.start),
        "goal": _cell(maze.goal),
        "fences": " ".join(map(fence_text, sorted(maze.fences))),
        **constraint_texts(maze),
        "solution": " ".join(map(_cell, shown)),
    }
    lines = [f"{key}: {value}" for key, value in settings.items() if value]
    return "\n".join([*lines, "", *grid_lines(maze, keys)]) + "\n"


def grid_lines(maze: Maze, words: Sequence[str]) -> list[str]:
    """A word for each cell, and # for a hole. Staggered rows are indented."""
    rows = (" ".join("#" if color is None else words[color] for color in row) for row in maze.grid)
    return [" " * (maze.geometry.staggered and r % 2) + row for r, row in enumerate(rows)]


def check_letters_hold(rule: Rule) -> None:
    if any(tile.png for tile in rule.tiles):
        raise CpmazeError("a .txt file cannot hold picture tiles; write .json or .tmx")


def _keyed(keys: list[str], names: Iterable[str]) -> str:
    return " ".join(f"{key}={name}" for key, name in zip(keys, names, strict=False))


def _tile_names(maze: Maze) -> list[str]:
    """With their kinds, if the names alone would give other tiles, as the shape among letters."""
    names = [_escaped(tile.name) for tile in maze.tiles]
    with suppress(CpmazeError):
        if not names or implied_tiles([t.name for t in maze.tiles], maze.colors) == maze.tiles:
            return names
    kinds = ("painted-" * tile.painted + tile.kind for tile in maze.tiles)
    return [f"{kind}/{name}" for kind, name in zip(kinds, names, strict=True)]


def _escaped(name: str, tidied: bool = False) -> str:
    """A sign that would part or end a name is written as in a web address. So is one that the
    reader would change, in a line that is `tidied`."""
    name = plain_text(name)
    special = {char for char in name if char in " %,;/>\"'" or (tidied and tidy(char) != char)}
    return "".join(quote(char, safe="") if char in special else char for char in name)


def number_grid(maze: Maze) -> str:
    return "".join(",".join(map(str, row)) + "\n" for row in maze.grid)


def check_numbers_hold(rule: Rule, holes: bool, fences: bool, geometry: Geometry) -> None:
    """A grid of numbers that lacked these would be another maze, with other solutions."""
    reordered = rule.sequence != tuple(range(len(rule.sequence)))
    has = {"fences": fences, "holes": holes, "a pattern": reordered, "fillers": rule.fillers}
    has["a sequence that ends"] = not rule.repeats
    has[f"the geometry {geometry}"] = not geometry.is_usual
    if lost := [name for name, present in has.items() if present]:
        raise CpmazeError(
            f"a .csv file holds only a grid of colours, and cannot hold {' or '.join(lost)}; "
            "write .json, .txt or .tmx"
        )


def _cell(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"


def route_lines(route: Route, header: str = "") -> str:
    noted = "" if route.geometry.is_usual else f"# geometry: {route.geometry}\n"
    return noted + header + "".join(f"{row},{col}\n" for row, col in route)


def drawn_route_text(route: Route, colors: Sequence[str] | None) -> str:
    noted = f"# colors: {','.join(colors)}\n" if colors else ""
    return f"# size: {route.default_size()}\n{noted}{route_lines(route)}"

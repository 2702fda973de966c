"""A maze as a grid of letters or of numbers, and a route as lines."""

from __future__ import annotations

import re
import warnings
from collections.abc import Sequence

from cpmaze.errors import CpmazeError, CpmazeWarning
from cpmaze.files.text import plain_text
from cpmaze.puzzle.colors import letters
from cpmaze.puzzle.fences import fence_text
from cpmaze.puzzle.grid import Cell
from cpmaze.puzzle.maze import Maze
from cpmaze.puzzle.route import Route
from cpmaze.puzzle.rules import Rule


def letter_grid(maze: Maze, shown: Sequence[Cell]) -> str:
    """A plain grid that says its own colours and ends, so that `solve` reads it back."""
    keys = letters(maze.colors)
    names = ("".join(c for c in plain_text(name) if c not in " ,;，、") for name in maze.colors)
    settings = {
        "title": plain_text(maze.title or ""),
        "colors": " ".join(f"{key}={name or key}" for key, name in zip(keys, names, strict=True)),
        "drawn as": _tiles(maze, keys),
        "sequence": " ".join(keys[color] for color in maze.sequence or ()),
        "repeats": "no" if not maze.repeats else "yes" * bool(maze.tiles),
        "start": _cell(maze.start),
        "goal": _cell(maze.goal),
        "fences": " ".join(map(fence_text, sorted(maze.fences))),
        "solution": " ".join(map(_cell, shown)),
    }
    lines = [f"{key}: {value}" for key, value in settings.items() if value]
    lines = [re.sub(r"/[/*]+", "/", line) for line in lines]  # these would begin a comment
    lines += ["", *(" ".join("#" if c is None else keys[c] for c in row) for row in maze.grid)]
    return "\n".join(lines) + "\n"


def _tiles(maze: Maze, keys: list[str]) -> str:
    """A sign that would part or end a label is written as in a web address."""
    if any(tile.png for tile in maze.tiles):
        message = "a .txt file cannot hold picture tiles, and reopens as colours; .json keeps them"
        warnings.warn(message, CpmazeWarning, stacklevel=2)
        return ""
    names = (
        re.sub(r"[%\s,;/>]", lambda sign: f"%{ord(sign[0]):02X}", plain_text(tile.name))
        for tile in maze.tiles
    )
    return " ".join(f"{key}={name}" for key, name in zip(keys, names, strict=False))


def number_grid(maze: Maze) -> str:
    return "".join(",".join(map(str, row)) + "\n" for row in maze.grid)


def check_numbers_hold(rule: Rule, holes: bool, fences: bool) -> None:
    """A grid of numbers that lacked these would be another maze, with other solutions."""
    reordered = rule.sequence != tuple(range(len(rule.sequence)))
    has = {"fences": fences, "holes": holes, "a pattern": reordered, "fillers": rule.fillers}
    has["a sequence that ends"] = not rule.repeats
    if lost := [name for name, present in has.items() if present]:
        raise CpmazeError(
            f"a .csv file holds only a grid of colours, and cannot hold {' or '.join(lost)}; "
            "write .json, .txt or .tmx"
        )


def _cell(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"


def route_lines(route: Route) -> str:
    return "".join(f"{row},{col}\n" for row, col in route)


def drawn_route_text(route: Route, colors: Sequence[str] | None) -> str:
    noted = f"# colors: {','.join(colors)}\n" if colors else ""
    return f"# size: {route.default_size()}\n{noted}{route_lines(route)}"

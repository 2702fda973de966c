"""Mazes and routes as text, with colour when the caller asks for it."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import cache
from itertools import pairwise

from rich.color import ColorSystem
from rich.style import Style

from cpmaze.puzzle.colors import letters
from cpmaze.puzzle.grid import Cell, Size, direction, show
from cpmaze.puzzle.route import Route
from cpmaze.puzzle.rules import Puzzle
from cpmaze.rendering.palette import fills, is_dark, mix
from cpmaze.rendering.scene import INK, PAPER, plain_text
from cpmaze.walls.doors import WallMaze

ARROWS = {"east": ">", "south": "v", "west": "<", "north": "^"}


def maze_text(puzzle: Puzzle, path: Sequence[Cell] = (), system: ColorSystem | None = None) -> str:
    """Three characters for a cell. A path has an arrow after each letter; the rest is dimmed."""
    keys, codes = letters(puzzle.colors), fills(puzzle.colors)
    arrows, starts = path_arrows(path), set(puzzle.starts)

    @cache
    def paint(color: int, form: str, dim: bool) -> str:
        fill = mix(codes[color], INK, 0.7) if dim else codes[color]
        ink = mix(fill, PAPER, 0.45) if dim else PAPER if is_dark(fill) else INK
        text = form.format(keys[color].lower() if dim else keys[color])
        return Style(color=ink, bgcolor=fill, bold=not dim).render(text, color_system=system)

    def draw(cell: Cell) -> str:
        if cell in starts or cell in puzzle.goals:
            return paint(puzzle.color(cell), "[{}]" if cell in starts else "({})", False)
        return paint(
            puzzle.color(cell), " {}" + arrows.get(cell, " "), bool(path) and cell not in arrows
        )

    rows, cols = puzzle.size
    grid = ["".join(draw((row, col)) for col in range(cols)).rstrip() for row in range(rows)]
    order = [
        f"{paint(color, ' {} ' if system else '{}', False)} {plain_text(puzzle.colors[color])}"
        if keys[color] != puzzle.colors[color]
        else paint(color, " {} " if system else "{}", False)
        for color in puzzle.sequence
    ]
    legend = f"Order: {' > '.join(order)}, and again."
    ends = f"[ ] start {_cells(puzzle.starts)}   ( ) goal {_cells(sorted(puzzle.goals))}"
    return "\n".join([*grid, "", legend, ends])


def route_text(route: Route, size: Size, guilty: Collection[Cell] = ()) -> str:
    """The route as arrows, with row and column numbers, and guilty cells between `!` marks."""
    signs = {**path_arrows(route.cells), route.start: "S", route.goal: "G"}
    guilty = set(guilty)
    lines = [
        "    " + "".join(f"{col:>2} " if col < 100 else f"{col:<3}" for col in range(size.cols))
    ]
    for row in range(size.rows):
        cells = [(signs.get((row, c), "."), (row, c) in guilty) for c in range(size.cols)]
        lines.append(f"{row:>3} " + "".join(f"!{s}!" if bad else f" {s} " for s, bad in cells))
    return "\n".join(line.rstrip() for line in lines)


def walls_text(maze: WallMaze, path: Sequence[Cell]) -> str:
    signs = {**path_arrows(path), **dict.fromkeys(maze.goals, "G"), maze.start: "S"}
    rows, cols = maze.size
    if not maze.thin:
        floor = bytearray(maze.solid.translate(bytes.maketrans(b"\0\1", b" #")))
        for cell, sign in signs.items():
            floor[maze.size.number(cell)] = ord(sign)
        return "\n".join(floor[row * cols : (row + 1) * cols].decode() for row in range(rows))
    lines = ["+---" * cols + "+"]
    for row in range(rows):
        exits = list(enumerate(maze.doors.exits[row * cols : (row + 1) * cols]))
        rooms = (f" {signs.get((row, c), ' ')} {' ' if doors & 1 else '|'}" for c, doors in exits)
        lines.append("|" + "".join(rooms))
        lines.append("+" + "".join("   +" if doors & 2 else "---+" for _, doors in exits))
    return "\n".join(lines)


def path_arrows(path: Sequence[Cell]) -> dict[Cell, str]:
    return {a: ARROWS[direction(a, b)] for a, b in pairwise(path)}


def _cells(cells: Sequence[Cell]) -> str:
    return " ".join(map(show, cells)) if 0 < len(cells) <= 3 else f"({len(cells)} cells)"

"""Mazes and routes as text, with colour when the caller asks for it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from itertools import pairwise

from rich.cells import cell_len
from rich.color import ColorSystem
from rich.style import Style

from cpmaze.files.text import plain_text
from cpmaze.puzzle.colors import letters
from cpmaze.puzzle.geometry import SQUARE, Geometry
from cpmaze.puzzle.grid import Cell, Size, show
from cpmaze.puzzle.route import Route
from cpmaze.puzzle.rules import HOLE, Puzzle
from cpmaze.walls.doors import WallMaze
from cpmaze.writing.graphics.palette import fills, is_dark, mix
from cpmaze.writing.graphics.scene import INK, PAPER

ARROWS = dict(zip(("E", "S", "W", "N", "SE", "SW", "NW", "NE"), ">v<^↘↙↖↗", strict=True))


def maze_text(
    puzzle: Puzzle,
    path: Sequence[Cell] = (),
    system: ColorSystem | None = None,
    marked: Collection[Cell] = (),
) -> str:
    """A path has an arrow after each letter, and the rest is dimmed. A hole is blank, and a marked
    cell stands between `!` marks."""
    marked = set(marked)
    keys, codes = cell_words(puzzle), fills(puzzle.colors)
    arrows, starts, width = (
        path_arrows(path, puzzle.geometry),
        set(puzzle.starts),
        max(map(cell_len, keys)),
    )
    if puzzle.tiles and not puzzle.tiles[0].painted:
        codes = [PAPER] * len(keys)

    @cache
    def paint(color: int, form: str, dim: bool) -> str:
        fill = mix(codes[color], INK, 0.7) if dim else codes[color]
        ink = mix(fill, PAPER, 0.45) if dim else PAPER if is_dark(fill) else INK
        key = keys[color].lower() if dim and not puzzle.tiles else keys[color]
        text = form.format(" " * (width - cell_len(key)) + key)
        return Style(color=ink, bgcolor=fill, bold=not dim).render(text, color_system=system)

    def draw(cell: Cell) -> str:
        if puzzle.color(cell) == HOLE:
            return " " * (width + 2)
        if cell in marked:
            return paint(puzzle.color(cell), "!{}" + arrows.get(cell, "!"), False)
        if cell in starts or cell in puzzle.goals:
            return paint(puzzle.color(cell), "[{}]" if cell in starts else "({})", False)
        return paint(
            puzzle.color(cell), " {}" + arrows.get(cell, " "), bool(path) and cell not in arrows
        )

    def named(color: int) -> str:
        sign = paint(color, " {} ", False) if system else keys[color]
        name = plain_text(puzzle.colors[color])
        return sign if keys[color] == name else f"{sign} {name}"

    again = ", and again" if puzzle.repeats else ", just once"
    notes = [f"Order: {' > '.join(map(named, puzzle.sequence))}{again}."]
    if puzzle.fillers:
        notes.append(f"Keep off: {', '.join(map(named, puzzle.fillers))}.")
    ends = f"[ ] start {_cells(puzzle.starts)}   ( ) goal {_cells(sorted(puzzle.goals))}"
    signs = "| / and \\" if puzzle.geometry.staggered else "| and ---"
    notes.append(ends + f"   {signs} fences" * bool(puzzle.fences))
    notes += [f"Moves: {' '.join(puzzle.geometry.names)}."] * (not puzzle.geometry.is_usual)
    return "\n".join([*_fenced_rows(puzzle, draw, width + 2), "", *notes])


def maze_width(puzzle: Puzzle) -> int:
    """The columns that `maze_text` needs for the grid."""
    pitch = _pitch(
        max(map(cell_len, cell_words(puzzle))) + 2 + bool(puzzle.fences), puzzle.geometry
    )
    return round(puzzle.geometry.extent(puzzle.size)[0] * pitch)


def route_width(size: Size, geometry: Geometry) -> int:
    """The same for `route_text`."""
    return 4 + round(geometry.extent(size)[0] * _pitch(3, geometry))


def _pitch(least: int, geometry: Geometry) -> int:
    """The columns from cell to cell. A staggered row is indented by half of them."""
    return least + least % 2 * geometry.staggered


def cell_words(puzzle: Puzzle) -> list[str]:
    """What stands for each colour in a grid of text: its label or emoji, or else a letter."""
    names = [plain_text(tile.name) for tile in puzzle.tiles if tile.kind in ("label", "emoji")]
    usable = len(set(names)) == len(puzzle.colors) and not any(" " in n or n == "#" for n in names)
    return names if usable else letters(puzzle.colors)


def _fenced_rows(puzzle: Puzzle, draw: Callable[[Cell], str], width: int) -> Iterator[str]:
    """Fences need a column between cells, and a line between rows."""
    fences, (rows, cols), geometry = puzzle.fences, puzzle.size, puzzle.geometry
    pitch = _pitch(width + bool(fences), geometry)
    for row in range(rows):
        cells, indent = [(row, col) for col in range(cols)], _indent(row, pitch, geometry)
        beside = ("|" * ((c, (row, c[1] + 1)) in fences) for c in cells)
        parts = (draw(c) + gap.ljust(pitch - width) for c, gap in zip(cells, beside, strict=True))
        yield (indent + "".join(parts)).rstrip()
        if fences and row + 1 < rows:
            yield (indent + "".join(_under(c, puzzle, width).ljust(pitch) for c in cells)).rstrip()


def _indent(row: int, pitch: int, geometry: Geometry) -> str:
    return " " * (pitch // 2) * (geometry.staggered and row % 2)


def _under(cell: Cell, puzzle: Puzzle, width: int) -> str:
    """The fences along a cell's lower side, or its two."""
    right, *left = (
        (cell, n) in puzzle.fences for n in puzzle.geometry.around(cell) if n[0] > cell[0]
    )
    return " \\"[left[0]] + " " * (width - 2) + " /"[right] if left else " -"[right] * width


def route_text(
    route: Route, size: Size, guilty: Collection[Cell] = (), holes: Collection[Cell] = ()
) -> str:
    """The route as arrows, with row and column numbers, and guilty cells between `!` marks."""
    geometry, guilty, pitch = route.geometry, set(guilty), _pitch(3, route.geometry)
    signs = dict.fromkeys(holes, "#") | path_arrows(route.cells, geometry)
    signs |= {route.start: "S", route.goal: "G"}
    lines = ["    " + "".join(f"{col:>2}".ljust(pitch) for col in range(size.cols))]
    for row in range(size.rows):
        cells = [(signs.get((row, c), "."), (row, c) in guilty) for c in range(size.cols)]
        parts = ((f"!{sign}!" if bad else f" {sign}").ljust(pitch) for sign, bad in cells)
        lines.append(f"{row:>3} {_indent(row, pitch, geometry)}{''.join(parts)}")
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


def path_arrows(path: Sequence[Cell], geometry: Geometry = SQUARE) -> dict[Cell, str]:
    return {a: ARROWS.get(geometry.names[geometry.direction(a, b)], "*") for a, b in pairwise(path)}


def _cells(cells: Sequence[Cell]) -> str:
    return " ".join(map(show, cells)) if 0 < len(cells) <= 3 else f"({len(cells)} cells)"

"""The grid of a colour maze as shapes, in units of one cell."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from cpmaze.errors import CpmazeError
from cpmaze.puzzle.grid import Cell, Size
from cpmaze.puzzle.rules import Puzzle
from cpmaze.rendering.palette import Look
from cpmaze.rendering.scene import INK, PAPER, Box, Disc, Group, Label, Shape
from cpmaze.rendering.scene import Polyline as Line

CELL = 20  # a cell's side before the board is scaled to its place
MAX_DRAWN_SIDE = 512


def board_shapes(
    puzzle: Puzzle,
    palette: Sequence[Look],
    path: Sequence[Cell] = (),
    bright: Collection[Cell] | None = None,
) -> list[Shape]:
    """Cells outside `bright`, or else outside the path, are faded so that those stand out."""
    if max(puzzle.size) > MAX_DRAWN_SIDE:
        raise CpmazeError(
            f"a {puzzle.size} colour maze is past the limit for pictures, "
            f"{MAX_DRAWN_SIDE}x{MAX_DRAWN_SIDE}"
        )
    under_line = set(path)
    if bright is None and path:
        bright = under_line
    faded = [look.faded() for look in palette]
    tiles: list[Shape] = []
    symbols: list[Shape] = []
    for cell in puzzle.size.cells():
        look = (palette if bright is None or cell in bright else faded)[puzzle.color(cell)]
        x, y = centre(cell)
        tiles.append(tile(look, x, y, CELL))
        if cell not in under_line:
            symbols += look.mark(x, y, CELL * (0.27 if look.fill == PAPER else 0.2))
    ends = [(cell, "S") for cell in puzzle.starts] + [(cell, "G") for cell in sorted(puzzle.goals)]
    markers = [
        shape
        for cell, letter in ends
        for shape in _end_marker(cell, letter, palette[puzzle.color(cell)])
    ]
    return [
        Group("cells", tiles),
        Group("symbols", symbols),
        Group("solution", path_line(path, CELL * min(0.55, 0.22 + max(puzzle.size) / 200))),
        Group("ends", markers),
    ]


def centre(cell: Cell) -> tuple[float, float]:
    return (cell[1] + 0.5) * CELL, (cell[0] + 0.5) * CELL


def tile(look: Look, x: float, y: float, side: float) -> Box:
    if look.fill == PAPER:
        return Box(x - side / 2, y - side / 2, side, side, PAPER, look.ink, side * 0.025)
    half = side * 0.47
    return Box(x - half, y - half, 2 * half, 2 * half, look.fill, radius=side * 0.12)


def path_line(path: Sequence[Cell], width: float, color: str = INK) -> list[Shape]:
    corners = [
        centre(cell)
        for i, cell in enumerate(path)
        if i in (0, len(path) - 1)
        or (path[i - 1][0] + path[i + 1][0], path[i - 1][1] + path[i + 1][1])
        != (2 * cell[0], 2 * cell[1])
    ]
    return [Line(corners, color, width)] if len(path) > 1 else []


def badge(x: float, y: float, radius: float, letter: str) -> list[Shape]:
    """The sign of a start or a goal."""
    return [
        Disc(x, y, radius, INK, PAPER, radius * 0.16),
        Label(x, y + radius * 0.47, letter, radius * 1.3, PAPER, bold=True),
    ]


def fit(size: Size, side: float) -> float:
    """The scale at which the board's longer side has this length."""
    return side / (max(size) * CELL)


def _end_marker(cell: Cell, letter: str, look: Look) -> list[Shape]:
    """The badge covers the symbol, so the symbol moves to a corner."""
    x, y = centre(cell)
    half, shift = CELL / 2, CELL * 0.09
    return [
        Box(x - half, y - half, CELL, CELL, look.fill, INK, CELL * 0.08, CELL * 0.12),
        *badge(x + shift, y + shift, CELL * 0.32, letter),
        *look.mark(x - CELL * 0.28, y - CELL * 0.28, CELL * 0.125),
    ]

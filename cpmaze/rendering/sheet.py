"""A whole maze picture: title, board, pointers to the ends, legend and rule."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from cpmaze.analysis.walks import solve
from cpmaze.errors import CpmazeError
from cpmaze.puzzle.grid import Cell, Size
from cpmaze.puzzle.maze import Maze, as_puzzle
from cpmaze.puzzle.rules import Puzzle
from cpmaze.rendering.board import CELL, badge, board_shapes, centre, fit, tile
from cpmaze.rendering.palette import Look, looks
from cpmaze.rendering.scene import (
    INK,
    Group,
    Label,
    Polygon,
    Scene,
    Shape,
    plain_text,
    text_width,
    wrap,
)

SIDE, MARGIN = 560.0, 42.0
TITLE_SIZE, TEXT_SIZE, MAX_TITLE = 28, 16, 200
SWATCH, ARROW, LEGEND_ROW = 30.0, 26.0, 60.0
PIXELS_PER_CELL = 16  # at least, so that symbols stay clear in a large PNG


def maze_scene(
    maze: Maze | Puzzle,
    *,
    path: Sequence[Cell] = (),
    title: str | None = None,
    theme: str = "color",
    bright: Collection[Cell] | None = None,
) -> Scene:
    puzzle = as_puzzle(maze)
    palette = looks(puzzle.colors, theme)
    scale = fit(puzzle.size, SIDE)
    width = SIDE + 2 * MARGIN
    shapes = heading(title, width)
    top = MARGIN + len(shapes) * TITLE_SIZE * 1.25
    left = (width - puzzle.size.cols * CELL * scale) / 2
    shapes.append(Group("board", board_shapes(puzzle, palette, path, bright), left, top, scale))
    if len(puzzle.starts) == len(puzzle.goals) == 1:
        pointers = [
            *_pointers(puzzle.size, puzzle.starts[0], "S", scale),
            *_pointers(puzzle.size, min(puzzle.goals), "G", scale),
        ]
        shapes.append(Group("pointers", pointers, left, top))
    y = top + puzzle.size.rows * CELL * scale + MARGIN + SWATCH / 2
    order = [palette[color] for color in puzzle.sequence]
    for first in range(0, len(order), 8):
        again = order[:1] if first + 8 >= len(order) else []
        shapes.append(Group(f"legend{first or ''}", _legend(order[first : first + 8] + again), y=y))
        y += LEGEND_ROW
    for line in wrap(rule_sentence(theme), TEXT_SIZE, width - 20):
        shapes.append(Label(width / 2, y, line, TEXT_SIZE))
        y += TEXT_SIZE * 1.3
    resolution = max(2, PIXELS_PER_CELL / (CELL * scale))
    return Scene(width, y + 4, shapes, plain_text(title or "Colour maze"), resolution)


def rule_sentence(theme: str) -> str:
    kind = "symbol" if theme == "bw" else "colour"
    return f"Go from S to G by steps up, down, left or right, always onto the next {kind}."


def solution_of(maze: Maze | Puzzle) -> tuple[Cell, ...]:
    """The path that an answer key shows. It is searched for, since a file may have been edited."""
    path = solve(maze).path
    if not path:
        raise CpmazeError("this maze has no solution to show")
    return path


def heading(title: str | None, width: float) -> list[Shape]:
    """One label for each line of the title."""
    text = plain_text(title or "")
    if len(text) > MAX_TITLE:
        raise CpmazeError(f"the title has {len(text)} characters; a picture holds {MAX_TITLE}")
    return [
        Label(width / 2, TITLE_SIZE * (1.15 + 1.25 * row), line, TITLE_SIZE, bold=True)
        for row, line in enumerate(wrap(text, TITLE_SIZE, width - MARGIN))
    ]


def _legend(order: Sequence[Look]) -> list[Shape]:
    """Swatches joined by arrows. The last row ends on the first colour, to show the cycle."""
    pitch = min(SWATCH + 2 * ARROW, (SIDE + MARGIN) / len(order))
    x = MARGIN + (SIDE - pitch * (len(order) - 1)) / 2
    shapes: list[Shape] = []
    for place, look in enumerate(order):
        name = plain_text(look.name)[:20]
        size = min(14, 14 * (pitch - 4) / max(1, text_width(name, 14)))
        shapes += [tile(look, x, 0, SWATCH), *look.mark(x, 0, SWATCH * 0.25)]
        shapes.append(Label(x, SWATCH / 2 + 16, name, size))
        if place:
            tip = x - pitch / 2 + 9
            arrow = [(0, 0), (-8, -6), (-8, -1.6), (-18, -1.6), (-18, 1.6), (-8, 1.6), (-8, 6)]
            shapes.append(Polygon([(tip + a, b) for a, b in arrow], INK))
        x += pitch
    return shapes


def _pointers(size: Size, cell: Cell, letter: str, scale: float) -> list[Shape]:
    """Signs in the margin that find an end even among thousands of cells: one beside an end on
    the border, or else one for its row and one for its column."""
    row, col = cell
    x, y = (place * scale for place in centre(cell))
    width, height = size.cols * CELL * scale, size.rows * CELL * scale
    by_column = (x, 0, 0, -1) if 2 * row < size.rows else (x, height, 0, 1)
    by_row = (0, y, -1, 0) if 2 * col < size.cols else (width, y, 1, 0)
    if row in (0, size.rows - 1):
        places = [by_column]
    elif col in (0, size.cols - 1):
        places = [by_row]
    else:
        places = [by_column, by_row] if max(size) > 20 else []
    shapes: list[Shape] = []
    for px, py, dx, dy in places:
        tip = [(3, 0), (13, 7), (13, -7)]
        shapes += badge(px + 22 * dx, py + 22 * dy, 12, letter)
        shapes.append(Polygon([(px + a * dx + b * dy, py + a * dy + b * dx) for a, b in tip], INK))
    return shapes

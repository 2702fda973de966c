"""A whole maze picture: title, grid, pointers to the ends, legend and instruction."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from cpmaze.errors import CpmazeError
from cpmaze.files.text import plain_lines
from cpmaze.puzzle.grid import Cell
from cpmaze.puzzle.maze import Maze, as_puzzle
from cpmaze.puzzle.rules import Puzzle
from cpmaze.writing.graphics.scene import INK, THINNEST_LINE, Group, Label, Polyline, Scene, Shape
from cpmaze.writing.graphics.typesetting import Block, paragraph, text_width
from cpmaze.writing.options import OutputOptions
from cpmaze.writing.worksheets.cells import grid_shapes
from cpmaze.writing.worksheets.legend import legend
from cpmaze.writing.worksheets.outlines import (
    CELL,
    fit,
)
from cpmaze.writing.worksheets.start_and_goal import pointers, with_fitting_ends
from cpmaze.writing.worksheets.wording import default_title, instruction

SIDE, MARGIN = 560.0, 42.0
TITLE_SIZE, TEXT_SIZE, SIGN_SIZE = 28, 15, 9
MAX_TITLE = 200
PIXELS_PER_CELL = 16  # at least, so that symbols stay clear in a large PNG
FINE_GRID = 60  # cells on a side, beyond which a printer's thinnest line would drown them
PLAIN = OutputOptions()


def maze_scene(
    maze: Maze | Puzzle,
    *,
    path: Sequence[Cell] = (),
    title: str | None = None,
    style: OutputOptions = PLAIN,
    bright: Collection[Cell] | None = None,
) -> Scene:
    puzzle = as_puzzle(maze)
    style, least = sheet_style(puzzle, style), least_text(puzzle)
    scale, width = fit(puzzle.size, SIDE, puzzle.geometry), SIDE + 2 * MARGIN
    wide, high = puzzle.geometry.extent(puzzle.size)
    shapes: list[Shape] = []
    y = 0.0

    def add(name: str, block: Block, above: float) -> None:
        nonlocal y
        if block.shapes:
            shapes.append(Group(name, block.shapes, MARGIN, y + above))
            y += above + block.height

    if style.name_line:
        add("name", name_line(style, SIDE, TEXT_SIZE), 8)
    size = TITLE_SIZE if len(title or "") <= MAX_TITLE else TEXT_SIZE
    add("heading", paragraph(title or "", size, SIDE, True, style.is_grey), 8)
    left, top = (width - wide * CELL * scale) / 2, y + MARGIN
    shapes += [
        Group("board", grid_shapes(puzzle, style, path, bright, least), left, top, scale),
        Group("pointers", pointers(puzzle, style, scale, 12), left, top),
    ]
    y = top + high * CELL * scale
    y += MARGIN - 8
    add("order", legend(puzzle, style, SIDE, TEXT_SIZE), 12)
    add("rule", paragraph(instruction(puzzle, style), TEXT_SIZE, SIDE, grey=style.is_grey), 12)
    return Scene(
        width,
        y + 16,
        shapes,
        " ".join(plain_lines(title or "")) or default_title(puzzle, style),
        pixels_per_point=max(2, PIXELS_PER_CELL / (CELL * scale)),
        thinnest=THINNEST_LINE if max(puzzle.size) <= FINE_GRID else 0,
    )


def least_text(puzzle: Puzzle) -> float:
    """In the grid's units. Any larger, and a sign would hide its cell's own tile."""
    return min(SIGN_SIZE / fit(puzzle.size, SIDE, puzzle.geometry), CELL / 2)


def sheet_style(puzzle: Puzzle, style: OutputOptions) -> OutputOptions:
    return with_fitting_ends(style, [(puzzle, least_text(puzzle))])


def check_heading(title: str | None) -> None:
    lines = plain_lines(title or "")
    if (length := len(" ".join(lines))) > MAX_TITLE:
        raise CpmazeError(f"the title has {length} characters; a picture holds {MAX_TITLE}")


def name_line(style: OutputOptions, width: float, size: float) -> Block:
    """Room to write a name and a date."""
    shapes: list[Shape] = []
    base = size * 2
    for word, left, right in (style.phrases.name, 0, 0.6), (style.phrases.date, 0.64, 1):
        length = text_width(word, size)
        line = [(left * width + length + size / 2, base + 2), (right * width - 1, base + 2)]
        shapes += [Label(left * width + length / 2, base, word, size), Polyline(line, INK, 0.9)]
    return Block(shapes, base + size * 0.6)

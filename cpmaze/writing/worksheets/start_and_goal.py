"""The signs of the start and the goal, inside the grid and beside it."""

from __future__ import annotations

from dataclasses import replace

from cpmaze.files.text import plain_text
from cpmaze.puzzle.grid import Cell
from cpmaze.puzzle.rules import HOLE, Puzzle
from cpmaze.puzzle.tiles import Tile
from cpmaze.writing.graphics.scene import INK, PAPER, Box, Disc, Label, Polygon, Shape
from cpmaze.writing.graphics.typesetting import text_width
from cpmaze.writing.options import OutputOptions
from cpmaze.writing.worksheets.looks import CELL, Look, centre
from cpmaze.writing.worksheets.wording import end_signs

LETTER = 1.3  # a badge's text, as a share of its radius
SMALL = 20  # cells on a side, up to which an end is easy to find
CROWDED, HALO = 24, "#9c9ca0"  # cells on a side, beyond which an end gets a halo
POINTER = 2.9  # the room that a pointer takes beside the grid, in radii of its badge
WORD, LARGEST_WORD = 0.2, 0.3  # the size of a word at an end, in cells


def badge(x: float, y: float, radius: float, letter: str) -> list[Shape]:
    return [Disc(x, y, radius, INK, PAPER, radius * 0.16), _letter(x, y, letter, radius * LETTER)]


def _round_sign(x: float, y: float, radius: float, sign: Tile, style: OutputOptions) -> list[Shape]:
    """A picture on a white disc, or else a badge with the word's first letter."""
    if sign.kind == "label":
        return badge(x, y, radius, plain_text(sign.name)[:1].upper())
    look = Look(sign.name, "", PAPER, INK, sign, 1.3, grey=style.is_grey)
    # The ring comes last, since a picture's square has opaque corners.
    ring = Disc(x, y, radius, None, INK, radius * 0.13)
    return [Disc(x, y, radius, PAPER), *look.mark(x, y, radius), ring]


def end_markers(
    puzzle: Puzzle, palette: list[Look], style: OutputOptions, least: float
) -> list[Shape]:
    """`least` is the smallest size of text, for which a sign may outgrow its cell."""
    shapes: list[Shape] = []
    for cell, sign in _ends(puzzle, style):
        look, (x, y) = palette[puzzle.color(cell)], centre(cell)
        if has_tags(puzzle, style):
            shapes += _solid(x, y, look)
        elif style.is_grey:
            shapes += _black(x, y, sign.name, look, least)
        else:
            shapes += _colored(x, y, sign.name, look, least, framed=not puzzle.fences)
    return shapes


def has_tags(puzzle: Puzzle, style: OutputOptions) -> bool:
    """Whether an end keeps its own tile in full, with its sign on the cell's edge."""
    return bool(puzzle.tiles or style.ends)


def rim(puzzle: Puzzle, style: OutputOptions, radius: float, cell: float) -> float:
    """The room that the signs may take on each side of a grid whose cells have this side."""
    if max(puzzle.size) > SMALL:
        return POINTER * radius
    tags = [_tag_radius(sign) * cell for sign in end_signs(puzzle, style)]
    return max(radius, *tags) if has_tags(puzzle, style) else max(radius / 2, cell * 0.06)


def _tag_radius(sign: Tile) -> float:
    """In cells."""
    return 0.36 if sign.kind != "label" else 0.24 if len(sign.name) == 1 else 0.15


def halos(puzzle: Puzzle, style: OutputOptions) -> list[Shape]:
    """Among hundreds of black symbols even a solid cell is small, and a larger sign would hide its
    neighbours. A grey disc beneath them hides nothing."""
    side = max(puzzle.size)
    if not style.is_grey or puzzle.tiles or side <= CROWDED or len(_ends(puzzle, style)) > 2:
        return []
    shapes: list[Shape] = []
    for (row, col), _ in _ends(puzzle, style):
        room = min(row, col, puzzle.size.rows - 1 - row, puzzle.size.cols - 1 - col)
        radius = min(max(1.2, side / 22), room + 1.2)  # so that it keeps out of a page's margin
        shapes.append(Disc(*centre((row, col)), CELL * radius, HALO))
    return shapes


def end_tags(puzzle: Puzzle, style: OutputOptions, least: float) -> list[Shape]:
    """A word lies along the cell's top or bottom. Any other sign, or a word with no room, is on
    the corner that the fewest fences touch."""
    shapes: list[Shape] = []
    posts = [post for a, b in puzzle.fences for post in (b, (a[0] + 1, a[1] + 1))]
    ends = _ends(puzzle, style)
    for (row, col), sign in ends:
        size = max(least, CELL * WORD)
        if (
            sign.kind == "label"
            and len(sign.name) > 1
            and (style.ends or size <= CELL * LARGEST_WORD)
        ):
            above = ((row - 1, col), (row, col)) in puzzle.fences or (row - 1, col) in dict(ends)
            shapes += _word((col + 0.5) * CELL, (row + above) * CELL, sign.name, size, puzzle)
            continue
        corners = [(row + down, col + right) for down in (0, 1) for right in (0, 1)]
        y, x = min(corners, key=posts.count)
        radius = CELL * _tag_radius(sign)
        shapes += _round_sign(x * CELL, y * CELL, max(radius, least / LETTER), sign, style)
    return shapes


def _word(x: float, y: float, word: str, size: float, puzzle: Puzzle) -> list[Shape]:
    width, height = text_width(word := plain_text(word), size, True) + size, size * 1.35
    x = max(width / 2 - size / 2, min(x, puzzle.size.cols * CELL - width / 2 + size / 2))
    box = Box(x - width / 2, y - height / 2, width, height, INK, PAPER, size * 0.12, height / 2)
    return [box, _letter(x, y, word, size)]


def pointers(puzzle: Puzzle, style: OutputOptions, scale: float, radius: float) -> list[Shape]:
    """Signs in the margin that find an end even among thousands of cells: one beside an end on
    the border, or else one for its row and one for its column."""
    if not len(puzzle.starts) == len(puzzle.goals) == 1 or max(puzzle.size) <= SMALL:
        return []
    shapes: list[Shape] = []
    taken: list[tuple[float, float]] = []
    unit = radius / 12
    for cell, sign in _ends(puzzle, style):
        for px, py, dx, dy in _places(puzzle, cell, scale):
            x, y = px + 22 * unit * dx, py + 22 * unit * dy
            for other in taken:  # two ends in one row or column would hide each other's sign
                gap = (x - other[0]) + (y - other[1])
                if abs(x - other[0]) + abs(y - other[1]) < 2 * radius:
                    shift = (2 * radius if gap >= 0 else -2 * radius) - gap
                    x, y = x + shift * abs(dy), y + shift * abs(dx)
            taken.append((x, y))
            base = [(x + (b * dy - 9 * dx) * unit, y + (b * dx - 9 * dy) * unit) for b in (7, -7)]
            shapes += _round_sign(x, y, radius, sign, style)
            shapes.append(Polygon([(px + 3 * unit * dx, py + 3 * unit * dy), *base], INK))
    return shapes


def _ends(puzzle: Puzzle, style: OutputOptions) -> list[tuple[Cell, Tile]]:
    start, goal = end_signs(puzzle, style)
    ends = [(cell, start) for cell in puzzle.starts] + [(c, goal) for c in sorted(puzzle.goals)]
    return [end for end in ends if puzzle.color(end[0]) != HOLE]  # a row of goals may have holes


def _places(puzzle: Puzzle, cell: Cell, scale: float) -> list[tuple[float, float, int, int]]:
    (row, col), size = cell, puzzle.size
    x, y = (place * scale for place in centre(cell))
    width, height = size.cols * CELL * scale, size.rows * CELL * scale
    by_column = (x, 0.0, 0, -1) if 2 * row < size.rows else (x, height, 0, 1)
    by_row = (0.0, y, -1, 0) if 2 * col < size.cols else (width, y, 1, 0)
    if row in (0, size.rows - 1):
        return [by_column]
    if col in (0, size.cols - 1):
        return [by_row]
    return [by_column, by_row]


def _letter(x: float, y: float, letter: str, size: float) -> Label:
    return Label(x, y + size * 0.36, letter, size, PAPER, bold=True)


def _square(x: float, y: float, side: float, fill: str) -> Box:
    return Box(x - side / 2, y - side / 2, side, side, fill, radius=side * 0.1)


def _colored(
    x: float, y: float, letter: str, look: Look, least: float, framed: bool
) -> list[Shape]:
    """The badge covers the symbol, so the symbol moves to a corner. Among fences, a frame would
    look like four more."""
    half, shift = CELL / 2, CELL * 0.09
    frame = Box(x - half, y - half, CELL, CELL, look.fill, INK, CELL * 0.08, CELL * 0.12)
    return [
        frame if framed else look.ground(x, y, CELL),
        *badge(x + shift, y + shift, max(CELL * 0.32, least / LETTER), letter),
        *_small_mark(look, x - CELL * 0.28, y - CELL * 0.28, CELL * 0.25, least),
    ]


def _black(x: float, y: float, letter: str, look: Look, least: float) -> list[Shape]:
    """The only solid cells of the grid, with the symbol in white in a corner."""
    size = max(CELL * 0.62, least)
    side = max(CELL, size * 1.25)
    inverse = replace(look, ink=PAPER, fill=INK)
    return [
        _square(x, y, side, INK),
        _letter(x + side * 0.11, y + side * 0.1, letter, size),
        *_small_mark(inverse, x - side * 0.29, y - side * 0.29, side * 0.24, least),
    ]


def _small_mark(look: Look, x: float, y: float, size: float, least: float) -> list[Shape]:
    too_small = look.tile.kind == "label" and size < least
    return [] if too_small else look.mark(x, y, size / look.reach)


def _solid(x: float, y: float, look: Look) -> list[Shape]:
    square = _square(x, y, CELL, INK)
    if look.tile.kind == "label" and not look.tile.painted:
        return [square, *replace(look, ink=PAPER).mark(x, y, CELL)]
    side = CELL * (1 if look.tile.kind == "label" else 0.88)
    return [square, Disc(x, y, CELL * 0.47, look.fill), *look.mark(x, y, side)]

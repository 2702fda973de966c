"""The signs of the start and the goal, inside the grid and beside it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from cpmaze.files.text import plain_text
from cpmaze.puzzle.geometry import SQUARE
from cpmaze.puzzle.grid import Cell
from cpmaze.puzzle.rules import HOLE, Puzzle
from cpmaze.puzzle.tiles import Tile
from cpmaze.writing.graphics.palette import is_dark
from cpmaze.writing.graphics.runs import letters_of
from cpmaze.writing.graphics.scene import INK, PAPER, Box, Disc, Label, Polygon, Shape
from cpmaze.writing.graphics.typesetting import fitted, text_width
from cpmaze.writing.options import OutputOptions
from cpmaze.writing.worksheets.looks import Look
from cpmaze.writing.worksheets.outlines import (
    CELL,
    as_cell_shape,
    centre,
    is_box,
    nook,
    part_of,
)
from cpmaze.writing.worksheets.wording import end_signs

LETTER = 1.3  # a badge's text, as a share of its radius
SMALL = 20  # cells on a side, up to which an end is easy to find
CROWDED, HALO = 24, "#9c9ca0"  # cells on a side, beyond which an end gets a halo
POINTER = 2.9  # the room that a pointer takes beside the grid, in radii of its badge
WORD_ROOM = 0.94  # the width that a word at an end may take, in cells


def badge(x: float, y: float, radius: float, letter: str) -> list[Shape]:
    return [Disc(x, y, radius, INK, PAPER, radius * 0.16), _letter(x, y, letter, radius * LETTER)]


def _round_sign(x: float, y: float, radius: float, sign: Tile, style: OutputOptions) -> list[Shape]:
    """A picture on a white disc, or else a badge with the word's first letter."""
    if sign.kind == "label":
        return badge(x, y, radius, _initial(sign))
    look = Look(sign.name, "", PAPER, INK, sign, 1.3, grey=style.is_grey)
    # The ring comes last, since a picture's square has opaque corners.
    ring = Disc(x, y, radius, None, INK, radius * 0.13)
    return [Disc(x, y, radius, PAPER), *look.mark(x, y, radius), ring]


def with_fitting_ends(style: OutputOptions, grids: Iterable[tuple[Puzzle, float]]) -> OutputOptions:
    """If a word would not fit its cell at a grid's least size of text, all ends get initials. The
    instruction and the legend take their signs from the style too, and so agree with the grid."""

    def fits(sign: Tile, least: float) -> bool:
        width = text_width(plain_text(sign.name), least, True)
        return not _is_word(sign) or (width <= CELL * WORD_ROOM and least <= CELL / 2)

    if all(fits(sign, least) for puzzle, least in grids for sign in end_signs(puzzle, style)):
        return style
    signs = [Tile("label", _initial(s)) if _is_word(s) else s for s in style.ends or ()]
    if len(set(signs)) < 2:
        signs = [Tile("label", style.phrases.start), Tile("label", style.phrases.goal)]
    return replace(style, ends=(signs[0], signs[1]))


def end_markers(
    puzzle: Puzzle, palette: list[Look], style: OutputOptions, least: float
) -> tuple[list[Shape], list[Shape]]:
    """The ends' cells, and any signs to lie over them. `least` is the smallest size of text."""
    cells: list[Shape] = []
    tags: list[Shape] = []
    for cell, sign in _ends(puzzle, style):
        look, (x, y) = palette[puzzle.color(cell)], centre(cell, puzzle.geometry)
        if sign.kind == "label" and least > CELL * (0.56 if puzzle.tiles else 0.85):
            # In an answer key, there may be no room for both.
            side = max(CELL, least * 0.8)
            cells += [_solid(x, y, side, look), _letter(x, y, plain_text(sign.name), least)]
        elif puzzle.tiles or sign.kind != "label" or _is_word(sign):
            under, over = _framed(x, y, sign, look, least)
            cells, tags = cells + under, tags + over
        elif style.is_grey:
            cells += _black(x, y, plain_text(sign.name), look, least)
        else:
            cells += _colored(x, y, plain_text(sign.name), look, least, framed=not puzzle.fences)
    return cells, tags


def rim(puzzle: Puzzle, radius: float, cell: float) -> float:
    """The room that the signs may take on each side of a grid whose cells have this side."""
    return POINTER * radius if max(puzzle.size) > SMALL else max(radius / 2, cell * 0.06)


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
        shapes.append(Disc(*centre((row, col), puzzle.geometry), CELL * radius, HALO))
    return shapes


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
    x, y = (place * scale for place in centre(cell, puzzle.geometry))
    width, height = (side * CELL * scale for side in puzzle.geometry.extent(size))
    by_column = (x, 0.0, 0, -1) if 2 * row < size.rows else (x, height, 0, 1)
    by_row = (0.0, y, -1, 0) if 2 * col < size.cols else (width, y, 1, 0)
    if row in (0, size.rows - 1):
        return [by_column]
    if col in (0, size.cols - 1):
        return [by_row]
    return [by_column, by_row]


def _letter(x: float, y: float, letter: str, size: float) -> Label:
    return Label(x, y + size * 0.36, letter, size, PAPER, bold=True)


def _solid(x: float, y: float, side: float, look: Look) -> Box | Polygon:
    box = Box(x - side / 2, y - side / 2, side, side, INK, radius=side * 0.1)
    return as_cell_shape(box, look.geometry)


def _is_word(sign: Tile) -> bool:
    return sign.kind == "label" and len(letters_of(sign.name)) > 1


def _initial(sign: Tile) -> str:
    return letters_of(plain_text(sign.name).title() or "?")[0]


def _framed(
    x: float, y: float, sign: Tile, look: Look, least: float
) -> tuple[list[Shape], list[Shape]]:
    """A black frame, with the sign in its upper part and the cell's own tile in the lower."""
    drop = 0 if is_box(look.geometry) else CELL * 0.12  # a pointed top has no room for the sign
    top, edge = y - CELL / 2 + drop, CELL * 0.05
    if sign.kind == "label":
        name = plain_text(sign.name)
        size = max(
            least, fitted(name, CELL * (0.25 if _is_word(sign) else 0.33), CELL * 0.86, True)
        )
        band = min(max(size * 1.1, CELL * 0.32), CELL * 0.47)
        over: list[Shape] = [_letter(x, top + band / 2, name, size)]
    else:
        band = CELL * 0.56 - drop
        picture = replace(look, tile=sign, fill=PAPER, reach=1, corner=None, geometry=SQUARE)
        over = [
            Box(x - CELL * 0.33, top + edge, CELL * 0.66, band - 2 * edge, PAPER, radius=2 * edge),
            *picture.mark(x, top + band / 2, CELL, band - 1.5 * edge),
        ]
    height, frame = CELL - band - edge - 1.2 * drop, _solid(x, y, CELL, look)
    if look.tile.kind == "label":  # with room for marks above and below, if it stays legible
        look = replace(look, reach=min(look.reach, max(0.7 * height, least) / CELL))
    panel: Shape = Box(
        x - CELL / 2 + edge, top + band, CELL - 2 * edge, height, look.fill, radius=edge
    )
    cap: Shape = Box(x - CELL / 2, top, CELL, band, INK, radius=CELL * 0.1)
    if isinstance(frame, Polygon):
        inner = [
            (x + a * (CELL - 2 * edge), y + b * (CELL - 2 * edge)) for a, b in look.geometry.outline
        ]
        panel = part_of(Polygon(inner, look.fill), top + band, below=True)
        cap = part_of(Polygon(inner, INK), top + band, below=False)
    return [frame, panel, *look.mark(x, top + band + height / 2, CELL, height)], [cap, *over]


def _colored(
    x: float, y: float, letter: str, look: Look, least: float, framed: bool
) -> list[Shape]:
    """The badge covers the symbol, so the symbol moves to a corner. Among fences, a frame would
    look like four more."""
    half, radius = CELL / 2, max(CELL * 0.32, least / LETTER)
    box = Box(x - half, y - half, CELL, CELL, look.fill, INK, CELL * 0.08, CELL * 0.12)
    frame, (right, down) = as_cell_shape(box, look.geometry), nook(look.geometry)
    shift = min(CELL * 0.09, half - radius)
    if shift < CELL * 0.08:  # a badge would hide the colour too
        ink = PAPER if is_dark(look.fill) else INK
        return [frame, _letter(x, y, letter, least)._replace(fill=ink)]
    return [
        frame if framed else look.ground(x, y, CELL),
        *badge(x - right * shift, y - down * shift, radius, letter),
        *_small_mark(look, x + right * CELL * 0.28, y + down * CELL * 0.28, CELL * 0.25, least),
    ]


def _black(x: float, y: float, letter: str, look: Look, least: float) -> list[Shape]:
    """The only solid cells of the grid, with the symbol in white in a corner."""
    inverse = replace(look, ink=PAPER, fill=INK)
    right, down = nook(look.geometry)
    return [
        _solid(x, y, CELL, look),
        _letter(x - right * CELL * 0.11, y - down * CELL * 0.1, letter, max(CELL * 0.62, least)),
        *_small_mark(inverse, x + right * CELL * 0.29, y + down * CELL * 0.29, CELL * 0.24, least),
    ]


def _small_mark(look: Look, x: float, y: float, size: float, least: float) -> list[Shape]:
    too_small = look.tile.kind == "label" and size < least
    return [] if too_small else look.mark(x, y, size / look.reach)

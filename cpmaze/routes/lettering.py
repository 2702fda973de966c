"""Routes that write words: along an underline, with a detour round each letter."""

from __future__ import annotations

import unicodedata

from cpmaze.errors import CpmazeError, quote, setting
from cpmaze.puzzle.geometry import Geometry
from cpmaze.puzzle.grid import MAX_BUILD_SIDE, Cell, Size
from cpmaze.puzzle.route import Route
from cpmaze.routes.glyphs import HEIGHT, PLAINER, glyph
from cpmaze.routes.tracing import Possible, join, outline, without_touches

# Lengths in the glyphs' pixels, each of which is two cells or more.
LETTER_GAP, SPACE = 2, 3
GROUND = HEIGHT + 1  # each letter stands on a short stem, clear of the underline
LINE_PITCH = GROUND + 2
MARGIN, SIDE = 2, 3  # cells above and below the text, and beside it
CAN_WRITE = "a route can write A-Z with their accents, 0-9 and spaces"
DEFAULT_WIDTH = 90  # cells; longer texts are wrapped at spaces when no size is given


def text_route(text: str, size: Size | None, geometry: Geometry, possible: Possible) -> Route:
    """Write the text as large as it fits, or with no size, on the smallest grid that holds it."""
    words = _words(text)
    layouts = [_wrap(words, width // 2) for width in (DEFAULT_WIDTH, MAX_BUILD_SIDE - 8)]
    sizes = [_needed(lines, 2) for lines in layouts]
    needed = next((fit for fit in sizes if max(fit) <= MAX_BUILD_SIDE), None)
    if needed is None:
        raise CpmazeError(
            f"{quote(text)} needs a grid of {sizes[-1]}, past the limit for builds, "
            f"{MAX_BUILD_SIDE}x{MAX_BUILD_SIDE}; shorten it, or break it with spaces"
        )
    size = size or needed
    fitted = False
    for scale in range(size.rows // HEIGHT, 1, -1):
        lines = _wrap(words, (size.cols - 2 * SIDE - 1) // scale)
        rows, cols = _needed(lines, scale)
        if rows <= size.rows and cols <= size.cols:
            fitted = True
            top, left = MARGIN + (size.rows - rows) // 2, SIDE + (size.cols - cols) // 2
            cells = [(top + row, left + col) for row, col in _write(lines, scale)]
            if possible(route := Route(without_touches(cells, geometry), size, None, geometry)):
                return route
    if fitted:
        raise CpmazeError(
            f"{quote(text)} is impossible with these colours on {size}: it needs ",
            setting("size", _needed(layouts[0], 3)),
        )
    raise CpmazeError(
        f"the {size} grid is too small for {quote(text)}: it needs ", setting("size", needed)
    )


def _words(text: str) -> list[str]:
    """In capitals."""
    wanted = " ".join(unicodedata.normalize("NFC", text.upper()).split())
    written = "".join(map(_nearest, wanted.translate(PLAINER)))
    if not written:
        raise CpmazeError(f"the text is empty; {CAN_WRITE}")
    if written != wanted:
        raise CpmazeError(
            f"a route cannot draw every letter of {quote(wanted)}; the nearest text that it can "
            f"draw is {quote(written)}"
        )
    return written.split()


def _nearest(char: str) -> str:
    base, *marks = list(unicodedata.normalize("NFD", char))
    wishes = (char, *(unicodedata.normalize("NFC", base + mark)[0] for mark in marks), base)
    drawn = [wish for wish in wishes if wish == " " or glyph(wish)]
    if not drawn:
        raise CpmazeError(f"the text has {quote(char)}; {CAN_WRITE}")
    return max(drawn, key=lambda wish: wish != base)


def _rows(char: str) -> tuple[str, ...]:
    return glyph(char) or ()


def _headroom(line: str) -> int:
    """The rows that accents take above a line."""
    return max(len(_rows(char)) for char in line) - HEIGHT


def _width(line: str) -> int:
    glyphs = [len(_rows(char)[0]) + LETTER_GAP if char != " " else SPACE for char in line]
    return sum(glyphs) - LETTER_GAP


def _wrap(words: list[str], width: int) -> list[str]:
    lines = words[:1]
    for word in words[1:]:
        longer = f"{lines[-1]} {word}"
        lines[-1:] = [longer] if _width(longer) <= width else [lines[-1], word]
    return lines


def _needed(lines: list[str], scale: int) -> Size:
    height = LINE_PITCH * (len(lines) - 1) + GROUND + sum(map(_headroom, lines))
    return Size(scale * height + 2 * MARGIN + 1, scale * max(map(_width, lines)) + 2 * SIDE + 1)


def _write(lines: list[str], scale: int) -> list[Cell]:
    """Odd lines are walked from the right, so that each begins where the last one ended."""
    width = max(map(_width, lines))
    corners: list[Cell] = []
    for number, line in enumerate(lines):
        top = number * LINE_PITCH + sum(map(_headroom, lines[: number + 1]))
        left = (width - _width(line)) // 2
        ground = (top + GROUND) * scale
        stroke = [(ground, -SIDE)]
        for char in line:
            if char != " ":
                stroke += [((top + r) * scale, (left + c) * scale) for r, c in _go_round(char)]
            left += _width(char) + LETTER_GAP
        stroke.append((ground, width * scale + SIDE))
        corners += stroke[::-1] if number % 2 else stroke
    return join(corners)


def _go_round(char: str) -> list[Cell]:
    """The pixel corners up the left of a glyph's foot, round the glyph, and down the right."""
    rows = _rows(char)
    foot = rows[-1].index("o")
    numbered = enumerate(rows, HEIGHT - len(rows))
    pixels = {(r, c) for r, row in numbered for c, dot in enumerate(row) if dot in "#o"}
    pixels |= {(row, foot) for row in range(HEIGHT, GROUND)}
    # At double size, with a cell between neighbouring pixels, the outline runs on pixel edges.
    figure = {(2 * r + 1, 2 * c + 1) for r, c in pixels}
    figure |= {(2 * r + 2, 2 * c + 1) for r, c in pixels if (r + 1, c) in pixels}
    figure |= {(2 * r + 1, 2 * c + 2) for r, c in pixels if (r, c + 1) in pixels}
    ring = [(r // 2, c // 2) for r, c in outline(figure) if r % 2 == c % 2 == 0]
    first = ring.index((GROUND, foot))
    return ring[first:] + ring[:first]

"""Read the mazes on a PDF page as a child would: from the marks on it, and nothing of cpmaze."""

import ctypes
import math
import re
from typing import NamedTuple

import oracle
from pypdfium2 import raw

WHITE = (255, 255, 255)
ARROW_CORNERS = 7


class Mark(NamedTuple):
    x: float
    y: float  # downward
    width: float
    height: float
    fill: tuple
    text: str
    points: list

    def holds(self, other):
        return max(abs(other.x - self.x), abs(other.y - self.y)) < self.height / 2


class Sheet(NamedTuple):
    tiles: dict  # by cell
    start: tuple
    goal: tuple
    order: list
    repeats: bool
    words: str

    def paths(self):
        """With no word against it, the start may be taken for any place of its tile."""
        assert "Never visit the same place twice" in self.words
        assert ("The order repeats" in self.words, "only once" in self.words) == (
            self.repeats,
            not self.repeats,
        )
        places = [i for i, tile in enumerate(self.order) if tile == self.tiles[self.start]]
        for place in places[:1] if "You start on the first" in self.words else places:
            yield from self._walks([self.start], place + 1)

    def _walks(self, path, place):
        if path[-1] == self.goal:
            yield tuple(path)
        elif self.repeats or place < len(self.order):
            for cell in oracle.beside(path[-1], math.inf, math.inf):
                if cell not in path and self.tiles.get(cell) == self.order[place % len(self.order)]:
                    yield from self._walks([*path, cell], place + 1)


def sheets_on(page):
    """In reading order."""
    marks = list(marks_on(page))
    words = " ".join(page.get_textpage().get_text_range().split())
    signs = re.search(r"Go from (?:the .*? marked )?(\w+) to (?:the one marked )?(\w+)", words)
    squares = [m for m in marks if not m.text and m.height > 9 and len(m.points) > 4]
    squares = [m for m in squares if abs(m.width - m.height) < 0.1 * m.height]
    grids = sorted(_grids(squares), key=lambda grid: (round(grid[0].y / 50), grid[0].x))
    in_grids = [cell for grid in grids for cell in grid]
    outside = [m for m in marks if not any(cell.holds(m) for cell in in_grids)]
    legends = list(_legends(outside, marks))
    for grid in grids:
        first, last = grid[0], grid[-1]
        side = round(math.sqrt(len(grid)))
        cells = {divmod(number, side): box for number, box in enumerate(grid)}
        ends = [_marked(cells, marks, sign) for sign in signs.groups()]
        foot = (first.x + last.x) / 2, last.y
        below = [legend for legend in legends if legend[0][1] > last.y]
        _, order, repeats = min(below, key=lambda legend: math.dist(legend[0], foot))
        tiles = {cell: _tile(box, marks) for cell, box in cells.items()}
        yield Sheet(tiles, *ends, order, repeats, words)


def marks_on(page):
    text, top = page.get_textpage(), page.get_height()
    for thing in page.get_objects(max_depth=1):
        left, low, right, high = thing.get_bounds()
        channels = [ctypes.c_uint() for _ in range(4)]
        raw.FPDFPageObj_GetFillColor(thing.raw, *channels)
        written, points = "", []
        if thing.type == raw.FPDF_PAGEOBJ_TEXT:
            buffer = (ctypes.c_ushort * 200)()
            raw.FPDFTextObj_GetText(thing.raw, text.raw, buffer, 400)
            written = bytes(buffer).decode("utf-16-le").strip("\0 ")
        for index in range(raw.FPDFPath_CountSegments(thing.raw)):
            x, y = ctypes.c_float(), ctypes.c_float()
            raw.FPDFPathSegment_GetPoint(raw.FPDFPath_GetPathSegment(thing.raw, index), x, y)
            across, up = thing.get_matrix().on_point(x.value, y.value)
            points.append((across, top - up))
        middle, fill = ((left + right) / 2, top - (low + high) / 2), [c.value for c in channels[:3]]
        yield Mark(*middle, right - left, high - low, tuple(fill), written, points)


def _grids(squares):
    """Squares that stand side by side, row by row. What is drawn over a square is no new one."""
    grounds = []
    for square in squares:
        if not any(ground.holds(square) for ground in grounds):
            grounds.append(square)
    while grounds:
        grid = [grounds.pop()]
        for cell in grid:
            for near in [g for g in grounds if math.dist(g[:2], cell[:2]) < 1.12 * cell.height]:
                grounds.remove(near)
                grid.append(near)
        if len(grid) >= 16:
            yield sorted(grid, key=lambda cell: (round(cell.y), cell.x))


def _marked(cells, marks, sign):
    """The one cell in which the whole of this sign stands, in white."""
    (mark,) = [m for m in marks if (m.text, m.fill) == (sign, WHITE) and _cell_of(cells, m)]
    (cell,) = _cell_of(cells, mark)
    box = cells[cell]
    assert abs(mark.x - box.x) + mark.width / 2 < 0.54 * box.width
    assert abs(mark.y - box.y) + mark.height / 2 < 0.54 * box.height
    return cell


def _cell_of(cells, mark):
    return [cell for cell, box in cells.items() if box.holds(mark)]


def _tile(box, marks):
    """Its label, or else its colour."""
    labels = [m.text for m in marks if m.text and m.fill != WHITE and box.holds(m)]
    return labels[0] if labels else box.fill


def _legends(outside, marks):
    """Each begins with a tile that no straight arrow points at, and goes on as text does."""
    drawn = [m for m in outside if not m.text]
    arrows = [m for m in drawn if len(set(m.points)) == ARROW_CORNERS and m.height < m.width]
    loops = [m for m in drawn if m.points and _is_line(m.points)]
    boxes = [m for m in drawn if 12 < m.height < m.width + 1 and m not in arrows + loops]
    boxes = [m for m in boxes if not any(b.holds(m) and b.height > m.height for b in boxes)]

    def beside(box, side):
        return any(
            abs(arrow.y - box.y) < 1 and 0 < side * (arrow.x - box.x) < 1.3 * box.width
            for arrow in arrows
        )

    later = [box for box in boxes if beside(box, -1)]
    firsts = [box for box in boxes if beside(box, 1) and box not in later]
    for first in firsts:
        order, row = [first], first
        while True:
            ahead = [b for b in later if abs(b.y - order[-1].y) < 1 and b.x > order[-1].x]
            if ahead and beside(order[-1], 1):
                order.append(min(ahead))
                continue
            under = [b for b in later if abs(b.x - row.x) < 1 and 0 < b.y - row.y < 2.2 * b.height]
            if not under:
                break
            order.append(row := under[0])
        leads_back = any(
            math.dist(loop.points[0], order[-1][:2]) < 0.7 * first.height
            and min(math.dist(point, first[:2]) for point in loop.points) < 0.7 * first.height
            for loop in loops
        )
        middle = (first.x + max(order).x) / 2, first.y
        yield middle, [_tile(box, marks) for box in order], leads_back


def _is_line(points):
    """A stroke that comes back the way that it went."""
    return len(points) > 9 and points.count(points[1]) == 2

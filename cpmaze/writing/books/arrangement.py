"""Share the room on one page of a book between its mazes, their legend and instruction."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from cpmaze.puzzle.grid import Cell
from cpmaze.puzzle.rules import Puzzle
from cpmaze.writing.graphics.paper import MM
from cpmaze.writing.graphics.scene import SMALLEST_TEXT, Group, Shape
from cpmaze.writing.graphics.typesetting import Block, paragraph, stack
from cpmaze.writing.options import OutputOptions
from cpmaze.writing.worksheets.cells import grid_shapes
from cpmaze.writing.worksheets.legend import legend
from cpmaze.writing.worksheets.looks import looks
from cpmaze.writing.worksheets.outlines import (
    CELL,
)
from cpmaze.writing.worksheets.start_and_goal import pointers, rim, with_fitting_ends
from cpmaze.writing.worksheets.wording import instruction, instructions

SMALLEST_CELL, SMALLEST_TILE, SMALLEST_KEY_CELL = 3 * MM, 5 * MM, 2 * MM
LARGEST_CELL = 30 * MM
LEAST = SMALLEST_TEXT + 0.05  # so that rounding cannot take a size below it


class Entry(NamedTuple):
    """A maze on a page. With a path, it is an answer. Its `rule` replaces the book's."""

    puzzle: Puzzle
    caption: str
    path: Sequence[Cell] = ()
    beads: bool = False
    rule: str | None = None


class _Slot(NamedTuple):
    entry: Entry
    above: Block
    below: Block
    cell: float


@dataclass(frozen=True)
class Arrangement:
    """Mazes in `rows` and `cols` of slots, over the `notes` that they share."""

    slots: list[_Slot]
    rows: int
    cols: int
    notes: Block
    width: float
    height: float
    size: float  # of text
    style: OutputOptions

    @property
    def cramped(self) -> tuple[Entry, float, float] | None:
        """The first maze whose cells are too small to use, their side, and the side needed."""
        for slot in self.slots:
            if slot.cell < (needed := smallest_cell(slot.entry, self.style)):
                return slot.entry, max(0, slot.cell), needed
        return None

    def shapes(self) -> list[Shape]:
        blocks = list(map(self._slot, self.slots))
        width, tallest = self.width / self.cols, max(block.height for block in blocks)
        spare = self.height - self.notes.height - self.rows * tallest
        gap = min(spare / (self.rows + 1), 3 * self.size)
        shapes: list[Shape] = []
        for place, block in enumerate(blocks):
            row, col = divmod(place, self.cols)
            shapes.append(
                Group(f"maze{place}", block.shapes, col * width, gap + row * (tallest + gap))
            )
        used = (row + 1) * (tallest + gap)
        return [*shapes, Group("notes", self.notes.shapes, y=used + gap / 2)]

    def _slot(self, slot: _Slot) -> Block:
        puzzle, scale, radius = slot.entry.puzzle, slot.cell / CELL, _radius(self.size)
        across, down = puzzle.geometry.extent(puzzle.size)
        left = (self.width / self.cols - across * slot.cell) / 2
        top = rim(puzzle, radius, slot.cell)
        grid = grid_shapes(
            puzzle, self.style, slot.entry.path, None, LEAST / scale, slot.entry.beads
        )
        shapes: list[Shape] = [
            Group("board", grid, left, top, scale),
            Group("pointers", pointers(puzzle, self.style, scale, radius), left, top),
        ]
        return stack([slot.above, Block(shapes, down * slot.cell + 2 * top), slot.below])


def arrange(
    entries: Sequence[Entry],
    places: int,
    width: float,
    height: float,
    style: OutputOptions,
    size: float,
    explained: bool = True,
) -> Arrangement:
    """The arrangement of so many places that gives the largest cells.

    Puzzles are `explained` by a legend and an instruction, each given once if they share it.
    """
    puzzles = [entry.puzzle for entry in entries if explained and not entry.path]
    one_legend = len({(puzzle.rule, puzzle.geometry) for puzzle in puzzles}) == 1
    common, told = _instructions(entries, style) if puzzles else ("", [""] * len(entries))
    shared = []
    if one_legend:
        shared.append(legend(max(puzzles, key=lambda p: len(p.fillers)), style, width, size))
    shared.append(paragraph(common, size, width, grey=style.is_grey))
    notes = stack(shared, size * 0.6)

    def in_rows(rows: int) -> Arrangement:
        room = width / (places // rows), (height - notes.height) / rows
        small = size if places == 1 else max(LEAST, size * 0.8)
        slots = []
        for entry, text in zip(entries, told, strict=True):
            puzzle, own = entry.puzzle, []
            if puzzles and not one_legend:
                own.append(legend(puzzle, style, room[0] - small, small))
            own.append(paragraph(text, small, room[0] - small, grey=style.is_grey))
            above = paragraph(
                entry.caption, small * (1.7 if places == 1 else 1.25), room[0], True, style.is_grey
            )
            above = stack([above], small * 0.35)
            below = stack(own, small / 2, left=small / 2)
            wide = room[0] - small * (places > rows)
            tall = room[1] - above.height - below.height - small / 2
            across, down = puzzle.geometry.extent(puzzle.size)
            most = min(wide / across, tall / down, LARGEST_CELL)
            margin = 2 * rim(puzzle, _radius(small), most)
            cell = min((wide - margin) / across, (tall - margin) / down, most)
            slots.append(_Slot(entry, above, below, cell))
        return Arrangement(slots, rows, places // rows, notes, width, height, small, style)

    choices = [in_rows(rows) for rows in range(places, 0, -1) if places % rows == 0]
    best = max(choices, key=lambda choice: min(slot.cell for slot in choice.slots))
    grids = ((slot.entry.puzzle, LEAST * CELL / max(slot.cell, 1)) for slot in best.slots)
    if (fitting := with_fitting_ends(style, grids)) != style:
        return arrange(entries, places, width, height, fitting, size, explained)
    return best


def _instructions(entries: Sequence[Entry], style: OutputOptions) -> tuple[str, list[str]]:
    """The page's, and what stands under each maze."""
    styles = [style if entry.rule is None else replace(style, rule=entry.rule) for entry in entries]
    if len(set(styles)) == 1:
        return instructions([entry.puzzle for entry in entries], styles[0])
    return "", [instruction(e.puzzle, own) for e, own in zip(entries, styles, strict=True)]


def _radius(size: float) -> float:
    return max(LEAST / 1.3, size * 0.7)


def smallest_cell(entry: Entry, style: OutputOptions) -> float:
    labels = [look.reach for look in looks(entry.puzzle, style) if look.tile.kind == "label"]
    usable = SMALLEST_TILE if entry.puzzle.tiles else SMALLEST_CELL
    return max([SMALLEST_KEY_CELL if entry.path else usable, *(LEAST / reach for reach in labels)])

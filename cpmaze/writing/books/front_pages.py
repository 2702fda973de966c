"""The pages at the front of a book: its title, its copyright, and how to play."""

from __future__ import annotations

import re

from cpmaze.errors import CpmazeError
from cpmaze.writing.books.arrangement import LEAST, Entry, arrange, smallest_cell
from cpmaze.writing.graphics.scene import Group, Shape
from cpmaze.writing.graphics.typesetting import Block, fitted, paragraph, stack
from cpmaze.writing.options import OutputOptions
from cpmaze.writing.worksheets.cells import grid_shapes
from cpmaze.writing.worksheets.legend import legend
from cpmaze.writing.worksheets.outlines import (
    CELL,
    fit,
)
from cpmaze.writing.worksheets.start_and_goal import with_fitting_ends
from cpmaze.writing.worksheets.wording import instruction

Room = tuple[float, float]  # width and height


def title_page(
    words: tuple[str, str, str], example: Entry, room: Room, style: OutputOptions, size: float
) -> list[Shape]:
    """The title and subtitle, over a small maze and the author."""
    (title, subtitle, author), (width, height) = words, room
    large = min(fitted(word, size * 3, width, True) for word in [*title.split(), ""])
    large = max(size * 1.5, large * min(1, (40 / max(1, len(title))) ** 0.5))
    top = stack(
        [paragraph(title, large, width, True), paragraph(subtitle, size * 1.4, width)], size
    )
    bottom = paragraph(author, size * 1.3, width)
    spare = height - top.height - bottom.height
    side = min(width * 0.62, spare * 0.5)
    geometry = example.puzzle.geometry
    scale = fit(example.puzzle.size, side, geometry)
    if scale * CELL < smallest_cell(example, style):
        raise CpmazeError("the title page has no room on this paper; shorten its words")
    style = with_fitting_ends(style, [(example.puzzle, LEAST / scale)])
    grid = grid_shapes(example.puzzle, style, least=LEAST / scale)
    left = (width - geometry.extent(example.puzzle.size)[0] * CELL * scale) / 2
    picture = Block([Group("board", grid, left, scale=scale)], side)
    gap = (spare - side) / 4.5
    return [Group("title", stack([top, picture, bottom], gap).shapes, y=gap * 1.1)]


def copyright_page(text: str, room: Room, size: float) -> list[Shape]:
    """In small type, at the foot. An empty line parts paragraphs."""
    size, parts = max(LEAST, size * 0.85), re.split(r"\n\s*\n", text.replace("\\n", "\n"))
    block = stack((paragraph(part, size, room[0]) for part in parts), size)
    if block.height > room[1]:
        raise CpmazeError("the copyright does not fit on one page; shorten it")
    return [Group("copyright", block.shapes, y=room[1] - block.height)]


def how_to_play(example: Entry, room: Room, style: OutputOptions, size: float) -> list[Shape]:
    """The instruction, and a small maze beside its solution."""
    (width, height), puzzle = room, example.puzzle
    words = [
        paragraph(style.phrases.how_to_play, size * 2, width, True),
        paragraph(instruction(puzzle, style), size * 1.1, width, grey=style.is_grey),
        legend(puzzle, style, width, size * 1.2),
        paragraph(style.phrases.worked, size * 1.1, width),
    ]
    gap = min(size * 2.2, height / 40)
    both = [Entry(puzzle, ""), example._replace(beads=True)]
    spare = height - stack(words, gap).height
    for left in min(spare, width * 0.62), spare:  # side by side, or else one under the other
        if not (pair := arrange(both, 2, width, left, style, size, explained=False)).cramped:
            break
    else:
        raise CpmazeError(
            "the page on how to play has no room on this paper; set how_to_play = false"
        )
    if pair.style != style:  # its ends have other signs than these words name
        return how_to_play(example, room, pair.style, size)
    page = stack([*words, Block(pair.shapes(), left)], gap)
    return [Group("how", page.shapes, y=max(0, height - page.height) / 3)]

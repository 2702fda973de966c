"""Read a board: a text grid of free cells, holes and pinned colours."""

from __future__ import annotations

from collections.abc import Sequence

from cpmaze.errors import CpmazeError, quote
from cpmaze.puzzle.colors import letters
from cpmaze.puzzle.grid import Cell, Size
from cpmaze.reading.report import ReadReport
from cpmaze.reading.tokens.cells import GridRow, emoji_color, split_rows, with_blank_cells
from cpmaze.reading.tokens.document import Document
from cpmaze.reading.tokens.lines import Line
from cpmaze.reading.tokens.prose import sort_lines
from cpmaze.reading.tokens.statements import Statements
from cpmaze.reading.tokens.table import size_of, take_literal_grid, text_grid

FREE, HOLES = (".", "", " ", "_", "\u00b7", "white"), ("#", "\u2588", "black")


def parse_board(
    text: str, colors: Sequence[str], report: ReadReport | None = None
) -> tuple[Size, frozenset[Cell], dict[Cell, int]]:
    """The size, the holes, and the pins as indices into `colors`."""
    keys = letters(colors)
    index = {word.lower(): i for words in (colors, keys) for i, word in enumerate(words)}
    document, statements = Document(text, report), Statements()

    def known(word: str) -> bool:
        return word.lower() in (*index, *FREE, *HOLES) or set(word.upper()) <= {*keys, "#", "_"}

    rows = take_literal_grid(document, statements)
    rows = rows or text_grid(document, *sort_lines(document, known), _split)
    for line in statements.as_lines("start", "goal", "colors", "sequence", "fences", "geometry"):
        raise line.error(f"a board holds only cells; give {quote(line.text)} as an option")
    statements.pass_over_others(document, used=())
    size, holes, pins = size_of(rows), set(), {}
    for r, (line, cells) in enumerate(rows):
        for c, cell in enumerate(cells):
            word = cell.lower() if cell.lower() in index else emoji_color(cell).lower()
            if word in index:
                pins[r, c] = index[word]
            elif word in HOLES:
                holes.add((r, c))
            elif word not in FREE:
                raise line.error(
                    f"{quote(cell)} in column {c} is not a free cell (.), a hole (#) "
                    f"or a colour ({' '.join(keys)})"
                )
    if len(holes) == size.area:
        raise CpmazeError("the board has only holes; write a free cell as .")
    document.report.kind, document.report.size = "a board", size
    return size, frozenset(holes), pins


def _split(lines: list[Line]) -> list[GridRow]:
    return with_blank_cells(split_rows(lines), FREE)

"""A CSV whose first line is 0,1,2: a row of colours, or the header that pandas writes."""

from __future__ import annotations

from dataclasses import replace

from cpmaze.analysis.walks import solve
from cpmaze.puzzle.grid import Size
from cpmaze.puzzle.rules import Puzzle
from cpmaze.reading.tokens.cells import GridRow
from cpmaze.reading.tokens.lines import separator_of
from cpmaze.reading.tokens.margins import counts


def may_be_header(top: GridRow) -> bool:
    line, cells = top
    return bool(separator_of([line])) and len(cells) > 2 and cells[0] == "0" and counts(cells)


def check_is_row(top: GridRow, puzzle: Puzzle) -> None:
    """It is taken for a row, unless it has numbers of its own or the maze works without it too."""
    (rows, cols), paint = puzzle.size, puzzle.paint
    size, rest = Size(rows - 1, cols), paint[cols:]
    fits = all(map(size.holds, [*puzzle.starts, *puzzle.goals])) and all(
        rest[size.number(cell)] == puzzle.sequence[0] for cell in puzzle.starts
    )
    if not set(paint[:cols]) <= {*rest, *puzzle.sequence} or (
        fits and solve(replace(puzzle, size=size, paint=rest)).solved
    ):
        raise top.line.error(
            "is this a header that numbers the columns, or the first row? Remove a header; "
            "above a row, put a line such as 'colors: red,yellow,blue'"
        )

"""Read a board: a text grid of free cells, holes and pinned colours."""

from __future__ import annotations

from collections.abc import Sequence

from cpmaze.errors import CpmazeError, quote
from cpmaze.formats.text import fields, separator_of, split_lines, tidy
from cpmaze.puzzle.colors import letters
from cpmaze.puzzle.grid import Cell, Size, check_readable


def parse_board(text: str, colors: Sequence[str]) -> tuple[Size, frozenset[Cell], dict[Cell, int]]:
    """The size, the holes, and the pins as indices into `colors`."""
    lines = [line for line in split_lines(tidy(text)) if line.text.strip()]
    if not lines:
        raise CpmazeError("it holds no board")
    separator = separator_of(lines)
    packed = separator is None and not any(" " in line.text.strip() for line in lines)
    rows = [list(line.text.strip()) if packed else fields(line, separator) for line in lines]
    size = check_readable(len(rows), len(rows[0]))
    keys = letters(colors)
    index = {word.lower(): i for words in (keys, colors) for i, word in enumerate(words)}
    holes, pins = set(), {}
    for r, (line, row) in enumerate(zip(lines, rows, strict=True)):
        if len(row) != size.cols:
            raise line.error(f"it has {len(row)} cells, but {lines[0].place} has {size.cols}")
        for c, word in enumerate(row):
            if word == "#":
                holes.add((r, c))
            elif word.lower() in index:
                pins[r, c] = index[word.lower()]
            elif word not in (".", ""):
                raise line.error(
                    f"{quote(word)} in column {c} is not a free cell (.), a hole (#) "
                    f"or a colour ({' '.join(keys)})"
                )
    return size, frozenset(holes), pins

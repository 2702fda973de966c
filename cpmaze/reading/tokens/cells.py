"""Split lines into cells: packed, spaced, CSV, Markdown, or each in its own brackets."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from cpmaze.puzzle.colors import PALETTE
from cpmaze.puzzle.grid import MAX_READ_SIDE
from cpmaze.reading.tokens.lines import Line, fields, separator_of, whole_number

MARKDOWN_DIVIDER = re.compile(
    r"\s*+\|?(?:\s*+:?-{2,}+:?\s*+\|)++(?:\s*+:?-{2,}+:?)?\s*+|(?:\|:?-:?)++\|"
)
BETWEEN_LISTS = re.compile(r"(?<=[\]})])[ ,]*+(?=[\[{(])")


class GridRow(NamedTuple):
    """`cells` is a string where each cell is one character, which keeps large grids small."""

    line: Line
    cells: Sequence[str]


def make_row(line: Line, cells: Sequence[str]) -> GridRow:
    """Numbers get one spelling, so that `1.`, `1.0` and `1` are the same cell."""
    if len(cells) > MAX_READ_SIDE + 1:  # one more, for a column of row numbers
        raise line.error(f"the row is past the limit for reading, {MAX_READ_SIDE} cells")
    plain = {cell: _plain(cell) for cell in set(cells)}
    if any(cell != spelled for cell, spelled in plain.items()):
        cells = list(map(plain.__getitem__, cells))
    return GridRow(line, "".join(cells) if all(len(c) == 1 for c in plain.values()) else cells)


def split_rows(lines: list[Line]) -> list[GridRow]:
    """All lines are split in the one way that suits most of them."""
    lines = [part for line in lines if line.text.strip(" ") for part in unwrapped(line)]
    separator = separator_of(lines)
    if separator == "|":
        lines = without_outer_bars([ln for ln in lines if not MARKDOWN_DIVIDER.fullmatch(ln.text)])
    if separator is None:
        lines = [line for line in lines if line.text.strip()]
        words = [line.text.strip() for line in lines]
        if 2 * sum(" " in word or _is_one_cell(word) for word in words) <= len(words):
            return [make_row(line, word) for line, word in zip(lines, words, strict=True)]
    return [make_row(line, fields(line, separator)) for line in lines]


def with_blank_cells(rows: list[GridRow], written: Collection[str]) -> list[GridRow]:
    """Unless the grid has a `written` sign for them, empty fields are cells, and not padding."""
    cells = set[str]().union(*(row.cells for row in rows))
    if "" not in cells or any(emoji_color(cell).lower() in written for cell in cells - {""}):
        return rows
    return [make_row(line, [cell or " " for cell in cells]) for line, cells in rows]


def unwrapped(line: Line) -> Iterator[Line]:
    """A row that is printed as a list or a string of its own, without the brackets or quotes."""
    text = line.text.strip().rstrip(",;")
    text = text[2:] if text.startswith("- [") else text  # YAML
    if len(text) > 2 and text[0] in "[{(" and text[-1] in "]})":
        for part in BETWEEN_LISTS.split(text):
            yield Line(line.number, part[1:-1])
    elif len(text) > 2 and text[0] in "\"'" and text.find(text[0], 1) == len(text) - 1:
        yield Line(line.number, text[1:-1])
    else:
        yield line


def emoji_color(cell: str) -> str:
    """The colour of an emoji square, circle or heart. Any other cell is its own name."""
    if len(cell) != 1 or cell.isascii():
        return cell
    words = unicodedata.name(cell, "").lower().replace("heavy black heart", "red heart").split()
    shaped = {"square", "circle", "heart"} & set(words)
    return next((word for word in words if word in PALETTE and shaped), cell)


def _plain(cell: str) -> str:
    number = whole_number(cell) if len(cell) > 1 and not cell.isdigit() else None
    return cell if number is None else str(number)


def _is_one_cell(word: str) -> bool:
    return word.lower() in PALETTE or bool(re.fullmatch(r"\d\.0+(?:e\+00)?", word))


def without_outer_bars(lines: list[Line]) -> list[Line]:
    texts = [line.text.strip() for line in lines]
    if not all(len(text) > 1 and text[0] == text[-1] == "|" for text in texts):
        return lines
    return [Line(line.number, text[1:-1]) for line, text in zip(lines, texts, strict=True)]

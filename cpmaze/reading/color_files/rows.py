"""Find a colour maze's rows, and the line or option that gives its colours."""

from __future__ import annotations

import re
from itertools import pairwise

from cpmaze.errors import CpmazeError, quote, reading
from cpmaze.puzzle.colors import PALETTE, ColorsLike
from cpmaze.reading.color_files.words import color_vocabulary, named_colors, split_sequence
from cpmaze.reading.tokens.cells import GridRow, split_rows
from cpmaze.reading.tokens.document import Document
from cpmaze.reading.tokens.lines import Line, separator_of
from cpmaze.reading.tokens.margins import SIZE_LINE
from cpmaze.reading.tokens.prose import TOKEN, not_understood, sort_lines
from cpmaze.reading.tokens.statements import Statements
from cpmaze.reading.tokens.table import take_literal_grid, text_grid


def read_color_rows(
    document: Document, statements: Statements, colors: ColorsLike | None, has_ends: bool
) -> tuple[list[GridRow], list[str], bool]:
    """The rows, the colours, and whether those were stated and not just stood on line 1."""
    rows = take_literal_grid(document, statements)
    names = _stated(statements, colors)
    has_ends = has_ends or "start" in statements or "goal" in statements
    document.report.kind = "a grid of colours"
    if rows is not None:
        if not names:
            raise rows[0].line.error("this is a plain grid; give the colour order with --colors")
        return rows, names, True
    lines, prose = sort_lines(document, color_vocabulary(document.lines, names))
    filled = [line for line in lines if line.text.strip(" \t,;")]
    first = _first_line(filled)
    if names:
        if first and _repeats(first, filled[-1], names, doubtful=not (has_ends or statements)):
            document.pass_over(first)
            lines.remove(first)
        numbers = {*names, *map(str, range(len(names)))}
        rows = text_grid(document, lines, prose, expected=numbers)
        _check_edges(rows, names)
        return rows, names, True
    if filled and all(re.fullmatch(r"\d+(?:,\d+)+", line.text.strip()) for line in filled):
        raise CpmazeError(
            "a plain grid of numbers, as in a .csv from cpmaze, has no colour order and no ends: "
            "give them with --colors, --start and --goal, or read the maze's .json file"
        )
    if first is None:
        raise CpmazeError("it needs a line with the colour sequence, and a grid under it")
    lines.remove(first)
    rows = text_grid(document, lines, [line for line in prose if line.number > first.number])
    names = _sequence_on(first, rows, has_ends)
    _check_edges(rows, names)
    _pass_over_titles(document, [line for line in prose if line.number < first.number], first, rows)
    document.report.kind = f"colour text with the sequence on {first.place}"
    return rows, names, False


def _stated(statements: Statements, colors: ColorsLike | None) -> list[str]:
    if colors is not None:
        if names := named_colors(colors):
            return names
        raise CpmazeError("the colour sequence must have 2 colours or more, not 0")
    if "colors" in statements:
        with reading(statements["colors"].place):
            return named_colors(statements["colors"].text)
    return split_sequence(statements["sequence"].text) if "sequence" in statements else []


def _first_line(filled: list[Line]) -> Line | None:
    """Where the sequence would stand. Above a grid of letters, numbers are its size."""
    if (
        len(filled) > 2
        and SIZE_LINE.fullmatch(filled[0].text)
        and not re.search(r"\d", filled[-1].text)
    ):
        return filled[1]
    return filled[0] if len(filled) > 1 else None


def _repeats(first: Line, last: Line, names: list[str], doubtful: bool) -> bool:
    """Whether the file is colour text, whose first line says what `--colors` says."""
    words = [word.lower() for word in split_sequence(first.text)]
    if len(words) != len(names) or not all(
        n.lower().startswith(w) for n, w in zip(names, words, strict=True)
    ):
        return False
    if separator_of([last]):
        return False
    if len(words) != len(split_sequence(last.text)):
        return True
    if doubtful:
        raise first.error(
            "is this the sequence, or the first row? Drop --colors, or give --start and --goal"
        )
    return False


def _sequence_on(first: Line, rows: list[GridRow], has_ends: bool) -> list[str]:
    names = split_sequence(first.text)
    like_a_row = {len(row.cells) for row in split_rows([first, rows[0].line, rows[-1].line])}
    separated = separator_of([rows[0].line])
    fits = like_a_row == {len(names)} and not re.search("[>\u2192]", first.text)
    if not names or (fits and (has_ends or separated or names[0].isdigit())):
        raise first.error(
            "this looks like the first row of a plain grid; give the colour order with --colors"
        )
    cells = {cell.lower() for row in rows for cell in set(row.cells)}
    for name in names:
        odd = not name.isalnum() if len(name) == 1 else name.lower() not in PALETTE
        if name.lower() not in cells and odd and name.isascii():
            raise first.error(f"{quote(first.text)} is not a sequence of the grid's colours")
    return names


def _check_edges(rows: list[GridRow], names: list[str]) -> None:
    """A first or last line may have the shape of a row, and be a heading or a footer."""
    if len(rows) < 3 or not all(isinstance(row.cells, str) for row in rows[1:-1]):
        return
    given = {name.lower() for name in names} | {"null", "none"}
    inner = set[str]().union(*(row.cells for row in rows[1:-1]))
    lettered = all(str(row.cells).replace("#", "").isalpha() for row in rows[1:-1])
    for row in (rows[0], rows[-1]):
        if lettered and not any(c.isalpha() or c in "#." or c.lower() in given for c in row.cells):
            raise not_understood(row.line)
        if not inner & set(row.cells) and any(
            len(cell) > 1 and not cell.isdigit() and cell.lower() not in given for cell in row.cells
        ):
            raise not_understood(row.line)


def _pass_over_titles(
    document: Document, titles: list[Line], first: Line, rows: list[GridRow]
) -> None:
    """If one of them held the sequence, the grid's first row would have been taken for it."""
    cells = {cell.lower() for row in rows for cell in set(row.cells)}
    cells |= {word.lower() for word in split_sequence(first.text)}
    could_be_a_row = len(split_sequence(first.text)) == len(rows[0].cells)
    for line in titles:
        document.pass_over(line)
    for line in document.remarks if could_be_a_row else titles:
        words = [word for word in TOKEN.findall(line.text.lower()) if word not in ("then", "to")]
        hits = [word in cells or word in PALETTE for word in words]
        packed = any(
            len(w) > 1 and w.isupper() and set(w.lower()) <= cells for w in TOKEN.findall(line.text)
        )
        if line.number < first.number and (packed or any(map(all, pairwise(hits)))):
            raise line.error(
                f"{quote(line.text.strip())} may give the colour sequence; write it as "
                "'sequence: R Y B', or remove the line"
            )

"""The one grid that a file holds, whether as a literal or as lines of text."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Collection
from itertools import pairwise

from cpmaze.errors import CpmazeError, quote
from cpmaze.puzzle.grid import Size, check_readable
from cpmaze.reading.tokens.brackets import Brackets
from cpmaze.reading.tokens.cells import GridRow, make_row, split_rows
from cpmaze.reading.tokens.code import Code, NamedValue, find_literals
from cpmaze.reading.tokens.document import Document
from cpmaze.reading.tokens.lines import Line
from cpmaze.reading.tokens.margins import without_headings, without_padding, without_size_line
from cpmaze.reading.tokens.prose import check_edge_rows, not_understood, pass_over_prose
from cpmaze.reading.tokens.statements import Statements

Split = Callable[[list[Line]], list[GridRow]]

GRID_NAME = re.compile(r"maze|grid|board|room|map|wall|matrix|cells|layout|level", re.I)
ASSIGNMENT = re.compile(r"\]\s*+[-+|^]?=(?!=)")


def take_literal_grid(
    document: Document, statements: Statements, split: Split = split_rows
) -> list[GridRow] | None:
    """Take the statements out of a document, and give its rows if they are written as a literal."""
    statements.take_lines(document)
    code = find_literals(document.lines)
    if code.fault:
        raise code.fault
    others = [literal for literal in code.literals if not statements.take_literal(literal)]
    grid = _choose(others)
    if grid is None:
        # Rows in brackets of their own stay in the text.
        kept = {literal.line for literal in others}
        document.lines = [
            line if line.number in kept else rest
            for line, rest in zip(document.lines, code.rest, strict=True)
        ]
        return None
    assert isinstance(grid.value, Brackets)
    rows = _rows(grid.value, grid.width or _stated_width(others), split)
    check_readable(len(rows), 1)
    _pass_over_code(document, code, [one for one in others if one is not grid], rows)
    return rows


def text_grid(
    document: Document,
    lines: list[Line],
    prose: list[Line],
    split: Split = split_rows,
    expected: Collection[str] = (),
) -> list[GridRow]:
    """The rows of a grid that is not a literal, from what `sort_lines` gave.

    `expected` has numbers that may be cells, even where they count like a heading.
    """
    check_readable(max(1, sum(bool(line.text.strip()) for line in lines) // 2), 1)
    rows = split(lines)
    rows = without_padding(without_size_line(document, rows)) if rows else rows
    rows = without_padding(without_headings(document, rows, expected))
    if not rows:
        raise prose[0].error(_no_grid(prose[0])) if prose else CpmazeError("it holds no grid")
    pass_over_prose(document, prose, rows)
    check_edge_rows(rows, prose)
    empty = {line.number for line in document.lines if not line.text.strip(" \t,;")}
    gaps = [b.line.number - 1 for a, b in pairwise(rows) if b.line.number - a.line.number > 1]
    if len(gaps) < len(rows) - 1 and (gaps := [number for number in gaps if number in empty]):
        document.report.notes.append(f"the grid goes on after the empty line {gaps[0]}")
    return rows


def size_of(rows: list[GridRow]) -> Size:
    """Refuse ragged rows, naming one that differs from most."""
    check_readable(len(rows), 1)
    width = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    usual = next(row for row in rows if len(row.cells) == width)
    for row in rows:
        if len(row.cells) != width:
            raise row.line.error(
                f"it has {len(row.cells)} cells, but {usual.line.place} has {width}"
            )
    return check_readable(len(rows), width)


def _stated_width(literals: list[NamedValue]) -> int | None:
    """An object may hold its cells in one long list, beside a "width"."""
    widths = (one.value for one in literals if one.name.lower() in ("width", "cols", "columns"))
    return next(
        (int(w) for w in widths if isinstance(w, str) and re.fullmatch("[0-9]{1,9}", w)), None
    )


def _no_grid(line: Line) -> str:
    return f"{quote(line.text.strip())} is not a row of a grid, and no other line is one"


def _choose(literals: list[NamedValue]) -> NamedValue | None:
    """The literal that is the grid. Several lists with no name are the rows of a text."""
    groups = [(one, one.value) for one in literals if isinstance(one.value, Brackets)]
    grids = [one for one, value in groups if _is_grid(value, one.width)]
    if len(groups) > 1 and not any(
        one.name or len(v.breaks) > 1 or _is_nested(v) for one, v in groups
    ):
        return None
    grids = grids or [one for one, value in groups if value.items and GRID_NAME.search(one.name)]
    if len(grids) > 1:
        grids = [one for one in grids if GRID_NAME.search(one.name)] or grids
    for other in grids[1:]:
        if _words(other) != _words(grids[0]):
            raise Line(other.line, "").error(
                f"a second grid, after that on line {grids[0].line}; keep one in a file"
            )
    return grids[0] if grids else None


def _words(literal: NamedValue) -> list[str]:
    return [literal.value] if isinstance(literal.value, str) else literal.value.words()


def _is_nested(value: str | Brackets) -> bool:
    return isinstance(value, Brackets) and any(isinstance(item, Brackets) for item in value.items)


def _is_grid(group: Brackets, width: int | None) -> bool:
    return bool(width or len(group.breaks) > 1 or _is_nested(group) or _is_text(group))


def _is_text(group: Brackets) -> bool:
    """Whether its items are strings that each hold a row."""
    lengths = {len(item) if isinstance(item, str) else 0 for item in group.items}
    return (
        group.quoted
        and max(lengths) > 1
        and (len(lengths) == 1 or len(group.breaks) == len(group.items))
    )


def _rows(group: Brackets, width: int | None, split: Split) -> list[GridRow]:
    if _is_nested(group):
        parts = [_flat(item, group.line) for item in group.items]
        if all(len(cells) == 1 and len(cells[0]) > 1 and quoted for _, cells, quoted in parts):
            return split([Line(number, cells[0]) for number, cells, _ in parts])
        return [make_row(Line(number, ""), cells) for number, cells, _ in parts]
    words, begins = group.words(), dict(group.breaks)
    if _is_text(group):
        numbers = [group.line]
        for index in range(len(words)):
            numbers.append(begins.get(index, numbers[-1]))
        return split([Line(number, word) for number, word in zip(numbers[1:], words, strict=True)])
    cuts = range(0, len(words), width) if width else sorted({0, *begins})
    return [
        make_row(Line(begins.get(a, group.line), ""), words[a:b])
        for a, b in pairwise([*cuts, len(words)])
    ]


def _flat(item: str | Brackets, line: int) -> tuple[int, list[str], bool]:
    if isinstance(item, str):
        raise Line(line, "").error(f"{quote(item)} stands between the rows of the list")
    if item.named or Brackets in set(map(type, item.items)):
        raise Line(item.line, "").error("a row must be a list of plain values")
    return item.line, item.items, item.quoted  # type: ignore[return-value]


def _pass_over_code(
    document: Document, code: Code, unused: list[NamedValue], rows: list[GridRow]
) -> None:
    """The program around a literal may neither change it nor hold more rows."""
    for line in code.comments:
        document.pass_over(line)
    for literal in unused:
        line = Line(literal.line, f"{literal.name}: {' '.join(_words(literal)[:40])}".lstrip(": "))
        if not literal.name and len(_words(literal)) == len(rows[0].cells):
            raise not_understood(line)
        document.pass_over(line)
    rest = [document.without_hash_comment(line) for line in code.rest]
    rest = [line for line in rest if re.search(r"[^\s,;:=(){}\[\]]", line.text)]
    for line in rest:
        if ASSIGNMENT.search(line.text):
            raise line.error(
                f"{quote(line.text.strip())} may change the grid; write out its values"
            )
    declared = {literal.line for literal in code.literals if literal.name}
    # What is left of a declaration, such as "const int", says nothing.
    rest = [ln for ln in rest if ln.number not in declared or re.search(r"\b\d", ln.text)]
    pass_over_prose(document, rest, rows)

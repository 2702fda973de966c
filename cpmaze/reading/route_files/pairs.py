"""Routes as pairs of numbers, in any punctuation."""

from __future__ import annotations

import re

from cpmaze.errors import quote
from cpmaze.puzzle.grid import Cell
from cpmaze.reading.route_files.listing import Convention, Listing
from cpmaze.reading.route_files.remarks import between_remarks
from cpmaze.reading.tokens.document import Document
from cpmaze.reading.tokens.lines import Line, axis_of, whole_number

# A dash is a minus sign only where it cannot be punctuation between two numbers or cells.
NUMBER = re.compile(r"(?:(?<![\d)\]-])-)?\d++(?:\.\d++)?(?:[eE][-+]\d++)?")
PUNCTUATION = re.compile(r"[\s,;:.|/\\()\[\]{}\"'`<>=_*+~&\u2022\u2190-\u21ff\u27f6\u2794-]*+")
NAMED = re.compile(r"(?<![^\W\d_])([^\W\d_]++)[\"']?\s*+[=:]?\s*+(-?\d++)")
WORDS = re.compile(
    r"mesh(?=[_ -]?\d)|\b(?:start|begin|goal|end|finish|route|path|step|then|to|at|from|and|cell"
    r"|answer|solution)s?\b",
    re.I,
)
STEP = re.compile(r"\b(?:step|move) ?\d++ ?[:)]", re.I)
DECLARATION = re.compile(
    r"^[ \t]*+[A-Za-z_][\w .<>,:*\[\]]{0,80}+=\s*+(?:[\w.\[\] ]{1,30})?(?=[\[({])"
)


def read_pairs(document: Document, convention: Convention) -> Listing:
    content = [Line(n, STEP.sub("", DECLARATION.sub("", text))) for n, text in document.content]
    content = [line for line in content if not is_blank(line)]
    lines = between_remarks(content, lambda line: cells_in(line.text, convention))
    if lines and (first := content.index(lines[0])):
        _check_not_a_header(content[first - 1])
    if lines and lines[0].text in (",0,1", "0,1") and _is_numbered(lines[1:]):
        lines = lines[1:]  # pandas' header for columns with no names
    listing, numbered = Listing("pairs of numbers"), _is_numbered(lines)
    for line in lines:
        cells = cells_in(line.text, convention, numbered)
        if cells is None:
            raise line.error(f"{quote(line.text.strip())} is not a cell; write it as row,col")
        for position, cell in enumerate(cells, 1):
            listing.add(cell, line.place if len(cells) == 1 else f"{line.place}, cell {position}")
    for line in document.content:
        if lines and line.number > lines[-1].number and re.search("[\u2190-\u2193]", line.text):
            raise line.error(f"{quote(line.text.strip())} is not a cell; write it as row,col")
    document.pass_over_all_but([*lines, *filter(is_blank, document.content)])
    return listing


def cells_in(text: str, convention: Convention, numbered: bool = False) -> list[Cell] | None:
    """The cells on a line, or None if anything on it is not part of one."""
    mesh = "mesh" in text.lower()  # these names are mesh_ROW_COL by definition
    text = WORDS.sub(" ", text)
    named = NAMED.findall(text)
    if (
        named
        and len(named) % 2 == 0
        and PUNCTUATION.fullmatch(_unnumbered(NAMED.sub("", text), numbered))
    ):
        pairs = [
            {axis_of(name): whole_number(value) for name, value in named[i : i + 2]}
            for i in range(0, len(named), 2)
        ]
        values = [pair.get(axis) for pair in pairs for axis in (0, 1)]
    elif PUNCTUATION.fullmatch(NUMBER.sub("", text)):
        named = []
        values = [whole_number(word) for word in NUMBER.findall(text)][numbered:]
    else:
        return None
    numbers = [value for value in values if value is not None]
    if len(numbers) < len(values) or len(numbers) % 2:
        return None
    return [
        convention.cell(a, b, bool(named) or mesh)
        for a, b in zip(numbers[::2], numbers[1::2], strict=True)
    ]


def is_blank(line: Line) -> bool:
    return bool(PUNCTUATION.fullmatch(line.text))


def _unnumbered(text: str, numbered: bool) -> str:
    return NUMBER.sub("", text, count=1) if numbered else text


def _check_not_a_header(line: Line) -> None:
    if re.fullmatch(r"\W*+\w++[ \"']*+[,;\t][\"']?\w++\W*+", line.text):
        raise line.error(
            f"the header {quote(line.text)} does not say which column is the row; "
            "name the columns row,col or x,y"
        )


def _is_numbered(lines: list[Line]) -> bool:
    """Whether each line is a running number and one cell."""
    rows = [NUMBER.findall(line.text) for line in lines]
    counts = [whole_number(row[0]) for row in rows if len(row) == 3]
    return len(rows) > 1 and counts in (list(range(len(rows))), list(range(1, len(rows) + 1)))

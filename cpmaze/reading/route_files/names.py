"""Routes as a spreadsheet names its cells: A1 is the top left, and B1 is to its right."""

from __future__ import annotations

import re

from cpmaze.errors import quote
from cpmaze.puzzle.grid import Cell
from cpmaze.reading.route_files.listing import Listing
from cpmaze.reading.route_files.pairs import PUNCTUATION, WORDS, is_blank
from cpmaze.reading.route_files.remarks import between_remarks
from cpmaze.reading.tokens.document import Document
from cpmaze.reading.tokens.lines import Line

NAME = re.compile(r"(?<![\w$])\$?([A-Za-z]|[A-G][A-Z])\$?([1-9]\d{0,3})\b")
LIST_NUMBER = re.compile(r"^\s*+\d++[.)]\s")


def read_names(document: Document, start: Cell | None) -> Listing | None:
    """None if the lines are not such names. `R2 D1` is moves, unless it begins at the start."""
    lines = between_remarks([ln for ln in document.content if not is_blank(ln)], _names_on)
    first = _names_on(lines[0]) if lines else None
    if not first or re.fullmatch(r"\W*+[rxy]\d++\W++[cxy]\d++.*", lines[0].text, re.I):
        return None
    found = [(line, _names_on(line)) for line in lines]
    columns = {letters.upper() for _, names in found for letters, _ in names or ()}
    if start is not None and columns <= set("UDLRNSEW") and _cell(*first[0]) != start:
        return None
    if columns <= set("UDLR") and len(columns) > 1:  # no two of these columns are neighbours
        return None
    listing = Listing("names of spreadsheet cells")
    for line, names in found:
        if names is None:
            raise line.error(f"{quote(line.text.strip())} is not a cell's name, such as B2")
        for name in names:
            listing.add(_cell(*name), f"{line.place}, {''.join(name)}")
    document.pass_over_all_but(lines)
    for line in document.content:
        if not lines[0].number <= line.number <= lines[-1].number and NAME.search(line.text):
            raise line.error(f"{quote(line.text.strip())} is not a cell's name, such as B2")
    return listing


def _names_on(line: Line) -> list[tuple[str, str]] | None:
    text = WORDS.sub(" ", LIST_NUMBER.sub("", line.text))
    is_range = re.search(r"\d:\$?[A-Za-z]", text)
    return (
        NAME.findall(text) if PUNCTUATION.fullmatch(NAME.sub("", text)) and not is_range else None
    )


def _cell(letters: str, row: str) -> Cell:
    col = 0
    for letter in letters.upper():
        col = 26 * col + ord(letter) - ord("A") + 1
    return int(row) - 1, col - 1

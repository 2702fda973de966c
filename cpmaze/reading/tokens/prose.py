"""Tell a grid's rows from the titles, comments and footers around them."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from itertools import groupby

from cpmaze.errors import CpmazeError, quote
from cpmaze.puzzle.colors import PALETTE
from cpmaze.puzzle.grid import MAX_READ_SIDE
from cpmaze.reading.tokens.cells import GridRow, emoji_color
from cpmaze.reading.tokens.document import DIVIDER, Document
from cpmaze.reading.tokens.lines import Line

# Whether a word with two letters in a row may be a cell of the grid, or several packed together.
Known = Callable[[str], bool]

TOKEN = re.compile(r"[\w#]+")
WORD = re.compile(r"[^\s,;:=|\"'()\[\]{}]+")
# Alone, or in a legend, even a word such as "Red" is no cell.
HEADING = re.compile(r"^\s*+[A-Z][a-z]{2,}+[.!:]?\s*+$|=(?!>)")
TWO_LETTERS = re.compile(r"[^\W\d_]{2}")
ARROW_NOTE = re.compile(r"\s(?:<-|<=|\u2190|--\s|%\s)")
ROW_LABEL = re.compile(
    r"\s*+(?:(?:row|line|r) ?(\d{1,4})\b[:=.)]?|(\d{1,4})(?:[:)]|\.(?= [^.]*$)))[ \t]?", re.I
)


def has_words(text: str, known: Known) -> bool:
    has_no_letter = text.isascii() and text.upper() == text.lower()  # quick, for a large grid
    if has_no_letter or not TWO_LETTERS.search(text):
        return False
    if HEADING.search(text):
        return True
    return any(TWO_LETTERS.search(word) and not known(word) for word in set(TOKEN.findall(text)))


def sort_lines(document: Document, known: Known) -> tuple[list[Line], list[Line]]:
    """The lines that may be rows, empty ones too, and the prose. Comments are passed over."""
    for line in document.lines:
        if len(line.text) > 40 * MAX_READ_SIDE:
            raise line.error(f"the row is past the limit for reading, {MAX_READ_SIDE} cells")
    lines = _without_row_labels(document.lines)
    wordy = {line.number for line in lines if has_words(line.text, known)}
    plain = [line.text for line in lines if line.number not in wordy]
    hashes = _hash_is_a_cell(plain)
    rows, prose = [], []
    for line in lines:
        bare = line if hashes else document.without_hash_comment(line)
        if line.number in wordy:
            bare = without_note(document, bare, known)
        if line.number in wordy and has_words(bare.text, known):
            prose.append(bare)
        elif bare is line or bare.text.strip():
            rows.append(bare)
    return without_dividers(document, rows, prose), prose


def pass_over_prose(document: Document, prose: list[Line], rows: list[GridRow]) -> None:
    """Refuse the lines that may be a row with a word beside it, or with a slip in it."""
    if not prose:
        return
    seen = set[str]().union(*(row.cells for row in rows))
    width = max(len(row.cells) for row in rows)
    packed = all(isinstance(cells, str) and cells in line.text for line, cells in rows)
    for line in prose:
        inside = rows[0].line.number < line.number < rows[-1].line.number
        is_comment = re.match(r"\s*+# ", line.text) and not {"#", " "} <= seen
        if (inside and not is_comment) or _may_be_a_row(line.text.strip(" "), seen, width, packed):
            raise not_understood(line)
        document.pass_over(line)


def check_edge_rows(rows: list[GridRow], prose: list[Line]) -> None:
    """Where a cell may be empty, the gap under a title looks like a row."""
    if (
        any(line.number < rows[0].line.number for line in prose)
        and not "".join(rows[0].cells).strip()
    ):
        raise rows[0].line.error(
            "is this empty row a gap under the title, or row 0 of the grid? Remove the title"
        )
    if (
        any(line.number > rows[-1].line.number for line in prose)
        and not "".join(rows[-1].cells).strip()
    ):
        raise rows[-1].line.error(
            "is this empty row a gap above the footer, or a row of the grid? Remove the footer"
        )


def not_understood(line: Line) -> CpmazeError:
    return line.error(
        f"{quote(line.text.strip())} may be part of the grid, but is not a row of it; "
        "put // before words that are a comment"
    )


def _may_be_a_row(text: str, seen: set[str], width: int, packed: bool) -> bool:
    """It has a long run of cells, or it is as wide as a row and half of it is cells."""
    kinds = {_kind(cell, packed) for cell in seen}
    if "." in seen:  # a board or a drawing, in which other signs may be rare
        kinds |= {"#", "a letter"}
    if any(map(str.isdigit, seen)) and len(re.split("[,;\t]", text)) == width > 2:
        kinds |= set("0123456789")  # a small table may hold a number only once
    if packed:
        parts = [list(word) for word in (text.strip(), *text.split())]
    else:
        parts = [WORD.findall(text)]
    marks = [[_kind(cell, packed) in kinds for cell in cells] for cells in parts]
    longest = max((len(list(run)) for hit, run in groupby(marks[0]) if hit), default=0)
    if longest >= math.ceil(0.7 * width) or any(len(m) == width <= 2 * sum(m) for m in marks):
        return True
    if not packed:  # it begins like a row, or has a row of empty fields before its words
        return marks[0][:2] == [True, True] or (
            "" in seen and bool(re.match(rf"[,;\t]{{{max(1, width - 1)}}}", text))
        )
    # In a grid of capitals, any word of capitals could be a row.
    signs = "".join(sorted(seen))
    words = [word for word in text.split() if len(word) == width]
    is_lettered = sum(map(str.isalpha, set(signs.upper()) - set("SEGABX"))) > 0
    return is_lettered and any(w.isupper() if signs.isupper() else w.islower() for w in words)


def _kind(cell: str, packed: bool) -> str:
    """Cells of one kind, such as the names of colours, can stand in the same grid."""
    if emoji_color(cell).lower() in PALETTE:
        return "a colour"
    if len(cell) == 1 and cell.isalpha() and not packed:
        return "a letter"
    return cell if packed else re.sub(r"(?<=\d)\.0*$", "", cell.lower())


def _hash_is_a_cell(texts: list[str]) -> bool:
    """It is not where it only begins lines, or draws dividers, beside rows of 0 and 1."""
    marked = [text for text in texts if "#" in text]
    digits = any("0" in text or "1" in text for text in texts if "#" not in text)
    return bool(marked) and not (
        digits and all(DIVIDER.fullmatch(t) or t.strip() == "#" for t in marked)
    )


def without_note(document: Document, line: Line, known: Known) -> Line:
    """A row may end in a note, as in `0 1 0  <- the way in`."""
    found = ARROW_NOTE.search(line.text)
    before = line.text[: found.start()] if found else ""
    if not before.strip() or has_words(before, known):
        return line
    document.pass_over(Line(line.number, line.text[len(before) :]))
    return Line(line.number, before.rstrip())


def _without_row_labels(lines: list[Line]) -> list[Line]:
    """Labels such as `Row 1:` go if they count up."""
    labels = {line.number: found for line in lines if (found := ROW_LABEL.match(line.text))}
    counts = [int(found[1] or found[2]) for found in labels.values()]
    if (
        len(counts) < 2
        or counts[0] > 1
        or counts != list(range(counts[0], counts[0] + len(counts)))
    ):
        return lines
    return [Line(n, text[labels[n].end() :] if n in labels else text) for n, text in lines]


def without_dividers(document: Document, rows: list[Line], prose: list[Line]) -> list[Line]:
    """A line of dashes is decoration if no row has a dash, or if it underlines a title."""
    dividers = {line: found[1] for line in rows if (found := DIVIDER.fullmatch(line.text))}
    if not dividers:
        return rows
    others = [line.text.strip() for line in rows if line.text.strip() and line not in dividers]
    signs, lengths = set("".join(others)), set(map(len, others))
    titles = {line.number + 1: len(line.text.strip()) for line in prose}
    decoration = set()
    for line, sign in dividers.items():
        length = len(line.text.strip())
        underlines, fits = titles.get(line.number) == length, length in lengths
        if underlines and fits and sign in signs and sign not in "#*":
            raise line.error("is this a line under the title, or a row? Remove the title")
        unused = sign not in signs and not (sign in "#*" and fits)
        if sign != "#" and (unused or (underlines and not fits)):
            decoration.add(line)
            document.pass_over(line)
    return [line for line in rows if line not in decoration]

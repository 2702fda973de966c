"""Titles, comments and footers beside a route: which may be passed over, and what they say."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace

from cpmaze.errors import quote, reading
from cpmaze.puzzle.geometry import Geometry, as_geometry
from cpmaze.reading.route_files.listing import Convention, Listing
from cpmaze.reading.route_files.move_words import STEP_OF
from cpmaze.reading.route_files.steps import tokens_of
from cpmaze.reading.tokens.document import Document
from cpmaze.reading.tokens.lines import Line, axis_of

WORDY = re.compile(r"[^\W\d_]{3}|[\u3040-\ud7af]|^\W*+ok\b", re.I)
RESEMBLES_CELL = re.compile(
    r"""mesh[_\d]
    | \(\s*+\d++\s*+,                              # (1,
    | ^\W*+\d++\s*?[,;\t]\s*+\w                    # 1,O
    | ^\s*+[^\s,;]++\ *+[,;\t]\s*+\d++\W*+$        # one,0
    | \#(?:N/A|[A-Z/0_]++[!?])                     # a spreadsheet's error
    | ^\W*+\w{1,2}\W++\d++\W*+$                    # l 0
    | \d[\s,;_]++\d++\W*+$                         # msh_1_0
    """,
    re.I | re.X,
)
IDIOM = re.compile(
    r"\b(?:all|is|s) right\b(?=[.!,]|$)|\bright (?:answer|path|route|way|solution|moves)"
    r"|\b(?:top|bottom|upper|lower)[- ](?:left|right)",
    re.I,
)
MOVING = re.compile(
    r"\b(?:right|left|up|down|north|south|(?:north|south)?(?:east|west))(?:wards?)?\b|[\u2190-\u2193\u2196-\u2199]",
    re.I,
)
LETTER_MOVES = re.compile(
    r"\b(?:[UDLR]{2,}+|[NSEW]{3,}+|[UDLR]\d*+(?:[ ,]++[UDLR]\d*+)++)\b|\b[UDLR]\d*+\W*+$"
)
FIRST_WORD = re.compile(r"[\s\d.)*-]*+([^\s,;]++)")
UNFINISHED = re.compile(
    r"\b(?:so on|etc|continued?s?|repeat|more|then|back|revers\w+|same)\b", re.I
)

COLUMN_FIRST = re.compile(r"\b(?:x\W{1,3}y|col(?:umn)?s?\W{1,3}rows?|col(?:umn)?s? first)\b", re.I)
ONE_BASED = re.compile(
    r"\b(?:1|one)[- ]?(?:based|indexed)"
    r"|\b(?:count|index|number)\w{0,4} (?:start\w{0,4} )?(?:from|at) (?:1|one)\b",
    re.I,
)
GEOMETRY = re.compile(r'[\s"#]*+geometry ?[:=] *+(\w++)[\s",;]*+(?:#.*)?', re.I)
DENIAL = re.compile(r"\b(?:not|rather than|instead of)\b.*", re.I)
ROW_FIRST = re.compile(r"\brows?\W{1,3}col", re.I)
PLAIN_WORD = re.compile(
    r"\b(?:format|coordinate|coord|cell|pair|point|position|order|are|is|as|in|the|all|note|given"
    r"|written|listed|each|line|per|one|and|row|col|column|x|y)s?\b",
    re.I,
)


def is_title(line: Line) -> bool:
    """Whether a line has real words, and cannot be a mistyped cell."""
    return bool(WORDY.search(line.text)) and not RESEMBLES_CELL.search(line.text)


def may_be_moves(line: Line) -> bool:
    first = FIRST_WORD.match(line.text)
    begins = first and any(token.text in STEP_OF for token in tokens_of(first[1]) or ())
    return bool(begins or MOVING.search(IDIOM.sub("", line.text)) or LETTER_MOVES.search(line.text))


def between_remarks(lines: list[Line], is_data: Callable[[Line], object]) -> list[Line]:
    """The lines without the titles before them and the footers after them."""

    def is_footer(line: Line) -> bool:
        goes_on = UNFINISHED.search(line.text) or re.match(r"\W*+\d", line.text)
        return is_title(line) and not (is_data(line) or may_be_moves(line) or goes_on)

    first = next((i for i, line in enumerate(lines) if not is_title(line) or is_data(line)), None)
    if first is None:
        return lines  # with nothing after them, they were not titles
    last = len(lines)
    while is_footer(lines[last - 1]):
        last -= 1
    return lines[first:last]


def stated_convention(document: Document, given: Convention) -> Convention:
    """Obey a remark that only says how cells are written; refuse one that may say so."""
    stated = given
    for line in document.remarks:
        rest = ONE_BASED.sub("", COLUMN_FIRST.sub("", line.text))
        is_plain = not re.search(r"[^\W\d]", PLAIN_WORD.sub("", rest))
        for key, pattern, meaning in (
            ("xy", COLUMN_FIRST, "the column comes first"),
            ("one_based", ONE_BASED, "cells count from 1"),
        ):
            if getattr(stated, key) or not pattern.search(DENIAL.sub("", line.text)):
                continue
            if not is_plain or (key == "xy" and ROW_FIRST.search(line.text)):
                raise line.error(
                    f"{quote(line.text.strip())} may mean that {meaning}; "
                    f"give --{key.replace('_', '-')}, or remove it"
                )
            document.report.notes.append(f"{line.place} says that {meaning}")
            stated = replace(stated, xy=True) if key == "xy" else replace(stated, one_based=True)
    return stated


def stated_geometry(document: Document) -> Geometry | None:
    """Take out a line such as `# geometry: hex`, which a spreadsheet may have put in quotes."""
    stated = [(line, found) for line in document.lines if (found := GEOMETRY.fullmatch(line.text))]
    if not stated:
        return None
    line, found = stated[-1]
    if len({each[1].lower() for _, each in stated}) > 1:
        raise line.error(f"the geometry is given twice, here and on {stated[0][0].place}")
    document.lines = [line for line in document.lines if not GEOMETRY.fullmatch(line.text)]
    with reading(line.place):
        return as_geometry(found[1])


def check_remarks(document: Document, listing: Listing, geometry: Geometry) -> None:
    """Refuse a sentence whose numbers would lengthen the route: it may be one of its cells."""
    on_route = set(listing.cells)
    for line in document.remarks if listing.cells and listing.frame is None else []:
        if line.text.lstrip().startswith(("#", "/")):
            continue
        worded = any(axis_of(word) is not None for word in re.findall(r"[^\W\d_]+", line.text))
        between = r"\D{1,20}" if worded else r"\W{1,4}(?:and )?"
        found = re.findall(rf"(?<![\d.x-])(\d{{1,3}})(?={between}(\d{{1,3}})(?![\dx-]))", line.text)
        pairs = [(int(a), int(b)) for a, b in found]
        cells = {(a - k, b - k)[::way] for a, b in pairs for k in (0, 1) for way in (1, -1)}
        for row, col in cells - on_route:
            if any(
                geometry.touch((row, col), end) for end in (listing.cells[0], listing.cells[-1])
            ):
                raise line.error(
                    f"{quote(line.text.strip())} may be a cell; write it as row,col, "
                    "or put # before it if it is a comment"
                )

"""Routes as a start and moves."""

from __future__ import annotations

import re
from itertools import pairwise

from cpmaze.errors import CpmazeError, Message, quote, reading, setting
from cpmaze.puzzle.geometry import SQUARE, Geometry
from cpmaze.puzzle.grid import Cell, show
from cpmaze.reading.route_files.diagonals import having, lacking, may_be_diagonal, with_diagonals
from cpmaze.reading.route_files.listing import Convention, Listing
from cpmaze.reading.route_files.move_words import STEP_OF, MoveToken
from cpmaze.reading.route_files.pairs import cells_in
from cpmaze.reading.route_files.remarks import between_remarks, is_title, may_be_moves
from cpmaze.reading.route_files.steps import Step, steps_of, tokens_of
from cpmaze.reading.tokens.document import Document
from cpmaze.reading.tokens.lines import Line

CELL = r"(?:mesh_)?[(\[]?(?<!\d)(\d{1,9})(?:\s*+[,;_]\s*+|\s++)(\d{1,9})(?!\d)[)\]]?"
START = re.compile(rf"\W*?(?:(?:start|begin|from)\w{{0,4}}(?: at| from)?\W{{0,9}}?)?{CELL}", re.I)
GOAL = re.compile(rf"\W*+(?:goal|end|finish)(?: at)?\W{{0,9}}?{CELL}\W*+", re.I)
DRAWN = re.compile(r"[\s,;.|]*+[SE][\s,;|]?#[#,;|.SEG]")  # here "#" begins no comment
ONLY_CELLS = re.compile(r"[\d\s,;()\[\]]*+")
RUN = re.compile(r"\s*+[UDLRNSEW]{3,}+\b")  # moves, even if something after them is not
LIST_NUMBER = re.compile(
    r"(?:\b(?:step|move) ?(\d{1,6})\b[.):]?|(?<![^\s*])\(?(\d{1,6})[.):](?!\d))", re.I
)
LEAD_IN = re.compile(r"[^:\d]{3,200}+:(?=.*\w)|\s*+[A-Z][a-z]++[,.!] (?=.*\w)")
TOTAL = re.compile(
    r"\(\d++ moves\)|^\W*+\d++ moves\W*+$|moves \(\d++\)|(?-i:(?<=[UDLRNSEW]{2} ))\(\d++\D{0,9}\)",
    re.I,
)

Parsed = list[tuple[Line, list[MoveToken] | None]]


def read_moves(document: Document, convention: Convention, start: Cell | None) -> Listing | None:
    """`start` lets an answer give its moves alone. None if the lines are not of this kind."""
    if all(ONLY_CELLS.fullmatch(line.text) for line in document.content):
        return None
    content = _without_total([_without_lead_in(line) for line in document.content])
    lines = between_remarks(content, _is_data)
    if not lines:
        return None
    used, head, given = list(lines), lines[0], start
    if found := START.match(head.text[:200]):
        start = convention.cell(int(found[1]), int(found[2]))
        lines[0] = Line(head.number, head.text[found.end() :])
    elif cell := _named_start(head, convention):
        start, lines = cell, lines[1:]
    goals = [(line, found) for line in lines if (found := GOAL.fullmatch(line.text))]
    lines = _unnumbered([line for line in lines if not GOAL.fullmatch(line.text)])
    parsed = [(line, tokens_of(line.text)) for line in lines]
    if not _are_moves(parsed, start):
        return None
    if start is None:
        raise head.error("moves need a start; put a line such as 'start 1,0' before them")
    for line in content[: content.index(head)] if start is given else []:
        if may_be_moves(line):
            raise _not_moves(line)
    listing = Listing("moves", [start], [head.place])
    if not convention.geometry and may_be_diagonal([tokens or [] for _, tokens in parsed]):
        raise CpmazeError(
            f"{lines[0].place}: a move such as NE or up-right is one step with ",
            Message.listing(" or ", having("NE")), ", and two with ", setting("geometry", SQUARE),
            "; say which",
        )  # fmt: skip
    for line, steps in _steps(parsed, convention.geometry or SQUARE):
        _walk(listing, line, steps, convention)
    for line, found in goals:
        if convention.cell(int(found[1]), int(found[2])) != listing.cells[-1]:
            raise line.error(f"the moves end at {show(listing.cells[-1])}, and not at this goal")
    for line in document.lines:
        if DRAWN.match(line.text):
            raise _not_moves(line)
    document.pass_over_all_but(used)
    return listing


def _named_start(line: Line, convention: Convention) -> Cell | None:
    """As in `Start at row 1, column 0`."""
    cells = (
        cells_in(line.text, convention)
        if re.match(r"\W*+(?:start|begin)", line.text, re.I)
        else None
    )
    return cells[0] if cells and len(cells) == 1 else None


def _is_data(line: Line) -> bool:
    moves = any(token.text in STEP_OF for token in tokens_of(_without_numbers(line.text)) or ())
    return bool(
        moves
        or START.match(line.text[:200])
        or GOAL.fullmatch(line.text)
        or _named_start(line, Convention())
    )


def _without_lead_in(line: Line) -> Line:
    """As in `Here is my answer: RRD`."""
    found = LEAD_IN.match(line.text)
    lead = Line(line.number, found[0] if found else "")
    is_prose = is_title(lead) and not may_be_moves(lead) and tokens_of(lead.text) is None
    return Line(line.number, line.text[len(lead.text) :]) if is_prose else line


def _without_total(lines: list[Line]) -> list[Line]:
    """One `(12 moves)` sums up. Several would each repeat a move."""
    if sum(len(TOTAL.findall(line.text)) for line in lines) != 1:
        return lines
    return [Line(number, TOTAL.sub(" ", text)) for number, text in lines]


def _without_numbers(text: str) -> str:
    return LIST_NUMBER.sub(" ", text)


def _unnumbered(lines: list[Line]) -> list[Line]:
    """The numbers of a list count up, or are all 1 as Markdown allows. They are not counts."""
    firsts = [found for line in lines if (found := LIST_NUMBER.search(line.text))]
    if not firsts or re.search(r"[^\W_]", _before(firsts[0])):
        return lines
    expected = None
    for line in lines:
        for found in LIST_NUMBER.finditer(line.text):
            number = int(found[1] or found[2])
            if not re.search(r"\w|[^\x00-\x7f]|[<>^]", line.text[found.end() : found.end() + 40]):
                continue  # a count before a full stop
            if number not in ((0, 1) if expected is None else (expected, expected == 2)):
                return lines if tokens_of(line.text) is None else _misnumbered(line, lines)
            expected = number + 1
    ending = re.compile(rf"(?:{LIST_NUMBER.pattern})(?=.{{0,39}}?(?:\w|[^\x00-\x7f]|[<>^]))", re.I)
    return [Line(number, ending.sub(" ", text)) for number, text in lines]


def _before(found: re.Match[str]) -> str:
    return found.string[: found.start()].rpartition(":")[2]


def _misnumbered(line: Line, lines: list[Line]) -> list[Line]:
    if any(token.kind in ("word", "letter") for token in tokens_of(line.text) or ()):
        raise line.error("the numbers of the list do not count up; is a move missing?")
    return lines


def _are_moves(parsed: Parsed, start: Cell | None) -> bool:
    """Cells with arrows between them are pairs. Beside moves in letters, cells only confirm."""
    kinds = {token.kind for _, tokens in parsed for token in tokens or ()}
    spelled = bool(kinds & {"word", "letter"})
    for line, tokens in parsed:
        bare = (
            re.sub(r"[(\[][\d\s,]{3,30}[)\]]", "", line.text) if spelled and tokens else line.text
        )
        if re.search(CELL, bare) and (
            tokens is None or steps_of(tokens, spelled) is None or not spelled
        ):
            return False
    has_run = start is not None and any(RUN.match(line.text) for line, _ in parsed)
    return spelled or "arrow" in kinds or has_run


def _steps(parsed: Parsed, geometry: Geometry) -> list[tuple[Line, list[Step]]]:
    named = [
        token for _, tokens in parsed for token in tokens or () if token.kind in ("word", "letter")
    ]
    found, alphabets = [], set()
    for line, tokens in parsed:
        with reading(line.place):
            steps = (
                None if tokens is None else steps_of(with_diagonals(tokens, geometry), bool(named))
            )
        alphabets |= {text in "udlr" for kind, text in tokens or () if kind == "letter"}
        if steps is None:
            raise _not_moves(line)
        if len(alphabets) > 1:
            raise line.error("the moves mix the letters UDLR with NSEW; keep to one kind")
        found.append((line, steps))
    _check_counts([(line, steps) for line, steps in found if steps])
    return found


def _check_counts(found: list[tuple[Line, list[Step]]]) -> None:
    bare = all(re.match(r"\W*+\d++\W", line.text) for line, _ in found)
    counts = [steps[0].times or 0 for _, steps in found]
    if bare and len(counts) > 1 and counts[0] <= 1 and all(b == a + 1 for a, b in pairwise(counts)):
        raise found[0][0].error(
            "do the numbers count the lines, or repeat the moves? Write '1. R' or 'R1'"
        )


def _walk(listing: Listing, line: Line, steps: list[Step], convention: Convention) -> None:
    geometry = convention.geometry or SQUARE
    for way, times in steps:
        if not isinstance(way, str):
            if convention.cell(*way) != (here := listing.cells[-1]):
                raise line.error(f"the moves lead to {show(here)}, and not to {show(way)}")
        elif way not in geometry.names:
            raise CpmazeError(f"{line.place}, move {len(listing.cells)}: ", lacking(way, geometry))
        for _ in range(times or 0):
            cell = geometry.step(listing.cells[-1], geometry.names.index(way))
            listing.add(cell, f"{line.place}, move {len(listing.cells)}")


def _not_moves(line: Line) -> Exception:
    return line.error(f"{quote(line.text.strip())} is not moves such as RRD, R2 D or arrows")

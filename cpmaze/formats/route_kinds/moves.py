"""Routes as a start and moves: UDLR, NSEW, words or arrows, each with an optional count."""

from __future__ import annotations

import re

from cpmaze.errors import quote
from cpmaze.formats.route_kinds.listing import Convention, Listing
from cpmaze.formats.route_kinds.pairs import is_title
from cpmaze.formats.text import Line, without_comment
from cpmaze.puzzle.grid import STEPS, Cell, show

NAMES = (
    "right east r e > \u2192 \u27a1 \u21d2",
    "down south d s v \u2193 \u2b07 \u21d3",
    "left west l w < \u2190 \u2b05 \u21d0",
    "up north u n ^ \u2191 \u2b06 \u21d1",
)
STEP_OF = {name: step for names, step in zip(NAMES, STEPS, strict=True) for name in names.split()}
MOVE = "|".join(map(re.escape, sorted(STEP_OF, key=len, reverse=True)))
TOKEN = re.compile(rf"({MOVE})|(\d{{1,6}})|->|[\s,;:.*x\u00d7\"'\[\]()\ufe0f-]+|(.)", re.I)
CELL = r"(?:mesh_)?[(\[]?(\d{1,9})\s*[,;_\s]\s*(\d{1,9})(?!\d)[)\]]?"
START = re.compile(rf"\W*(?:(?:start|from)(?: at)?\W*)?{CELL}", re.I)
GOAL = re.compile(rf"\W*(?:goal|end|finish)\W*{CELL}\W*", re.I)
RUN = re.compile(r"\s*[UDLRNSEW]{3,}\b")  # moves, even if something after them is not
LABEL = re.compile(r"\s*(?:moves|steps|directions|route|path)\b[:=]?", re.I)


def read_moves(lines: list[Line], convention: Convention, start: Cell | None) -> Listing | None:
    """`start` lets an answer give its moves alone. None if the lines are not of this kind."""
    content = [line for line in map(without_comment, lines) if line.text.strip(" \t,;")]
    while (
        content
        and is_title(content[0])
        and not START.match(content[0].text)
        and not _steps(content[0])
    ):
        del content[0]
    if not content:
        return None
    head = content[0]
    if found := START.match(head.text):
        start = convention.cell(int(found[1]), int(found[2]))
        content[0] = Line(head.number, head.text[found.end() :])
    goals = [(line, found) for line in content if (found := GOAL.fullmatch(line.text))]
    parsed = [(line, _steps(line)) for line in content if not GOAL.fullmatch(line.text)]
    if any(re.search(CELL, line.text) for line, _ in parsed) or not any(
        steps or RUN.match(line.text) for line, steps in parsed
    ):
        return None
    if start is None and not any(steps for _, steps in parsed):
        return None
    if start is None:
        raise head.error("moves need a start; put a line such as 'start 1,0' before them")
    listing = Listing([start], [head.place])
    for line, steps in parsed:
        if steps is None:
            raise line.error(f"{quote(line.text.strip())} is not moves such as RRD, R2 D or arrows")
        for (down, right), count in steps:
            for _ in range(count):
                row, col = listing.cells[-1]
                listing.add((row + down, col + right), f"{line.place}, move {len(listing.cells)}")
    for line, found in goals:
        if convention.cell(int(found[1]), int(found[2])) != listing.cells[-1]:
            raise line.error(f"the moves end at {show(listing.cells[-1])}, and not at this goal")
    return listing


def _steps(line: Line) -> list[tuple[Cell, int]] | None:
    """Each move with its count. The first token of a line shows which side counts are on."""
    label = LABEL.match(line.text)
    text = line.text[label.end() if label else 0 :]
    words: list[list[str]] = [[]]
    for found in TOKEN.finditer(text):
        if found[3]:
            return None
        if found[1] or found[2]:
            words[-1].append(found[0].lower())
        elif found[0] not in "x*\u00d7":
            words.append([])
    tokens = [token for word in words for token in word]
    before = any(w[0].isdigit() and len(w) > 1 for w in words if w) or (
        tokens and tokens[0].isdigit()
    )
    steps: list[tuple[Cell, int]] = []
    count = None
    for token in tokens if before else reversed(tokens):
        if not token.isdigit():
            if token not in STEP_OF:  # a letter that only folds to one of ours
                return None
            steps.append((STEP_OF[token], 1 if count is None else count))
            count = None
        elif count is None:
            count = int(token)
        else:
            return None
    if count is not None:
        return None
    return steps if before else steps[::-1]

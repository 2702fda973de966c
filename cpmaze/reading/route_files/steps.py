"""The moves on one line: UDLR, NSEW, words or arrows, each with an optional count."""

from __future__ import annotations

import re
from itertools import pairwise
from typing import NamedTuple

from cpmaze.puzzle.grid import Cell
from cpmaze.reading.route_files.move_words import STEP_OF, MoveToken, read_word

RIGHT = STEP_OF["r"]
TOKEN = re.compile(
    r"""(?P<cell>[(\[]\s*+\d{1,9}\s*+,\s*+\d{1,9}\s*+[)\]])
    |(?P<word>[^\W\d_]++)
    |(?P<count>\d{1,6}+(?!\d))
    |(?P<link>[-=]{1,3}>|[\u27f6\u2794])
    |(?P<times>[*\u00d7])
    |(?P<gap>[\s,;:.!|/_`"'\[\](){}\u2022=-])
    |(?P<sign>.)""",
    re.X,
)


class Step(NamedTuple):
    """A move and how often it is made; or, with no count, a cell that the walker should be on."""

    way: str | Cell  # a point of the compass, or that cell
    times: int | None


def tokens_of(text: str) -> list[MoveToken] | None:
    """None if anything on the line is not part of a move."""
    tokens = []
    for found in TOKEN.finditer(text):
        kind, token = found.lastgroup or "", found[0]
        if kind == "word":
            parts = read_word(token)
            if parts is None:
                return None
            tokens += parts
        elif kind == "sign":
            if token not in STEP_OF:
                return None
            tokens.append(MoveToken("arrow", token))
        elif kind != "times":
            tokens.append(MoveToken(kind, token))
    return tokens


def steps_of(tokens: list[MoveToken], spelled: bool) -> list[Step] | None:
    """`spelled` says that the text has moves in letters, so that an arrow may only join them."""
    kept = _without_echoes(tokens)
    kept = kept and _without_links(kept, spelled)
    if kept is None:
        return None
    glued = zip([MoveToken("gap", ""), *kept], kept, kept[1:], strict=False)
    before = any(a.kind == "gap" and b.kind == "count" and c.text in STEP_OF for a, b, c in glued)
    kept = [token for token in kept if token.kind != "gap"]
    before = before or [token.kind for token in kept if token.kind != "cell"][:1] == ["count"]
    steps, count = [], None
    for kind, text in kept if before else reversed(kept):
        if kind != "count" and (kind != "cell" or count is None):
            steps.append(
                _cell(text)
                if kind == "cell"
                else Step(STEP_OF[text], 1 if count is None else count)
            )
            count = None
        elif count is None:
            count = int(text)
        else:
            return None
    return None if count is not None else steps if before else steps[::-1]


def _without_echoes(tokens: list[MoveToken]) -> list[MoveToken] | None:
    """`Right (R)` is one move. Other mixtures of words and letters could be meant either way."""
    words, letters = (
        [STEP_OF[text] for k, text in tokens if k == kind] for kind in ("word", "letter")
    )
    if not (words and letters):
        return tokens
    if words == letters and MoveToken("gap", "(") in tokens:
        return [token for token in tokens if token.kind != "letter"]
    return None


def _without_links(tokens: list[MoveToken], spelled: bool) -> list[MoveToken] | None:
    """Beside letters, arrows either repeat them, as in `right (→)`, or all point to the next."""
    signs = [token for token in tokens if token.kind != "gap"]
    links = {"link", "arrow"} if spelled else {"link"}
    if any({a.kind, b.kind} <= links and a.text != ">" for a, b in pairwise(signs)):
        return None
    arrows = [STEP_OF[text] for kind, text in signs if kind == "arrow"]
    named = [STEP_OF[text] for kind, text in signs if kind in ("word", "letter")]
    if spelled and set(arrows) - {RIGHT} and arrows != named:
        return None
    return [MoveToken("gap", " ") if token.kind in links else token for token in tokens]


def _cell(text: str) -> Step:
    first, second = map(int, re.findall(r"\d+", text))
    return Step((first, second), None)

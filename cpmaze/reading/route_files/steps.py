"""The moves on one line: UDLR, NSEW, words or arrows, each with an optional count."""

from __future__ import annotations

import re
from itertools import pairwise
from typing import NamedTuple

from cpmaze.puzzle.grid import STEPS, Cell

NAMES = (
    "right east r e > \u2192 \u27a1 \u21d2 \u25b6 \u2b95",
    "down south d s v \u2193 \u2b07 \u21d3 \u25bc",
    "left west l w < \u2190 \u2b05 \u21d0 \u25c0",
    "up north u n ^ \u2191 \u2b06 \u21d1 \u25b2",
)
STEP_OF = {name: step for names, step in zip(NAMES, STEPS, strict=True) for name in names.split()}
RIGHT = STEP_OF["r"]
LONG = re.compile("right|left|up|down|north|south|east|west")
NUMBERS = "one two three four five six seven eight nine ten"
COUNTS = {"once": 1, "twice": 2} | {word: n for n, word in enumerate(NUMBERS.split(), 1)}
FILLER = re.compile(
    "go|(?:move|step|time|cell|square|direction)s?|then|and|final(?:ly)?|first|next|by|to|the|at"
    "|start|goal|end|finish|route|path|answer|solution|is|are"
)
ENGLISH = {"see", "seen", "sense", "new", "news", "sew", "we", "ewe", "dull", "lull", "dud"}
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


class Token(NamedTuple):
    """`kind` is word, letter, arrow, count, cell, link or gap."""

    kind: str
    text: str


class Step(NamedTuple):
    """A move and how often it is made; or, with no count, a cell that the walker should be on."""

    way: Cell
    times: int | None


def tokens_of(text: str) -> list[Token] | None:
    """None if anything on the line is not part of a move."""
    tokens = []
    for found in TOKEN.finditer(text):
        kind, token = found.lastgroup or "", found[0]
        if kind == "word":
            parts = _word(token)
            if parts is None:
                return None
            tokens += parts
        elif kind == "sign":
            if token not in STEP_OF:
                return None
            tokens.append(Token("arrow", token))
        elif kind != "times":
            tokens.append(Token(kind, token))
    return tokens


def steps_of(tokens: list[Token], spelled: bool) -> list[Step] | None:
    """`spelled` says that the text has moves in letters, so that an arrow may only join them."""
    kept = _without_echoes(tokens)
    kept = kept and _without_links(kept, spelled)
    if kept is None:
        return None
    glued = zip([Token("gap", ""), *kept], kept, kept[1:], strict=False)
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


def _word(word: str) -> list[Token] | None:
    """A run of letters keeps to one alphabet, which tells `RRD` and `ES` from `Sure` and `End`."""
    lower = word.lower()
    if lower in COUNTS:
        return [Token("count", str(COUNTS[lower]))]
    if FILLER.fullmatch(lower):
        return [Token("gap", " ")]
    bare = re.sub("^x|x$|wards?$", "", lower)
    if not LONG.sub("", bare):
        return [Token("word", name) for name in LONG.findall(bare)]
    if set(bare) == {"v"}:
        return [Token("arrow", "v")] * len(bare)
    is_english = lower in ENGLISH and word.istitle()
    if is_english or not (set(bare) <= set("udlr") or set(bare) <= set("nsew")):
        return None
    return [Token("letter", letter) for letter in bare]


def _without_echoes(tokens: list[Token]) -> list[Token] | None:
    """`Right (R)` is one move. Other mixtures of words and letters could be meant either way."""
    words, letters = (
        [STEP_OF[text] for k, text in tokens if k == kind] for kind in ("word", "letter")
    )
    if not (words and letters):
        return tokens
    if words == letters and Token("gap", "(") in tokens:
        return [token for token in tokens if token.kind != "letter"]
    return None


def _without_links(tokens: list[Token], spelled: bool) -> list[Token] | None:
    """Beside letters, arrows either repeat them, as in `right (→)`, or all point to the next."""
    signs = [token for token in tokens if token.kind != "gap"]
    links = {"link", "arrow"} if spelled else {"link"}
    if any({a.kind, b.kind} <= links and a.text != ">" for a, b in pairwise(signs)):
        return None
    arrows = [STEP_OF[text] for kind, text in signs if kind == "arrow"]
    named = [STEP_OF[text] for kind, text in signs if kind in ("word", "letter")]
    if spelled and set(arrows) - {RIGHT} and arrows != named:
        return None
    return [Token("gap", " ") if token.kind in links else token for token in tokens]


def _cell(text: str) -> Step:
    first, second = map(int, re.findall(r"\d+", text))
    return Step((first, second), None)

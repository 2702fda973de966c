"""The words, letters and arrows that name moves, in a route file as in a reply."""

from __future__ import annotations

import re
from typing import NamedTuple

NAMES = {
    "E": "right east r e > \u2192 \u27a1 \u21d2 \u25b6 \u2b95",
    "S": "down south d s v \u2193 \u2b07 \u21d3 \u25bc",
    "W": "left west l w < \u2190 \u2b05 \u21d0 \u25c0",
    "N": "up north u n ^ \u2191 \u2b06 \u21d1 \u25b2",
    "SE": "se dr \u2198 \u2b0a \u21d8",
    "SW": "sw dl \u2199 \u2b0b \u21d9",
    "NW": "nw ul \u2196 \u2b09 \u21d6",
    "NE": "ne ur \u2197 \u2b08 \u21d7",
}
STEP_OF = {name: point for point, names in NAMES.items() for name in names.split()}
LONG = re.compile("right|left|up|down|north|south|east|west", re.I)
NUMBERS = "one two three four five six seven eight nine ten"
COUNTS = {"once": 1, "twice": 2} | {word: n for n, word in enumerate(NUMBERS.split(), 1)}
# Words that may stand between moves, and words that may head them.
LINKING = re.compile(
    "go|(?:move|step|time|cell|square)s?|then|and|finally|first|next|by|to|the|at|start|goal"
)
HEADING = re.compile("directions?|final|end|finish|route|path|answer|solution|is|are")
ENGLISH = {"see", "seen", "sense", "new", "news", "sew", "we", "ewe", "dull", "lull", "dud"}


class MoveToken(NamedTuple):
    """`kind` is word, letter, arrow, count, cell, link or gap."""

    kind: str
    text: str


def read_word(word: str) -> list[MoveToken] | None:
    """A run of letters keeps to one alphabet, which tells `RRD` and `ES` from `Sure` and `End`."""
    lower = word.lower()
    if lower in COUNTS:
        return [MoveToken("count", str(COUNTS[lower]))]
    if LINKING.fullmatch(lower) or HEADING.fullmatch(lower):
        return [MoveToken("gap", " ")]
    bare = re.sub("^x|x$|wards?$", "", lower)
    if not LONG.sub("", bare):
        return [MoveToken("word", name) for name in LONG.findall(bare)]
    if set(bare) == {"v"}:
        return [MoveToken("arrow", "v")] * len(bare)
    is_english = lower in ENGLISH and word.istitle()
    if is_english or not (set(bare) <= set("udlr") or set(bare) <= set("nsew")):
        return None
    return [MoveToken("letter", letter) for letter in bare]

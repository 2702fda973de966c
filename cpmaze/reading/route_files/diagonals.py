"""Moves with two parts, such as NE or up-right. On squares the same letters are two moves."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from cpmaze.errors import CpmazeError, Message, setting
from cpmaze.puzzle.geometry import Geometry
from cpmaze.reading.route_files.move_words import STEP_OF, MoveToken

# A line is matched with a sign for each token: V and H for letters, and v and h for words.
RUN = re.compile(r"[VH]{2,}|[vh](?:-?[vh])+")
SPACED = re.compile(r"(?<![^,])[ #]*+(v h)(?=[ #]*+(?![^,]))")  # north east, between commas
PAIR = re.compile(r"VH|v[- ]?h")


def with_diagonals(tokens: list[MoveToken], geometry: Geometry) -> list[MoveToken]:
    """Join the parts of each such move, if the geometry has any."""
    if all(len(name) == 1 for name in geometry.names):
        return tokens
    signs, joined = _signs(tokens), list(tokens)
    spans = [found.span(1) for found in SPACED.finditer(signs)]
    for run in RUN.finditer(signs):
        pairs = [found.span() for found in PAIR.finditer(signs, *run.span())]
        if pairs and pairs != [run.span()] and "N" in geometry.names:
            raise CpmazeError(
                "with diagonal moves, two parts in a row could be one move or two; "
                "put a space or a comma between the moves, as in N NE E"
            )
        spans += pairs
    for first, end in sorted(spans, reverse=True):
        a, b = tokens[first], tokens[end - 1]
        text = (
            a.text + b.text if a.kind == "letter" else (STEP_OF[a.text] + STEP_OF[b.text]).lower()
        )
        joined[first:end] = [MoveToken(a.kind, text)]
    return joined


def may_be_diagonal(lines: Sequence[list[MoveToken]]) -> bool:
    """Whether all that is joined could be such a move, and is not just two letters."""
    signs = ",".join(map(_signs, lines))
    runs = RUN.findall(signs)
    return bool(runs) and all(map(PAIR.fullmatch, runs)) and signs.strip(", ") != "VH"


def lacking(point: str, geometry: Geometry) -> str:
    """Why this move cannot be made."""
    return Message(
        f"{point} is not among the moves {' '.join(geometry.names)}; it is one with ",
        Message.listing(" or ", having(point)),
    )


def having(point: str) -> Iterator[str]:
    return (setting("geometry", each) for each in Geometry if point in each.names)


def _signs(tokens: list[MoveToken]) -> str:
    def sign(kind: str, text: str) -> str:
        if kind in ("word", "letter"):
            axis = "v" if STEP_OF[text] in "NS" else "h"
            return axis.upper() if kind == "letter" else axis
        if kind == "count":
            return "#"
        return "-" if text in "-_" else " " if text.isspace() else ","

    return "".join(sign(*token) for token in tokens)

"""Find the runs of moves or of cells in prose, and hand each on to the route reader."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import NamedTuple

from cpmaze.datasets.points_in_prose import points_in
from cpmaze.puzzle.geometry import Geometry
from cpmaze.reading.route_files.move_words import ENGLISH, LINKING, LONG, read_word

TOKEN = re.compile(
    r"""(?P<cell>[(\[]\s*+(?:row\s*+)?-?\d{1,4}\s*+,\s*+(?:col(?:umn)?\s*+)?-?\d{1,4}\s*+[)\]]
        |(?<![\w,])\d{1,4},\d{1,4}(?![\w]|,\d))
    |(?P<item>^[ \t|*-]*+(?:(?i:step|move)\ ?\d++[.):]?|\d++\s?[.):|])|\b(?i:step|move)\ \d++:)
    |(?P<word>[\u2e80-\ud7ff]++|[^\W\d_\u2e80-\ud7ff]++(?:'[a-z]{1,2}\b(?!'))?)
    |(?P<count>\d++)
    |(?P<arrow>[\u2190-\u2193\u2196-\u2199\u27a1\u2b05-\u2b07])
    |(?P<line>\n)""",
    re.X | re.M,
)
# Prose has more between its moves than a route file may, where "turn" or "again" would mislead.
NARRATING = re.compile(
    "x|goes|going|(?:space|tile|turn|head|walk)s?|moving|onto|from|more|again|another|followed"
    "|after|that|we|i|you|a|on"
)
NO_MOVES = re.compile(
    r"\bup, down, left,? (?:or|and) right\b|\bU, D, L,? (?:or|and) R\b"
    r"|(?:\ball|\bthat's|\bthat is|\blooks|\bseems) right\b|\bright(?:\?|, so\b| answer\b)",
    re.I,
)
REJECTING = re.compile(
    r"dead.?end|\bfail|\bstuck\b|\binvalid\b|\billegal\b|\bwrong\b|\bincorrect\b"
    r"|(?:not|n't) (?:work|valid|reach|allowed)",
    re.I,
)
DENIED = re.compile(r"\b(?:no|not|without|avoid\w*+|never)\b[^,;.]{0,30}$", re.I)
FEWEST_STEP_LINES = 3


class ProseToken(NamedTuple):
    kind: str  # move, arrow, cell, count, item (a list's number), line, glue or prose
    text: str
    start: int
    end: int
    opens: bool  # whether a comma or the like comes just before it


@dataclass(frozen=True)
class MoveRun:
    text: str
    size: int
    start: int
    end: int
    apart: bool = False  # it has a line, or all that follows a colon, to itself
    rejected: bool = False  # its sentence calls it a dead end or the like
    hedged: bool = False  # "or" joins it to another


def runs_in(text: str, names: Collection[str], geometry: Geometry) -> list[MoveRun]:
    """`names`, those of the colours, may stand between the steps of a run."""
    text = NO_MOVES.sub(lambda found: "?" * len(found[0]), text)
    glue = {word for name in names for word in name.lower().split()}
    points = {} if geometry.is_usual else points_in(text, geometry)
    tokens = [_token(found, glue, points) for found in TOKEN.finditer(text)]
    found = (_run(part) for part in _parts(_without_comments(tokens), text))
    runs = [_in_context(run, text) for run in found if run]
    for i, (a, b) in enumerate(pairwise(list(runs))):
        between = text[a.end : b.start]
        if a.text != b.text and re.fullmatch(r"(?i)\W*+or(?: maybe| perhaps| else)?\W*+", between):
            runs[i : i + 2] = replace(a, hedged=True), replace(b, hedged=True)
    return runs


def _token(found: re.Match[str], glue: set[str], points: Mapping[int, str]) -> ProseToken:
    kind, text = found.lastgroup or "", found[0]
    if kind == "cell":
        text = "({},{})".format(*re.findall(r"-?\d+", text))
    elif found.start() in points:
        kind, text = "move" if points[found.start()] else "glue", points[found.start()]
    elif kind == "word":
        kind, text = _word(text, glue)
    lead = found.string[max(0, found.start() - 12) : found.start()]
    opens = re.search(r"(?i)(?:[,;.\n]|then|and)\W*(?:go |move )?$", lead)
    return ProseToken(kind, text, *found.span(), bool(opens))


def _word(word: str, names: set[str]) -> tuple[str, str]:
    """Its kind and text. Prose is full of short words that the letters of moves would spell."""
    lower, parts = word.lower(), read_word(word) or []
    kind, text = parts[0].kind if parts else "", "".join(part.text for part in parts)
    if kind == "count":
        return kind, text
    if kind == "word" and len(parts) == 1 and lower.startswith(text):
        return "move", word[: len(text)]
    if kind == "letter":
        is_compass, is_english = text[0] in "nsew", text in ENGLISH | {"url", "ur"}
        if text.upper() in word and (len(text) > 3 or not is_compass):
            return "move", text.upper()
        if text in word and not (is_compass or is_english):
            return "move", text
    is_glue = LINKING.fullmatch(lower) or NARRATING.fullmatch(lower) or lower in names
    return "glue" if is_glue else "prose", word


def _without_comments(tokens: list[ProseToken]) -> Iterator[ProseToken]:
    """In a list or a table with a step on each line, the other words do not end the run."""
    lines = [list(line) for is_end, line in groupby(tokens, _is_line_end) if not is_end]
    for are_steps, block in groupby(lines, _is_step):
        own = list(block)
        if are_steps and len(own) >= FEWEST_STEP_LINES:
            steps = [token for line in own for token in line if token.kind != "prose"]
            yield from (token._replace(kind="step " + token.kind) for token in steps)
        else:
            yield from (token for line in own for token in line)


def _is_line_end(token: ProseToken) -> bool:
    return token.kind == "line"


def _is_step(line: list[ProseToken]) -> bool:
    moves = [token.text for token in line if token.kind == "move"]
    if len(moves) == 2 and moves[0][0].lower() == moves[1][0].lower():  # as in "right (R)"
        moves = moves[:1] if len(moves[0]) != len(moves[1]) else moves
    cells = sum(token.kind == "cell" for token in line)
    single = len(moves) == 1 and _size(moves[0]) == 1
    return single or (not moves and cells in (1, 2) and line[0].kind in ("item", "cell"))


def _parts(tokens: Iterator[ProseToken], text: str) -> Iterator[list[ProseToken]]:
    """Prose ends a run. So do a colon, a blank line and the end of a list of steps."""
    part: list[ProseToken] = []
    listed = False
    for token in tokens:
        is_step, kind = token.kind.startswith("step "), token.kind.removeprefix("step ")
        gap = text[part[-1].end : token.start] if part else ""
        breaks = not is_step and (":" in gap or gap.count("\n") > 1)
        if kind == "prose" or breaks or is_step != listed or _restates(part, token, gap):
            yield part
            part = []
        listed = is_step
        if kind != "prose":
            part.append(token._replace(kind=kind))
    yield part


def _restates(part: list[ProseToken], token: ProseToken, gap: str) -> bool:
    """As in `right, right, down (RRD)`, and in `RRD. Then`."""
    if not part or token.kind.startswith("step "):
        return False
    ended = part[-1].kind == "move" and _is_string(part[-1]) and re.search(r"[.(=]", gap)
    begins = token.kind == "move" and _is_string(token) and not _is_string(part[-1])
    return bool(ended or (begins and re.search(r"[.(=\n]", gap)))


def _size(moves: str) -> int:
    return 1 if LONG.fullmatch(moves) or re.fullmatch("[NS][EW]", moves) else len(moves)


def _is_string(token: ProseToken) -> bool:
    return token.kind == "move" and len(token.text) > 3 and not LONG.fullmatch(token.text)


def _run(part: list[ProseToken]) -> MoveRun | None:
    """Moves come before cells, which mostly say where the moves lead."""
    kinds = {kind: [t for t in part if t.kind == kind] for kind in ("move", "arrow", "cell")}
    cells = [text for text, _ in groupby(token.text for token in kinds["cell"])]
    steps = kinds["move"] or ([] if len(cells) > 2 else kinds["arrow"])
    words = [token for token in steps if LONG.fullmatch(token.text)]
    if words and 2 * len(words) == len(steps) and words in (steps[::2], steps[1::2]):
        steps = words  # each is given twice, as a word and as a letter
    counted = list(_counted(part, set(steps)))
    size = sum(_size(move) * times for move, times in counted)
    if size < 2 or len(cells) > 2 * size + 1:
        if len(cells) < 3:
            return None
        return MoveRun(" ".join(cells), len(cells), kinds["cell"][0].start, kinds["cell"][-1].end)
    text = ", ".join(move if times == 1 else f"{move} {times}" for move, times in counted)
    ends = [token for token in part if token.kind in ("move", "arrow", "count")]
    return MoveRun(text, size, ends[0].start, ends[-1].end)


def _counted(part: list[ProseToken], steps: set[ProseToken]) -> Iterator[tuple[str, int]]:
    """A count goes with the nearer move: `2 right, down 3`."""
    kept = [token for token in part if token in steps or token.kind == "count"]
    times = dict.fromkeys((token for token in kept if token in steps), 1)
    counted = set()
    for before, token, after in zip([None, *kept], kept, [*kept[1:], None], strict=False):
        gaps = {}
        if token.kind == "count" and before in times and before not in counted and before:
            gaps[before] = token.start - before.end + 20 * token.opens
        if token.kind == "count" and after in times and after:
            gaps[after] = after.start - token.end + 20 * after.opens
        gaps = {move: gap for move, gap in gaps.items() if not (gap and _is_string(move))}
        if gaps:
            counted.add(move := min(gaps, key=gaps.__getitem__))
            times[move] = int(token.text[:7])
    return ((token.text, count) for token, count in times.items())


def _in_context(run: MoveRun, text: str) -> MoveRun:
    before = re.split(r"[.!?\n;]", text[max(0, run.start - 200) : run.start])[-1]
    after = re.split(r"[.!?\n;]", text[run.end : run.end + 200])[0]
    apart = bool(re.search(r"(?:^|:|\bis)\W*$", before)) and not re.search(r"\w", after)
    rejected = any(
        not DENIED.search(side[: found.start()])
        for side in (re.split(r",|\bso\b|\bbut\b", before)[-1], after)
        for found in REJECTING.finditer(side)
    )
    denied = re.search(r"(?:\bnot|n't|\binstead of|\brather than)\W*$", before)
    return replace(run, apart=apart, rejected=rejected or bool(denied))

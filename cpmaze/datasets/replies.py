"""Find the final answer in a reply. What is chosen never depends on whether it is right."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from cpmaze.datasets.moves_in_prose import MoveRun, runs_in
from cpmaze.errors import CpmazeError
from cpmaze.files.text import tidy
from cpmaze.puzzle.grid import Cell
from cpmaze.puzzle.maze import Maze
from cpmaze.reading.route_files.listing import Convention
from cpmaze.reading.route_files.reader import parse_cells

MAX_CHARACTERS = 200_000  # of a longer reply, the end is read
MOST_MARKS = 20
THOUGHT = "think|thinking|thought|reasoning|scratchpad"
OPENING = re.compile(r"[<\[]\s*+(?:final[_ -]?)?(?:answer|solution)\s*+[>\]]", re.I)
CLOSING = re.compile(r"[<\[]\s*+[/\\]\s*+(?:final[_ -]?)?(?:answer|solution)\s*+[>\]]", re.I)
BOX = re.compile(r"\\?(?:boxed|fbox)\s*+\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+)\}")
VALUE = r"""\s*+:\s*+("[^"]*+"|'[^']*+'|\[(?:[^\[\]]|\[[^\[\]]*+\])*+\])"""
ANSWER_KEY = re.compile(rf"""["'](?:final[_ ]?)?answer["']{VALUE}""", re.I)
OTHER_KEY = re.compile(rf"""["'](?:moves|path|route|solution|directions|cells)["']{VALUE}""", re.I)
LINK = r"[\s*_`]{0,9}?(?:[:=\n]|\b(?:is|are|should be|would be)\b)"
FINAL = re.compile(rf"\b(?:final|correct(?:ed)?|revised) answer{LINK}", re.I)
LABEL = re.compile(rf"\b(?:answer|solution|final (?:path|route)){LINK}", re.I)
REVISION = re.compile(r"\b(?:wait|actually|correction|instead|mistake|sorry|oops)\b", re.I)
REFUSAL = re.compile(r"\W*(?:none|no (?:\w+ )?(?:solution|path|route|way)|impossible)\b", re.I)
WAY = "up|down|left|right"
RESTATED = re.compile(rf"\b({WAY}) ?\([UDLR]\)|\b([UDLR]) ?\((?:{WAY})\)", re.I)
TOTAL = re.compile(
    rf"((?:(?:[UDLR]|(?i:{WAY}))[ ,]*+){{4}})[(-]? ?\d++ (?:moves|steps)(?: in)?(?: total)?\)?"
    r"(?=[ .]*$)",
    re.M,
)
CELL_OBJECT = re.compile(r'\{\s*+"row":\s*+(\d++),\s*+"col(?:umn)?":\s*+(\d++)\s*+\}')
MARKUP = re.compile(
    r"```[a-z]*+(?=\n)|</?(?:br|p|b|i|em|strong|code|pre|[ou]l|li|div|span) ?/?>"
    r"|\\[a-zA-Z]++|\\[,;! ()\[\]\\]"
)
LATEX = {"right": "\u2192", "left": "\u2190", "up": "\u2191", "down": "\u2193"}
LATEX |= {"nw": "\u2196", "ne": "\u2197", "se": "\u2198", "sw": "\u2199"}


class AnswerMark(NamedTuple):
    """A stretch of the reply that is marked as its answer. After a label, its end is not known."""

    place: int
    text: str
    closed: bool = True
    cut_short: bool = False  # a tag that is still open where the reply ends


class Answer(NamedTuple):
    text: str
    cells: list[Cell]


class NoAnswer(CpmazeError):
    """The reply says that it has none, or offers several. No earlier answer counts then."""


def final_answer(reply: str, maze: Maze) -> Answer:
    """The last whole answer, or `CpmazeError`."""
    text = _without_thoughts(_tidied(reply))
    marks = sorted(_marks(text), reverse=True) or _key_marks(OTHER_KEY, text)[::-1]
    if not any(mark.closed for mark in marks):
        marks += _label_marks(LABEL, text)[::-1]
    else:
        marks.sort(key=lambda mark: mark.cut_short)
    faults, lone_cells = [], []
    for mark in marks[:MOST_MARKS]:
        try:
            answer = _marked(mark, maze)
        except NoAnswer:
            raise
        except CpmazeError as fault:
            faults.append(fault)
            continue
        if answer and len(answer.cells) > 1:
            return answer
        if answer:
            lone_cells.append(answer)
    if lone_cells:
        return lone_cells[0]
    if faults:
        raise faults[0]
    body = _plain(text)
    runs = runs_in(body, maze.colors, maze.geometry)
    return read_answer(body if not runs and _is_bare(body) else _last(runs).text, maze)


def read_answer(text: str, maze: Maze, one_based: bool = False) -> Answer:
    start, geometry = maze.start, maze.geometry
    cells = parse_cells(text, Convention(one_based, geometry=geometry), start).cells
    if not cells:
        raise CpmazeError("the answer is empty")
    lacks_start = geometry.touch(start, cells[0]) and start not in cells
    return Answer(text, [start, *cells] if lacks_start else cells)


def is_cut_short(reply: str) -> bool:
    """Whether it ends inside a thought, a box or an answer tag that it does not only mention."""
    text = re.sub(rf"(?i){OPENING.pattern}\W{{0,3}}tags?\b", "", _tidied(reply))
    pairs = (
        (OPENING, CLOSING),
        (f"(?i)<(?:{THOUGHT})>", f"(?i)</(?:{THOUGHT})>"),
        (r"boxed\s*+\{", BOX),
    )
    return any(_last_end(opening, text) > _last_end(closing, text) for opening, closing in pairs)


def _last_end(pattern: str | re.Pattern[str], text: str) -> int:
    return max((found.end() for found in re.finditer(pattern, text)), default=0)


def _marked(mark: AnswerMark, maze: Maze) -> Answer | None:
    text = _plain(mark.text)
    if not mark.closed:
        found = _after_label(text, maze)
        return read_answer(found, maze) if found else None
    with suppress(CpmazeError):
        return read_answer(text, maze)
    if not (runs := runs_in(text, maze.colors, maze.geometry)) and REFUSAL.match(text):
        raise NoAnswer("it gives no moves or cells as its answer")
    return read_answer(_last(runs).text, maze)


def _after_label(text: str, maze: Maze) -> str | None:
    """A label counts if moves follow it at once. A correction after them counts instead."""
    runs = runs_in(text, maze.colors, maze.geometry)
    if runs and len(re.findall(r"\w+", text[: runs[0].start])) < 8 and runs[0] in _offered(runs):
        return _last(runs if REVISION.search(text, runs[0].end) else runs[:1]).text
    line = text.lstrip(": \n").partition("\n")[0]
    if REFUSAL.match(line):
        raise NoAnswer("it gives no moves or cells as its answer")
    return line if _is_bare(line) else None


def _is_bare(text: str) -> bool:
    """Signs and single letters with no prose, which the readers may know."""
    return bool(text.strip()) and not re.search(r"[^\W\d]{2}", re.sub(r"\b[NSEW]+\b|v+", " ", text))


def _tidied(reply: str) -> str:
    return tidy(
        re.sub(r"&#?\w{1,8};", lambda found: html.unescape(found[0]), reply[-MAX_CHARACTERS:])
    )


def _without_thoughts(text: str) -> str:
    """An answer that a model only thought of is not one that it gave."""
    text = re.sub(r"\r\n|\\n(?![ew]arrow)", "\n", text)
    ends = [found.end() for found in re.finditer(rf"</(?:{THOUGHT})>", text, re.I)]
    starts = [found.start() for found in re.finditer(rf"<(?:{THOUGHT})>", text, re.I)]
    before, after = text[: min(starts, default=0)], text[max(ends, default=0) :]
    if starts and starts[-1] >= max(ends, default=0):  # never closed
        tag = OPENING.search(text, starts[-1])
        after = text[tag.start() :] if tag else ""
    return f"{before}\n\n{after}" if starts or ends else text


def _marks(text: str) -> Iterator[AnswerMark]:
    openings = list(OPENING.finditer(text))
    tags = []
    for opening, following in zip(openings, [*openings[1:], None], strict=False):
        body = text[opening.end() : following.start() if following else None]
        closing = CLOSING.search(body)
        body = body[: closing.start()] if closing else body
        if body.strip(" .`") not in ("", "and"):  # as where the prompt is quoted
            tags.append(
                AnswerMark(opening.start(), body, bool(closing), not (closing or following))
            )
    yield from tags
    yield from (AnswerMark(found.start(), found[1]) for found in BOX.finditer(text))
    yield from _key_marks(ANSWER_KEY, text)
    yield from _label_marks(FINAL, text)


def _key_marks(key: re.Pattern[str], text: str) -> list[AnswerMark]:
    return [AnswerMark(found.start(), found[1].strip("\"'")) for found in key.finditer(text)]


def _label_marks(label: re.Pattern[str], text: str) -> list[AnswerMark]:
    found = list(label.finditer(text))[-MOST_MARKS:]
    return [AnswerMark(each.start(), text[each.end() :], closed=False) for each in found]


def _plain(text: str) -> str:
    """Without LaTeX, HTML and Markdown, and without glosses that would read as more moves."""
    text = re.sub(r"\\(right|left|up|down|[ns][ew])arrow", lambda found: LATEX[found[1]], text)
    text = CELL_OBJECT.sub(r"(\1,\2)", text)
    text = re.sub(r"\\to\b", " -> ", text.replace("\\times", "x"))
    text = re.sub(r"(?<=[UDLR])\^\{?(\d+)\}?", r"\1 ", text)
    text = MARKUP.sub(" ", text)
    text = re.sub(r"\*\*|[`${}~]", " ", text)
    return TOTAL.sub(r"\1", RESTATED.sub(r"\1\2", text)).strip()


def _offered(runs: list[MoveRun]) -> list[MoveRun]:
    """The runs that may be answers, and are not remarks on a part of one."""
    longest = max((run.size for run in runs), default=0)
    return [run for run in runs if not run.rejected and (run.apart or 2 * run.size >= longest)]


def _last(runs: list[MoveRun]) -> MoveRun:
    if not (offered := _offered(runs)):
        raise CpmazeError("it gives no moves or cells as its answer")
    if offered[-1].hedged:
        raise NoAnswer("it offers several answers")
    return offered[-1]

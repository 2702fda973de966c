"""score(): judge replies to a data set, such as a language model's."""

from __future__ import annotations

import json
import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain
from statistics import fmean
from typing import Any, Literal

from cpmaze.analysis.answer_key import solution_of
from cpmaze.analysis.answers import judge_answer
from cpmaze.datasets.lines import id_of, level_of
from cpmaze.datasets.replies import final_answer
from cpmaze.errors import CpmazeError, quote, reading
from cpmaze.files.disk import PathLike, read_bytes, source_name, stream_lines
from cpmaze.files.maze_json import maze_from_record
from cpmaze.files.text import decode, parse_json
from cpmaze.puzzle.maze import Maze, as_maze

Replies = PathLike | Mapping[Any, object] | Iterable[Mapping[str, object]]


@dataclass(frozen=True)
class Grade:
    """`progress` is the share of the route's moves that the answer makes before it first strays."""

    verdict: Literal["correct", "wrong", "unreadable"]
    progress: float
    reason: str | None = None
    id: str | None = None


@dataclass(frozen=True)
class Tally:
    """`accuracy` and the mean `progress` are over all replies, the unreadable ones included."""

    correct: int
    wrong: int
    unreadable: int
    accuracy: float
    progress: float


@dataclass(frozen=True)
class Scores(Tally):
    """`missing` has the ids with no reply, and `skipped` says which entries belong to no maze."""

    by_size: dict[str, Tally]
    by_level: dict[int, Tally]
    missing: list[str] = field(repr=False)
    skipped: list[str] = field(repr=False)
    replies: list[Grade] = field(repr=False)


def score_reply(maze: Maze, reply: object) -> Grade:
    """Judge the final answer in a text, or in a JSON value. No reply makes this raise."""
    maze = as_maze(maze)
    route = solution_of(maze)
    try:
        cells = final_answer(_as_text(reply), maze.start, maze.colors)
    except CpmazeError as error:
        return Grade("unreadable", 0.0, str(error))
    judgement = judge_answer(maze.puzzle, cells)
    alike = [a == b for a, b in zip(cells, route, strict=False)]
    progress = max(0, [*alike, False].index(False) - 1) / max(1, len(route) - 1)
    return Grade("correct" if judgement.correct else "wrong", round(progress, 4), judgement.reason)


def score(dataset: PathLike, replies: Replies) -> Scores:
    """Score a JSON Lines file of {"id": ..., "reply": ...}, such entries, or replies by their id.

    An id may come several times. A line's number, from 0, also serves as its id.
    """
    ids, mazes = _mazes(dataset)
    grades, skipped = [], []
    for place, entry in _entries(replies):
        if not isinstance(entry, Mapping) or not {"id", "reply"} <= entry.keys():
            skipped.append(f'{place}: it is not a JSON object with "id" and "reply"')
        elif (name := ids.get(str(entry["id"]).strip())) is None:
            skipped.append(f"{place}: no maze has the id {quote(entry['id'])}")
        else:
            grades.append(replace(score_reply(mazes[name], entry["reply"]), id=name))

    def tallies(key: Callable[[Maze], Any]) -> dict[Any, Tally]:
        parts = defaultdict(list)
        for grade in grades:
            parts[key(mazes[str(grade.id)])].append(grade)
        return {value: _tally(parts[value]) for value in sorted(parts)}

    answered = {grade.id for grade in grades}
    return Scores(
        **vars(_tally(grades)),
        by_size={str(size): tally for size, tally in tallies(lambda maze: maze.size).items()},
        by_level=tallies(level_of),
        missing=[name for name in mazes if name not in answered],
        skipped=skipped,
        replies=grades,
    )


def _as_text(reply: object) -> str:
    """A chat's message holds its text under "content", and a block of one under "text"."""
    with suppress(TypeError, ValueError, RecursionError):
        if isinstance(reply, Mapping) and (inner := reply.get("content", reply.get("text"))):
            return _as_text(inner)
        if isinstance(reply, list) and any(isinstance(b, Mapping) and "text" in b for b in reply):
            return "\n".join(_as_text(b) for b in reply if isinstance(b, Mapping) and "text" in b)
        return reply if isinstance(reply, str) else json.dumps(reply, ensure_ascii=False)
    return ""


def _tally(grades: Sequence[Grade]) -> Tally:
    counts = Counter(grade.verdict for grade in grades)
    accuracy = round(counts["correct"] / max(1, len(grades)), 4)
    progress = round(fmean([grade.progress for grade in grades] or [0]), 4)
    return Tally(counts["correct"], counts["wrong"], counts["unreadable"], accuracy, progress)


def _mazes(dataset: PathLike) -> tuple[dict[str, str], dict[str, Maze]]:
    """The id for each way to name a maze, and the mazes by their ids."""
    numbered, mazes = dict[str, str](), dict[str, Maze]()
    with reading(source_name(dataset)):
        for number, line in enumerate(stream_lines(dataset), 1):
            if line.strip():
                with reading(f"line {number}"):
                    maze = maze_from_record(record := parse_json(decode(line)))
                name = str(id_of(maze) if record.get("id") is None else record["id"])
                numbered[str(len(numbered))], mazes[name] = name, maze
        if not mazes:
            raise CpmazeError("it holds no mazes")
    return numbered | {name: name for name in mazes}, mazes


def _entries(replies: Replies) -> Iterator[tuple[str, object]]:
    if isinstance(replies, str | os.PathLike):
        with reading(source_name(replies)):
            yield from _file_entries(replies)
        return
    if isinstance(replies, Mapping):
        replies = [{"id": name, "reply": reply} for name, reply in replies.items()]
    yield from ((f"entry {number}", entry) for number, entry in enumerate(replies, 1))


def _file_entries(path: PathLike) -> Iterator[tuple[str, object]]:
    """Plain JSON Lines are streamed, so that only one line has to fit the limit for files."""
    stream = iter([b""]) if path == "-" else stream_lines(path)
    first = next(stream, b"")
    lines: Iterable[str]
    if first.startswith(b'{"') and b"\r{" not in first:
        lines = (line.decode(errors="replace") for line in chain([first], stream))
    else:
        text = decode(read_bytes(path))
        if isinstance(whole := _parsed(text), list):
            yield from ((f"entry {number}", entry) for number, entry in enumerate(whole, 1))
            return
        lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        if line.strip():
            yield f"line {number}", _parsed(line.rstrip().removesuffix(","))


def _parsed(text: str) -> object:
    with suppress(ValueError, RecursionError):
        return json.loads(text, strict=False)
    return None

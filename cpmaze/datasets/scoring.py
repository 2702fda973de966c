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

from cpmaze.analysis.answers import judge_answer
from cpmaze.analysis.walks import solve
from cpmaze.datasets.lines import id_of
from cpmaze.datasets.replies import Answer, final_answer, is_cut_short, read_answer
from cpmaze.errors import CpmazeError, quote, reading
from cpmaze.files.disk import PathLike, read_bytes, source_name, stream_lines
from cpmaze.files.maze_json import maze_from_record
from cpmaze.files.text import decode, parse_json
from cpmaze.puzzle.grid import Cell
from cpmaze.puzzle.levels import level_of
from cpmaze.puzzle.maze import Maze, as_maze
from cpmaze.puzzle.rules import Puzzle

MazeLike = Maze | Mapping[str, Any]  # or a row of a data set
CUT_SHORT, FROM_ONE = "the reply was cut short", "counted from 1, it would be right"
Replies = PathLike | Mapping[Any, object] | Iterable[Mapping[str, object]]


@dataclass(frozen=True)
class Grade:
    """`progress` is the share of the route's moves that the answer makes before it first strays.

    `from_one` says that a wrong answer would be right if its cells were counted from 1.
    """

    verdict: Literal["correct", "wrong", "unreadable"]
    progress: float
    reason: str | None = None
    id: str | None = None
    cut_short: bool = False
    from_one: bool = False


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


def score_reply(maze: MazeLike, reply: object) -> Grade:
    """Judge the final answer in a text, or in a JSON value. No reply makes this raise."""
    maze, text = _as_maze(maze), _as_text(reply)
    if not (route := solve(maze).path):
        raise CpmazeError("this maze has no solution")
    try:
        grade = _grade(maze, route, final_answer(text, maze))
    except CpmazeError as error:
        grade = Grade("unreadable", 0.0, str(error))
    if not is_cut_short(text):
        return grade
    return replace(grade, reason=grade.reason and f"{grade.reason}; {CUT_SHORT}", cut_short=True)


def score(dataset: PathLike | Iterable[MazeLike], replies: Replies) -> Scores:
    """Score a JSON Lines file of {"id": ..., "reply": ...}, such entries, or replies by their id.

    The data set is a file, or its rows. An id may come several times. A line's number, from 0,
    also serves as its id.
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


def _grade(maze: Maze, route: Sequence[Cell], answer: Answer) -> Grade:
    judgement = judge_answer(maze.puzzle, answer.cells)
    alike = [a == b for a, b in zip(answer.cells, route, strict=False)]
    progress = round(max(0, [*alike, False].index(False) - 1) / max(1, len(route) - 1), 4)
    if judgement.correct:
        return Grade("correct", progress, judgement.reason)
    with suppress(CpmazeError):
        from_one = read_answer(answer.text, maze, one_based=True)
        if judge_answer(maze.puzzle, from_one.cells).correct:
            return Grade("wrong", progress, f"{judgement.reason}; {FROM_ONE}", from_one=True)
    return Grade("wrong", progress, judgement.reason)


def _as_maze(maze: object) -> Maze:
    if isinstance(maze, Maze | Puzzle):
        return as_maze(maze)
    if not hasattr(maze, "keys"):
        raise CpmazeError(f"expected a maze or a row of a data set, not {quote(maze)}")
    return maze_from_record(_listed(dict(maze)))  # type: ignore[call-overload]


def _listed(value: Any) -> Any:
    """As in JSON. A data frame's rows hold NumPy's arrays and numbers, and NaN for a lack."""
    if isinstance(value, dict):
        return {key: _listed(item) for key, item in value.items()}
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, list | tuple):
        return list(map(_listed, value))
    return None if value != value else value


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


def _mazes(dataset: PathLike | Iterable[MazeLike]) -> tuple[dict[str, str], dict[str, Maze]]:
    """The id for each way to name a maze, and the mazes by their ids."""
    numbered, mazes = dict[str, str](), dict[str, Maze]()
    if isinstance(dataset, str | os.PathLike):
        source, found = source_name(dataset), _file_mazes(dataset)
    elif isinstance(dataset, Iterable) and not isinstance(dataset, Mapping):
        source, found = "the data set", _row_mazes(dataset)
    else:
        raise CpmazeError(f"a data set is a file or a list of rows, not {quote(dataset)}")
    with reading(source):
        for given, maze in found:
            name = str(id_of(maze) if given is None else given)
            numbered[str(len(numbered))], mazes[name] = name, maze
        if not mazes:
            raise CpmazeError("it holds no mazes")
    return numbered | {name: name for name in mazes}, mazes


def _file_mazes(path: PathLike) -> Iterator[tuple[object, Maze]]:
    """Each with its own id, if it has one."""
    for number, line in enumerate(stream_lines(path), 1):
        if line.strip():
            with reading(f"line {number}"):
                maze = maze_from_record(record := parse_json(decode(line)))
            yield record.get("id"), maze


def _row_mazes(rows: Iterable[MazeLike]) -> Iterator[tuple[object, Maze]]:
    for number, row in enumerate(rows, 1):
        with reading(f"row {number}"):
            maze = _as_maze(row)
        yield None if isinstance(row, Maze | Puzzle) else row.get("id"), maze


def _entries(replies: Replies) -> Iterator[tuple[str, object]]:
    if isinstance(replies, str | os.PathLike):
        with reading(source_name(replies)):
            yield from _file_entries(replies)
        return
    if not isinstance(replies, Iterable):
        raise CpmazeError(f"the replies are a file, a list or a mapping, not {quote(replies)}")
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

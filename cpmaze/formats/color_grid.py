"""Other people's colour mazes: colour text, and plain grids of letters, names or numbers."""

from __future__ import annotations

import re
from collections.abc import Sequence

from cpmaze.errors import CpmazeError, quote
from cpmaze.formats.text import Line, fields, separator_of, split_lines, tidy, whole_number
from cpmaze.puzzle.colors import ColorsLike, as_colors, letters, split_names
from cpmaze.puzzle.grid import (
    MAX_READ_SIDE,
    Cell,
    Size,
    as_cell,
    check_inside,
    check_readable,
    show,
)
from cpmaze.puzzle.rules import Puzzle

MAX_COLORS = 36  # in a grid, and in a sequence
MAX_STATES = 8 * MAX_READ_SIDE**2
SETTING = re.compile(r"\s*(title|colou?rs|start|goal|solution)\s*:(.*)", re.I)
COMMENT = re.compile(r"\s*(#+\s+\w{2}|//)")


def parse_grid(
    text: str, colors: ColorsLike | None, start: Cell | None, goal: Cell | None
) -> Puzzle:
    """Arguments override the file's own `colors:`, `start:` and `goal:` lines."""
    lines = [
        line
        for line in split_lines(tidy(text))
        if line.text.strip(" \t,;") and not COMMENT.match(line.text)
    ]
    said = {
        m[1].lower().replace("ou", "o"): m[2]
        for line in lines
        if (m := SETTING.fullmatch(line.text))
    }
    lines = [line for line in lines if not SETTING.fullmatch(line.text)]
    colors = said.get("colors") if colors is None else colors
    start = start or (as_cell(said["start"], "the start") if "start" in said else None)
    goal = goal or (as_cell(said["goal"], "the goal") if "goal" in said else None)
    if colors is None:
        names, lines = _sequence_line(lines, plain=bool(start or goal)), lines[1:]
    else:
        names = _sequence_option(colors)
    size, paint, words = _read_cells(lines)
    spelled, shown = _spell(names, words, required=colors is not None)
    words += [word for word in dict.fromkeys(spelled) if word not in words]
    sequence = tuple(map(words.index, spelled))
    if not 2 <= len(sequence) <= MAX_COLORS or size.area * len(sequence) > MAX_STATES:
        most = min(MAX_COLORS, MAX_STATES // size.area)
        raise CpmazeError(f"the colour sequence must have 2 to {most} colours, not {len(sequence)}")
    labels = tuple(shown.get(word, word.upper() if len(word) == 1 else word) for word in words)
    for what, cell in (("the start", start), ("the goal", goal)):
        if cell:
            check_inside(size, cell, what)
    if start and (found := paint[size.number(start)]) != sequence[0]:
        raise CpmazeError(
            f"the start {show(start)} is {quote(labels[found])}, "
            f"but the sequence begins with {quote(labels[sequence[0]])}"
        )
    bottom = [(size.rows - 1, col) for col in range(size.cols)]
    starts = [start] if start else [c for c in bottom if paint[size.number(c)] == sequence[0]]
    goals = [goal] if goal else [(0, col) for col in range(size.cols)]
    return Puzzle(size, paint, labels, sequence, tuple(starts), frozenset(goals))


def _sequence_line(lines: list[Line], plain: bool) -> list[str]:
    if len(lines) < 2:
        raise CpmazeError("it needs a line with the colour sequence, and a grid under it")
    separator = separator_of(lines[1:])
    first, second = (_words(line, separator) for line in lines[:2])
    if len(first) == len(second) and (plain or separator or first[0].isdigit()):
        raise lines[0].error(
            "this looks like the first row of a plain grid; give the colour order with --colors"
        )
    if len(first) == 1 and len(second[0]) == 1:
        first = split_names(first[0]) if "," in first[0] else list(first[0])
    if any(len(word) > 1 for word in first) and all(len(word) == 1 for word in second):
        raise lines[0].error(f"{quote(lines[0].text)} is not a sequence of the grid's colours")
    return first


def _sequence_option(colors: ColorsLike) -> list[str]:
    names = [str(colors)] if isinstance(colors, int) else split_names(colors)
    if len(names) == 1:
        return list(as_colors(names[0])) if names[0].isdigit() else list(names[0])
    return names


def _words(line: Line, separator: str | None) -> list[str]:
    if len(line.text) > 40 * MAX_READ_SIDE:
        raise line.error(f"the row is past the limit for reading, {MAX_READ_SIDE} cells")
    words = fields(Line(line.number, line.text.lower().strip(" []")), separator)
    while words and not words[-1]:
        words.pop()
    return words or [""]


def _is_title(words: list[str]) -> bool:
    """A sentence alone in the first cell of a spreadsheet's row."""
    return len(words) == 1 and bool(re.search(r"\w\w.* \S", words[0]))


def _read_cells(lines: list[Line]) -> tuple[Size, bytes, list[str]]:
    """The grid as indices into its different words."""
    check_readable(len(lines), 1)
    separator = separator_of(lines)
    while separator and len(lines) > 2 and _is_title(_words(lines[0], separator)):
        lines = lines[1:]
    packed = separator is None and not any(" " in line.text.strip() for line in lines)
    index: dict[str, int] = {}
    known: dict[str, int] = {}  # spellings, such as 1 and 1.0
    rows: list[bytes] = []
    for line in lines:
        row = (
            list(line.text.strip().lower()[: 2 * MAX_READ_SIDE])
            if packed
            else _words(line, separator)
        )
        check_readable(len(lines), len(row))
        if rows and len(row) != len(rows[0]):
            raise line.error(f"it has {len(row)} cells, but {lines[0].place} has {len(rows[0])}")
        for word in dict.fromkeys(row):
            if not word:
                raise line.error(f"column {row.index(word)} is empty")
            number = whole_number(word)
            known[word] = index.setdefault(word if number is None else str(number), len(index))
            if len(index) > MAX_COLORS:
                raise line.error(
                    f"{quote(word)} is past the limit of {MAX_COLORS} colours in a grid"
                )
        rows.append(bytes(map(known.__getitem__, row)))
    return Size(len(rows), len(rows[0])), b"".join(rows), list(index)


def _spell(
    names: Sequence[str], words: list[str], required: bool
) -> tuple[list[str], dict[str, str]]:
    """How the grid spells each colour of the sequence, and the name to show for each spelling."""
    lower = [name.lower() for name in names]
    if all("=" in name for name in names):  # as cpmaze writes it: R=red
        pairs = [name.split("=", 1) for name in names]
        return [key.lower() for key, _ in pairs], {key.lower(): name for key, name in pairs}
    if not required or set(lower) <= set(words):
        return lower, {}
    distinct = list(dict.fromkeys(lower))
    spellings = [[key.lower() for key in letters(distinct)]]
    if all(word.isdigit() for word in words) and not any(name.isdigit() for name in distinct):
        spellings.append([str(index) for index in range(len(distinct))])
    if len({word[0] for word in words}) == len(words):
        spellings.append([next((w for w in words if w[0] == name), "") for name in distinct])
    for spelling in spellings:
        if set(spelling) <= set(words):
            found = dict(zip(distinct, spelling, strict=True))
            return [found[name] for name in lower], {
                w: max(n, w, key=len) for n, w in found.items()
            }
    raise CpmazeError(
        f"the colours {quote(','.join(names))} are not all in the grid, which has "
        f"{quote(','.join(sorted(words)), 80)}; spell --colors as the grid does"
    )

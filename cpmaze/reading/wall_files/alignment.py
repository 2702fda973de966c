"""Line up the rows of a drawing, in which a space may be floor, indentation or a stray."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterator

from cpmaze.puzzle.grid import Cell
from cpmaze.reading.tokens.lines import Line

REMEDY = "Line the rows up, or write floor as ."


def dedented(lines: list[Line]) -> list[Line]:
    width = min(len(text) - len(text.lstrip()) for _, text in lines if text.strip())
    return [Line(number, text[width:].rstrip()) for number, text in lines]


def aligned(lines: list[Line], ends: list[Cell], walls: Collection[str]) -> list[Line]:
    """A maze with a top and a bottom wall ends where its walls do, and a row out of line is a slip.
    Any other is read as it stands, and if its lines are all as long, with its edges of spaces."""
    filled = [line for line in lines if line.text.strip()]
    body = [line for line in lines if filled[0].number <= line.number <= filled[-1].number]
    walled = _is_walled([text.strip() for _, text in filled])
    indent = min(len(text) - len(text.lstrip()) for _, text in filled)
    is_box = len({len(text) for _, text in lines}) == 1
    if is_box and not walled and indent < 2:
        return lines
    if len(body) > 1 and body[::2] == filled:
        if not walled:
            raise body[1].error(f"is this a row of floor, or double spacing? {REMEDY}")
        body = filled
    bare = dedented(body)
    if walled:
        for line, doubt in _out_of_line(bare, body):
            raise line.error(f"{doubt} {REMEDY}")
    if indent == 1 and not walled:  # nobody indents by one space
        bare, indent = [Line(number, text.rstrip()) for number, text in body], 0
    elif indent and (
        2 * len(_open_left(bare)) >= len(bare) or not (walled or _are_open(ends, bare))
    ):
        raise body[0].error(f"are the spaces before each row indentation, or floor? {REMEDY}")
    if not walled or (is_box and indent < 2):
        _check_margins(lines, bare, indent, walls)
    return bare


def _check_margins(
    lines: list[Line], bare: list[Line], indent: int, walls: Collection[str]
) -> None:
    """Spaces around the drawing are left out, unless as floor they would lead round a wall."""
    width = max(len(text) for _, text in bare)
    rows = [text.ljust(width) for _, text in bare]
    longest = max(lines, key=lambda line: len(line.text) * bool(line.text.strip()))
    for is_there, line, edge, where in (
        (lines[0].number < bare[0].number, lines[0], rows[0], "above"),
        (lines[-1].number > bare[-1].number, lines[-1], rows[-1], "under"),
        (indent > 0, bare[0], [row[0] for row in rows], "left of"),
        (len(longest.text) > indent + width, longest, [row[-1] for row in rows], "right of"),
    ):
        if is_there and re.search(" #+ ", "".join(" #"[sign.lower() in walls] for sign in edge)):
            raise line.error(
                f"are the spaces {where} the maze floor? Remove them, or write floor as ."
            )


def _out_of_line(bare: list[Line], as_typed: list[Line]) -> Iterator[tuple[Line, str]]:
    if len(bare) > 2 and all(line.text.startswith("  ") for line in bare[1:]):
        yield bare[0], "is this row meant to be indented less than all the others?"
    if len(_open_left(bare)) <= 2 < len(bare) - 2:
        longest = max(len(text.rstrip()) for _, text in as_typed)
        for line in as_typed:
            if not line.text.strip() and len(line.text) < longest:
                yield line, "is this empty line a row of floor?"
    usual, count = Counter(len(line.text) for line in bare).most_common(1)[0]
    for line in bare:
        if len(line.text) > usual and count > max(2, len(bare) / 2):
            yield line, f"it has {len(line.text)} cells; should it have {usual}, as most rows do?"


def _open_left(lines: list[Line]) -> list[Line]:
    return [line for line in lines if not line.text[:1].strip()]


def _are_open(cells: list[Cell], lines: list[Line]) -> bool:
    width = max(len(line.text) for line in lines)
    signs = (lines[r].text.ljust(width)[c : c + 1] for r, c in cells if 0 <= r < len(lines))
    return not set(signs) & {"", "#", "█"}


def _is_walled(texts: list[str]) -> bool:
    """The first and last rows are as long as most, and all wall but for one sign each."""
    width = Counter(map(len, texts)).most_common(1)[0][0]
    edges = [text if text[1::2].strip() else text[::2] for text in (texts[0], texts[-1])]
    return min(len(texts[0]), len(texts[-1])) >= width - 1 and all(
        max(Counter(edge).values()) >= max(3, len(edge) - 1) for edge in edges
    )

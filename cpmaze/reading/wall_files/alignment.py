"""Line up the rows of a drawing, in which a space may be floor or indentation."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from cpmaze.puzzle.grid import Cell
from cpmaze.reading.tokens.lines import Line


def dedented(lines: list[Line]) -> list[Line]:
    width = min(len(text) - len(text.lstrip()) for _, text in lines if text.strip())
    return [Line(number, text[width:].rstrip()) for number, text in lines]


def aligned(lines: list[Line], ends: list[Cell]) -> list[Line]:
    """Padding a row with floor is right only if nothing slipped sideways. Between a top and a
    bottom wall, a row out of line is a slip; without those, it may well be meant."""
    filled = [line for line in lines if line.text.strip()]
    walled = _is_walled([text.strip() for _, text in filled])
    if len(lines) > 1 and lines[::2] == filled:
        if not walled:
            lines[1].warn("the empty lines were taken for double spacing, not for rows of floor")
        lines = filled
    bare = dedented(lines)
    found = next(_out_of_line(bare, lines), None)
    if all(text[0].isspace() for _, text in filled) and (
        2 * len(_open_left(bare)) >= len(bare) or not (walled or _are_open(ends, bare))
    ):
        found = lines[0], "are the spaces before each row indentation, or floor?"
        bare = [Line(number, text.rstrip()) for number, text in lines]
    if found:
        line, doubt = found
        if walled:
            raise line.error(f"{doubt} Line the rows up, or write floor as .")
        line.warn(f"{doubt} Each space was read as floor; a dot for floor leaves no doubt")
    return bare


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

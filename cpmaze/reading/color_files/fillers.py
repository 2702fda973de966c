"""Tell a colour that the walker must keep off from a slip of the pen."""

from __future__ import annotations

import difflib
from collections.abc import Mapping

from cpmaze.errors import quote
from cpmaze.puzzle.colors import PALETTE, hex_code
from cpmaze.reading.color_files.words import is_color
from cpmaze.reading.tokens.cells import GridRow, emoji_color


def check_filler(word: str, names: Mapping[str, str], rows: list[GridRow]) -> None:
    """`word` is in the grid, and is none of the colours, whose `names` are by their spellings.

    A filler is written like those colours, and is no other way to write one of them.
    """
    meant = _meant(word, names)
    if _kind(word) in set(map(_kind, names)) and not meant:
        return
    line, cells = next(row for row in rows if word in map(str.lower, set(row.cells)))
    column = [cell.lower() for cell in cells].index(word)
    cell = f"{quote(cells[column])} in column {column} is not one of the colours"
    guess = f" (did you mean {quote(meant)}?)" if meant else ""
    raise line.error(
        f"{cell}{guess}; correct it, or write # for a cell that is never entered, or list all "
        "the colours in a line 'colors:' and the order in a line 'sequence:'"
    )


def _kind(word: str) -> str:
    if is_color(word):
        return "colour" if word.isascii() else "sign"
    return "number" if word.isdigit() else "sign" if len(word) == 1 else "word"


def _meant(word: str, names: Mapping[str, str]) -> str | None:
    """The colour for which this is the name, an initial, an emoji or a near miss."""
    plain = emoji_color(word)
    for spelling, name in names.items():
        if (hex_code(plain) or plain) in (hex_code(name), name, emoji_color(spelling)):
            return spelling
        if len(word) == 1 < len(spelling) and word.isalpha() and spelling.startswith(word):
            return spelling
        if len(name) == 1 and plain in PALETTE and plain.startswith(name):
            return spelling
    spellings = {name: spelling for spelling, name in names.items()}
    close = difflib.get_close_matches(word[:40], spellings, n=1) if _kind(word) == "word" else []
    return spellings[close[0]] if close else None

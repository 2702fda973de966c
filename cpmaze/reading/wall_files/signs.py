"""Thick walls: a grid of signs, each of which is a wall, floor, an end or a mark on the path."""

from __future__ import annotations

import re
from collections import Counter

import numpy as np
from numpy.typing import NDArray

from cpmaze.errors import CpmazeError, quote
from cpmaze.puzzle.colors import PALETTE, hex_code
from cpmaze.reading.tokens.cells import GridRow, emoji_color
from cpmaze.reading.tokens.lines import Line
from cpmaze.reading.tokens.prose import Known
from cpmaze.reading.tokens.table import size_of
from cpmaze.reading.wall_files.wall_grid import WallGrid, first_cells, thick_grid
from cpmaze.walls.doors import Mask

# The first kind that a grid holds is its wall: beside "#", an "x" only marks the path.
WALLS = ("# █ ▓ ▒ 🧱 wall", "black", "1 true", "x", "w", "@", "%", "+", "*", "🌲 🌳")
FLOORS = {"", " ", *"0._-·░o", "white", "false", "floor", "open", "free", "path"}
STARTS = {*"s🐭🐁", "start", "green"}
GOALS = {*"eg🏁🚩🧀", "end", "goal", "exit", "finish", "red"}
TRAIL = {*"x*+@•<>^v←↑→↓"}
WORDS = {*PALETTE, *FLOORS, *STARTS, *GOALS, "wall", "true"}
MAX_SIGNS = 60


def sign_vocabulary(lines: list[Line], wall: str | None, named_ends: bool) -> Known:
    """Words such as "wall" and "start" are cells only in a grid that is made of such words.

    Ends that are named may have any marks, so two signs of a row may be its own.
    """
    words = (re.findall("[a-z]{3,}", line.text[:2000].lower()) for line in lines[:200])
    of_words = (
        sum(bool(row) and set(row) <= WORDS and not set(row) <= STARTS | GOALS for row in words) > 1
    )
    seen = Counter(sign for line in lines[:200] for sign in set(line.text[:2000]))

    def known(word: str) -> bool:
        if (of_words and word.lower() in WORDS) or word.lower() == wall or hex_code(word):
            return True
        letters = set(re.sub(r"[\d#_]", "", word)) - {wall, (wall or "").upper()}
        own = {sign for sign in letters - set("XWOxwo") if seen[sign] < 3}
        if (
            named_ends
            and (word.isupper() or "#" in word)
            and sum(map(word.count, own)) <= min(2, len(word) // 2)
        ):
            letters -= own
        is_no_word = len(word) > 3 or not word.isalpha()
        return letters <= set("SEGABXWOxov") or (letters <= set("segxwov") and is_no_word)

    return known


def read_signs(rows: list[GridRow], wall: str | None) -> WallGrid:
    size_of(rows)
    signs = _signs(rows)
    names = {sign: emoji_color(sign).lower() for sign in signs}
    grid = _numbered(rows, signs)

    def where(wanted: set[str]) -> Mask:
        return np.array([sign in wanted for sign in signs])[grid]

    walls = _walls(names, wall)
    rest = {sign: name for sign, name in names.items() if sign not in walls}
    lettered = {"a", "b"} <= set(rest.values()) and not set(rest.values()) & (STARTS | GOALS)
    starts = {sign for sign, name in rest.items() if name in ({"a"} if lettered else STARTS)}
    goals = {sign for sign, name in rest.items() if name in ({"b"} if lettered else GOALS)}
    floors = {sign for sign, name in rest.items() if name in FLOORS}
    unknown = set(rest) - starts - goals - floors
    if wall and unknown and not floors:
        floors = {max(sorted(unknown), key=lambda sign: int(where({sign}).sum()))}
        unknown -= floors
    shown = " and ".join(map(quote, sorted(walls))) or "nowhere"
    wall_grid = thick_grid("a grid of cells", shown, where(walls))
    marks = {sign for sign in unknown if names[sign] in TRAIL and walls}
    others = where(unknown - marks)
    for r, c in first_cells(others | _off_trail(where(marks), others | where(starts | goals))):
        wall_grid.unknown[r, c] = rows[r].line.error(
            f"{quote(rows[r].cells[c])} in column {c} is neither a wall, floor, an end nor a drawn "
            f"path; the walls are {shown}, unless --wall says otherwise; a cell that --start or "
            "--goal names may have any mark"
        )
    if "" in floors and "0" in floors:
        r = next(r for r, row in enumerate(rows) if "" in list(row.cells))
        raise rows[r].line.error(f"column {list(rows[r].cells).index('')} is empty")
    wall_grid.mark(where(starts), where(goals))
    if len(floors) == 1 and names[floor := min(floors)] in (
        "0",
        "1",
        "false",
        "true",
        "white",
        "black",
    ):
        wall_grid.flipped = "0" if names[floor] == "false" else names[floor]
    return wall_grid


def _signs(rows: list[GridRow]) -> list[str]:
    signs: set[str] = set()
    for row in rows:
        signs.update(row.cells)
        if len(signs) > MAX_SIGNS:
            raise row.line.error("it has too many different signs for a wall maze")
    return sorted(signs)


def _numbered(rows: list[GridRow], signs: list[str]) -> NDArray[np.uint8]:
    index = {sign: i for i, sign in enumerate(signs)}
    table = {ord(sign): i for sign, i in index.items() if len(sign) == 1}
    flat = b"".join(
        cells.translate(table).encode()
        if isinstance(cells, str)
        else bytes(map(index.__getitem__, cells))
        for _, cells in rows
    )
    return np.frombuffer(flat, np.uint8).reshape(len(rows), -1)


def _walls(names: dict[str, str], wall: str | None) -> set[str]:
    if wall is not None:
        same = {"0": "false", "1": "true"}.get(wall, wall)
        found = {sign for sign, name in names.items() if {sign.lower(), name} & {wall, same}}
        if not found and not (wall in "01" and {"0", "1"} & set(names)):
            raise CpmazeError(f"--wall is {quote(wall)}, but no cell of the grid is")
        return found
    for kind in WALLS:
        if found := {sign for sign, name in names.items() if name in kind.split()}:
            return found
    # One colour beside white, as in a painted sheet or a grid of emoji.
    painted = {sign for sign, name in names.items() if name in PALETTE and name != "white"}
    if len(painted) > 1:
        painted = {sign for sign in painted if names[sign] not in ("red", "green")}
    return painted if len(painted) == 1 else set()


def _off_trail(marks: Mask, ends: Mask) -> Mask:
    """The marks that are no link in a chain, which runs between ends or the border."""
    if not marks.any():
        return marks
    linked = np.pad(marks | ends, 1, constant_values=True).astype(np.uint8)
    links = linked[:-2, 1:-1] + linked[2:, 1:-1] + linked[1:-1, :-2] + linked[1:-1, 2:]
    stray: Mask = marks & (links != 2)
    return stray

"""Thin walls in text: posts and dashes, box-drawing characters, or underscores and bars."""

from __future__ import annotations

import math
import re
import unicodedata
from itertools import pairwise

import numpy as np

from cpmaze.errors import quote
from cpmaze.puzzle.grid import Size, check_readable, show
from cpmaze.reading.tokens.cells import MARKDOWN_DIVIDER, GridRow
from cpmaze.reading.tokens.lines import Line
from cpmaze.reading.wall_files.alignment import dedented
from cpmaze.reading.wall_files.wall_grid import WallGrid, thin_grid

BOX = "".join(map(chr, range(0x2500, 0x2580)))
POSTS = re.compile(rf"[-o+ .SEG{BOX}]++")

MARK = "[^-+| .*<>^v·•]"  # an end, as against the signs of a drawn path


def _arms(glyph: str) -> str:
    name = (
        unicodedata.name(glyph).replace("VERTICAL", "UP DOWN").replace("HORIZONTAL", "LEFT RIGHT")
    )
    return "".join(word[0] for word in ("UP", "DOWN", "LEFT", "RIGHT") if word in name.split())


ARMS = {glyph: _arms(glyph) for glyph in BOX}
PLAIN = str.maketrans(
    {g: {"LR": "-", "UD": "|"}.get(arms, "+") for g, arms in ARMS.items()} | {"o": "+"}
)


def read_thin_walls(lines: list[Line]) -> tuple[WallGrid, list[GridRow]] | None:
    """The maze and its lines as rows of characters, or None if it is not drawn with lines."""
    lines = [line for line in lines if line.text.strip()]
    if len(lines) < 2:
        return None
    top, text = lines[0].text.strip(), "".join(line.text for line in lines)
    if re.fullmatch("[_ .,]*+", top) and "_" in top and "|" in text:
        read = _underscores
    elif POSTS.fullmatch(top) and _has_posts(top, text):
        read = _posts
    else:
        return None
    lines = dedented(lines)
    width = max(len(line.text) for line in lines)
    check_readable(len(lines) // 2, (width + 7) // 8)
    lines = [Line(number, text.ljust(width)) for number, text in lines]
    return read(lines), [GridRow(line, line.text) for line in lines]


def _has_posts(top: str, text: str) -> bool:
    if re.search(f"[{BOX}]", top):
        return True
    is_table = re.search("[01#]", text) or MARKDOWN_DIVIDER.fullmatch(top)
    return top[0] in "o+" and top[-1] in "o+" and "-" in text and "." not in top and not is_table


def _posts(lines: list[Line]) -> WallGrid:
    """Lines of posts and lines of rooms take turns. A cell is the room between four posts."""
    if any(re.search("[─━═┌┐└┘├┤┬┴┼]", line.text) for line in lines[1::2]):
        lines = _with_room_lines(lines)
    if len(lines) % 2 == 0:
        raise lines[-1].error("the maze must end with a line of posts")
    lines = [Line(number, text.translate(PLAIN)) for number, text in lines]
    pitch = _pitch(lines)
    size = check_readable(len(lines) // 2, (len(lines[0].text) - 1) // pitch)
    gap = f"[^-+|]{{{pitch - 1}}}"
    posts = re.compile(rf"[-+| ](?:(?:-{{{pitch - 1}}}|{gap})[-+| ]){{{size.cols}}}")
    rooms = re.compile(f"[^-+](?:{gap}[^-+]){{{size.cols}}}")
    width = size.cols * pitch + 1
    for i, line in enumerate(lines):
        if line.text[width:].strip() or not (rooms if i % 2 else posts).fullmatch(
            line.text[:width]
        ):
            kind = "rooms (|, S, G and spaces)" if i % 2 else "posts and walls"
            raise line.error(f"expected {kind} that line up with the posts of {lines[0].place}")
    across = np.array([[sign == "-" for sign in ln.text[1:width:pitch]] for ln in lines[::2]])
    upright = np.array([[sign == "|" for sign in ln.text[:width:pitch]] for ln in lines[1::2]])
    wall_grid = thin_grid("rooms between thin walls", across, upright)
    _mark_ends(wall_grid, lines, pitch, size)
    return wall_grid


def _pitch(lines: list[Line]) -> int:
    """The distance between posts. Box drawings leave out those where no wall turns or ends."""
    boxed = any(line.text.count("+") != lines[0].text.count("+") for line in lines[::2])
    shown = lines if boxed or lines[0].text.count("+") == 2 else lines[:1]
    pitch = math.gcd(*{found.start() for ln in shown for found in re.finditer("[+|]", ln.text)})
    pitch = (
        pitch if pitch > 1 else math.gcd(*(m.start() for m in re.finditer(r"\+", lines[0].text)))
    )
    if pitch < 2 or (pitch > 6 and lines[0].text.count("+") == 2):
        raise lines[0].error("the posts do not show how wide a room is; put a + at every corner")
    return pitch


def _with_room_lines(lines: list[Line]) -> list[Line]:
    """In a compact box drawing every line is posts, and their arms are the upright walls."""
    spread = [lines[0]]
    for above, line in pairwise(lines):
        down, up = (
            "".join("|" if arm in ARMS.get(sign, "") else " " for sign in one.text)
            for one, arm in ((above, "D"), (line, "U"))
        )
        if down != up:
            raise line.error(f"its upright walls do not line up with those of {above.place}")
        spread += [Line(line.number, down), line]
    return spread


def _mark_ends(wall_grid: WallGrid, lines: list[Line], pitch: int, size: Size) -> None:
    """A letter in a gap of the outer wall belongs to the room behind it."""
    for i, line in enumerate(lines):
        for found in re.finditer(MARK, line.text):
            between_rows = i % 2 == 0 and 0 < i < len(lines) - 1
            if between_rows or (
                found.start() % pitch == 0 and 0 < found.start() < pitch * size.cols
            ):
                raise line.error(f"{quote(found[0])} stands between two rooms; put it in one")
            room = min(i // 2, size.rows - 1), min(found.start() // pitch, size.cols - 1)
            if found[0] in "SEG":
                (wall_grid.starts if found[0] == "S" else wall_grid.goals).append(room)
            elif len(wall_grid.unknown) < 3:
                wall_grid.unknown[room] = line.error(
                    f"{quote(found[0])} is not S or G, and neither --start nor --goal names "
                    f"its room, {show(room)}"
                )


def _underscores(lines: list[Line]) -> WallGrid:
    """Each line is a row of rooms with their floors, under one line for the top wall."""
    for line in lines[1:]:
        if odd := re.search("[^_| .,]", line.text):
            raise line.error(
                f"{quote(odd[0])} may hide a wall in a maze of underscores and bars; "
                "remove it, and give the ends with --start and --goal"
            )
    bars = {found.start() for line in lines for found in re.finditer(r"[|.,]", line.text)}
    width = len(lines[0].text)
    pitches = [p for p in (4, 3, 2) if not math.gcd(width - 1, *bars) % p]
    fitting = [p for p in pitches if _first_uneven(lines, p) is None]
    if not fitting:
        line = (pitches and _first_uneven(lines, pitches[-1])) or _first_astray(lines)
        raise line.error("its bars and underscores do not line up with those of the other rows")
    if len(fitting) > 1 and len(lines) < 4:
        raise lines[0].error("the bars do not show how wide a room is")
    pitch = fitting[0]
    check_readable(len(lines) - 1, width // pitch)
    across = np.array([[sign == "_" for sign in line.text[1::pitch]] for line in lines])
    upright = np.array([[sign == "|" for sign in line.text[::pitch]] for line in lines[1:]])
    return thin_grid("rooms between underscores and bars", across, upright)


def _first_uneven(lines: list[Line], pitch: int) -> Line | None:
    """The first line in which a room has only part of a floor."""
    return next((ln for ln in lines if len({ln.text[i::pitch] for i in range(1, pitch)}) > 1), None)


def _first_astray(lines: list[Line]) -> Line:
    odd = (line for line in lines[1:] if "|" in line.text[1::2])
    return next(odd, lines[0])

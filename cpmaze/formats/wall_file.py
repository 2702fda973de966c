"""Read a wall maze: 0/1 grids, text, MovingAI maps, micromouse files and pictures."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from cpmaze.errors import CpmazeError, quote, reading
from cpmaze.formats.files import PathLike, read_bytes, source_name
from cpmaze.formats.text import Line, decode, split_lines, tidy, without_declaration
from cpmaze.puzzle.grid import MAX_READ_SIDE, Cell, Size, as_cell, check_readable, show
from cpmaze.walls.doors import Doors, Mask, WallMaze, doors_between, pack

PICTURE_SIGNATURES = (b"\x89PNG", b"GIF8", b"BM", b"\xff\xd8\xff")
PROSE = re.compile(r"\s*//|.*?(?![SEGXseg]{3})[^\W\d_]{3}")
POSTS = re.compile(r"[o+](?:(?:-+| +)[o+])+")


@dataclass
class Plan:
    """A maze whose ends are not chosen yet."""

    solid: Mask
    openings: list[Cell]
    thin_doors: bytes | None = None
    starts: list[Cell] = field(default_factory=list)
    goals: list[Cell] = field(default_factory=list)


def read_walls(
    path: PathLike,
    *,
    start: Sequence[int] | str | None = None,
    goal: Sequence[int] | str | None = None,
) -> WallMaze:
    """The ends are those given, else the file's markers, else the two openings in the border."""
    starts = [] if start is None else [as_cell(start, "the start")]
    goals = [] if goal is None else [as_cell(goal, "the goal")]
    with reading(source_name(path)):
        data = read_bytes(path)
        plan = _picture(data) if data.startswith(PICTURE_SIGNATURES) else _text(tidy(decode(data)))
        starts, goals = _ends(plan, starts or plan.starts, goals or plan.goals)
        exits = plan.thin_doors or doors_between(~plan.solid, ~plan.solid)
        doors = Doors(Size(*plan.solid.shape), exits)
        return WallMaze(doors, plan.solid.tobytes(), starts[0], tuple(goals), bool(plan.thin_doors))


def _ends(plan: Plan, starts: list[Cell], goals: list[Cell]) -> tuple[list[Cell], list[Cell]]:
    if len(starts) > 1:
        raise CpmazeError(
            f"there are starts at {show(starts[0])} and {show(starts[1])}; choose one with --start"
        )
    missing = [flag for flag, found in (("--start", starts), ("--goal", goals)) if not found]
    spare = [cell for cell in plan.openings if cell not in starts + goals]
    if missing and len(spare) != len(missing):
        listed = " ".join(map(show, plan.openings[:6])) + " ..." * (len(plan.openings) > 6)
        raise CpmazeError(
            f"which are the ends? The border has {len(plan.openings)} openings"
            f"{': ' if listed else ''}{listed}; give {' ROW,COL and '.join(missing)} ROW,COL"
        )
    return starts or spare[:1], goals or spare[-1:]


def _thick(solid: Mask) -> Plan:
    border = ~solid
    border[1:-1, 1:-1] = False
    return Plan(solid, _cells(border))


def _cells(mask: Mask) -> list[Cell]:
    return [(row, col) for row, col in np.argwhere(mask).tolist()]


def _picture(data: bytes) -> Plan:
    from cpmaze.formats.pictures import grey_levels, open_picture

    grey = grey_levels(open_picture(data, MAX_READ_SIDE))
    unclear = (grey >= 64) & (grey < 192)
    if unclear.any():
        row, col = divmod(int(unclear.argmax()), grey.shape[1])
        raise CpmazeError(
            f"pixel {show((row, col))} is neither black nor white; a maze picture has one black or "
            "white pixel for each cell"
        )
    return _thick(grey < 128)


def _text(text: str) -> Plan:
    if re.match(r"\s*type\s+\w+\s*\n", text):
        return _moving_ai([line for line in split_lines(text) if line.text.strip()])
    if re.match(r'\s*\{\s*"format"\s*:\s*"cpmaze"', text):
        raise CpmazeError("this is a colour maze; use cpmaze solve")
    text = without_declaration(text)
    # An array may have all its rows on one line.
    text = re.sub(r"[\]})][ ,]*(?=[\[{(])", "\n", text, count=MAX_READ_SIDE)
    lines = split_lines(text)
    filled = [
        i for i, line in enumerate(lines) if line.text.strip() and not PROSE.match(line.text[:200])
    ]
    if not filled:
        raise CpmazeError("it holds no maze")
    lines = lines[filled[0] : filled[-1] + 1]
    check_readable(len(filled) // 2 + 1, 1)
    if POSTS.fullmatch(lines[0].text.strip()):
        return _micromouse([line for line in lines if line.text.strip()])
    if any("#" in line.text or "\u2588" in line.text for line in lines):
        return _drawn(lines)
    return _digits(lines)


def _digits(lines: list[Line]) -> Plan:
    separators = dict.fromkeys(map(ord, " \t,;|[]{}()\"'"))
    rows = [Line(n, re.sub(r"\.0+(e\+0+)?\b", "", text).translate(separators)) for n, text in lines]
    rows = [row for row in rows if row.text]
    # Contest files begin with their size.
    if len(rows) > 1 and sorted(re.split(r"[\s,]+", lines[0].text.strip())) == sorted(
        [str(len(rows) - 1), str(len(rows[1].text))]
    ):
        del rows[0]
    return _characters(rows, walls="1", floor="0.", markers=True)


def _drawn(lines: list[Line]) -> Plan:
    rows = [Line(number, text.rstrip()) for number, text in lines]
    filled = [row for row in rows if row.text]
    dotted = any("." in row.text for row in rows)
    if all(re.search("[,;\t]", row.text.strip()) for row in filled):
        cells = [(n, re.split("[,;\t]", text.replace('"', ""))) for n, text in filled]
        rows = [Line(n, "".join(cell.strip() or " " for cell in row)) for n, row in cells]
    elif dotted and all(re.fullmatch(r"\s*\S( \S)*", row.text) for row in filled):
        rows = [Line(n, text.replace(" ", "").lstrip()) for n, text in filled]
    elif dotted or not any(row.text for row in rows[1::2]):
        rows = filled
    if not dotted:
        # Editors drop the trailing spaces that are open floor here.
        width = check_readable(len(rows), max(len(row.text) for row in rows)).cols
        rows = [Line(n, text.ljust(width)) for n, text in rows]
    return _characters(rows, walls="#\u2588", floor=" .", markers=True)


def _moving_ai(lines: list[Line]) -> Plan:
    head = [line.text.split() for line in lines[:4]]
    told = {words[0]: words[1] for words in head if len(words) == 2}
    if head[-1] != ["map"] or not all(
        re.fullmatch(r"\d{1,9}", told.get(k, "")) for k in ("height", "width")
    ):
        raise lines[0].error("a MovingAI map begins with the lines type, height, width and map")
    size = check_readable(int(told["height"]), int(told["width"]))
    rows = [Line(number, text.strip()) for number, text in lines[4:]]
    plan = _characters(rows, walls="@OTW", floor=".GS", markers=False)
    if plan.solid.shape != size:
        raise lines[1].error(f"the header says {size}, but the map is {Size(*plan.solid.shape)}")
    return plan


def _characters(rows: list[Line], walls: str, floor: str, markers: bool) -> Plan:
    size = check_readable(len(rows), max((len(row.text) for row in rows), default=0))
    allowed = walls + floor + "SEGseg" * markers
    stranger = re.compile(f"[^{re.escape(allowed)}]")
    for row in rows:
        if found := stranger.search(row.text):
            raise row.error(
                f"{quote(found[0])} in column {found.start()} is neither a wall ({walls[0]}) "
                f"nor open ({floor.strip()[0]})"
            )
        if len(row.text) != len(rows[0].text):
            raise row.error(
                f"it has {len(row.text)} cells, but {rows[0].place} has {len(rows[0].text)}"
            )
    flat = "".join(row.text for row in rows).replace("\u2588", "#").upper().encode()
    grid = np.frombuffer(flat, np.uint8).reshape(size)
    plan = _thick(np.isin(grid, list(walls.encode())))
    return _marked(plan, grid) if markers else plan


def _marked(plan: Plan, signs: np.ndarray) -> Plan:
    starts, goals = signs == ord("S"), (signs == ord("E")) | (signs == ord("G"))
    if starts.sum() + goals.sum() > MAX_READ_SIDE:
        raise CpmazeError(f"it is past the limit of {MAX_READ_SIDE} starts and goals")
    plan.starts, plan.goals = _cells(starts), _cells(goals)
    return plan


def _micromouse(lines: list[Line]) -> Plan:
    """Posts and thin walls. A cell is the room between four posts."""
    top = lines[0].text.rstrip()
    indent = len(top) - len(top.lstrip())
    width = len(top) - indent
    pitch = 1 + len(re.split("[o+]", top, maxsplit=2)[1])
    if len(lines) % 2 == 0 or len(lines) < 3:
        raise lines[-1].error("the maze must end with a line of posts")
    size = check_readable(len(lines) // 2, width // pitch)
    across = re.compile(rf"[o+](?:(?:-{{{pitch - 1}}}| {{{pitch - 1}}})[o+]){{{size.cols}}}")
    rooms = re.compile(rf"[| ](?:[ SEG]{{{pitch - 1}}}[| ]){{{size.cols}}}")
    texts = []
    for i, line in enumerate(lines):
        texts.append(line.text[indent:].rstrip().ljust(width))
        if not (rooms if i % 2 else across).fullmatch(texts[-1]):
            kind = "rooms (|, S, G and spaces)" if i % 2 else "posts and walls"
            raise line.error(f"expected {kind} that line up with the posts of {lines[0].place}")
    grid = np.frombuffer("".join(texts).encode(), np.uint8).reshape(len(texts), width)
    sideways, upright = grid[1::2, ::pitch] == ord(" "), grid[::2, 1::pitch] == ord(" ")
    east, south, west, north = (
        a.copy() for a in (sideways[:, 1:], upright[1:], sideways[:, :-1], upright[:-1])
    )
    gaps = np.zeros(size, bool)
    for doors, edge in (
        (east, np.s_[:, -1]),
        (south, np.s_[-1]),
        (west, np.s_[:, 0]),
        (north, np.s_[0]),
    ):
        gaps[edge] |= doors[edge]
        doors[edge] = False
    inside = grid[1::2, :-1].reshape(*size, pitch)[:, :, 1:].max(axis=2)
    return _marked(
        Plan(np.zeros(size, bool), _cells(gaps), pack([east, south, west, north])), inside
    )

"""Read a wall maze, of whichever kind, and choose its ends."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import partial

from cpmaze.errors import CpmazeError, quote, reading
from cpmaze.files.disk import PathLike, is_picture
from cpmaze.files.text import opened
from cpmaze.puzzle.grid import Cell, as_cell, check_inside, show
from cpmaze.reading.color_files.own_lines import is_ours
from cpmaze.reading.report import OnRead, ReadReport
from cpmaze.reading.tokens.cells import emoji_color
from cpmaze.reading.tokens.document import Document
from cpmaze.reading.tokens.prose import pass_over_prose, sort_lines
from cpmaze.reading.tokens.statements import Statements, check_no_lost_end
from cpmaze.reading.tokens.table import take_literal_grid, text_grid
from cpmaze.reading.wall_files.legend import wall_in_legend
from cpmaze.reading.wall_files.moving_ai import read_moving_ai
from cpmaze.reading.wall_files.signs import read_signs, sign_vocabulary
from cpmaze.reading.wall_files.spaced import split_wall_rows
from cpmaze.reading.wall_files.thin_walls import read_thin_walls
from cpmaze.reading.wall_files.wall_grid import WallGrid
from cpmaze.reading.workbooks.reader import file_text
from cpmaze.walls.doors import Doors, WallMaze, doors_between


def read_walls(
    path: PathLike,
    *,
    start: Sequence[int] | str | None = None,
    goal: Sequence[int] | str | None = None,
    wall: int | str | None = None,
    pixels: bool = False,
    on_read: OnRead | None = None,
) -> WallMaze:
    """The ends are those given, else those in the file, else the two openings in the border.

    `wall` is the sign that stands for a wall, such as 0. With `pixels`, each pixel of a picture
    is a cell. `on_read` is told what was understood.
    """
    starts = [] if start is None else [as_cell(start, "the start")]
    goals = [] if goal is None else [as_cell(goal, "the goal")]
    sign, report = None if wall is None else emoji_color(str(wall)).lower(), ReadReport()
    with opened(path) as data:
        if is_picture(data):
            from cpmaze.reading.wall_files.picture import read_picture

            wall_grid = read_picture(data, sign, pixels)
        elif pixels:
            raise CpmazeError("--pixels is for pictures, and this is none")
        else:
            wall_grid = _read_text(Document(file_text(data, report), report), sign, starts, goals)
        maze = _with_ends(wall_grid, starts or wall_grid.starts, goals or wall_grid.goals)
    report.kind, report.size, report.wall = wall_grid.kind, wall_grid.size, wall_grid.wall
    report.starts, report.goals = [maze.start], maze.goals
    if wall_grid.has_open_border and wall_grid.flipped and wall is None:
        report.notes.append(f"the border is all open{_flip_advice(wall_grid)}")
    if on_read:
        on_read(report)
    return maze


def _read_text(
    document: Document, wall: str | None, starts: list[Cell], goals: list[Cell]
) -> WallGrid:
    top = "\n".join(line.text[:200] for line in document.lines[:3])
    if is_ours(top) or re.search(r'"format"\s*:\s*"cpmaze"', top):
        raise CpmazeError("this is a colour maze; use cpmaze solve")
    statements = Statements()
    wall_grid = read_moving_ai(document) or _read_grid(document, statements, wall, starts + goals)
    if wall is not None and (wall_grid.thin_doors or "MovingAI" in wall_grid.kind):
        raise CpmazeError(f"--wall {quote(wall)} cannot apply to {wall_grid.kind}")
    for key, given, marked in (
        ("start", starts, wall_grid.starts),
        ("goal", goals, wall_grid.goals),
    ):
        if not given and (cell := statements.cell(key)):
            marked[:] = [cell]
        if not given and not marked:
            check_no_lost_end(document, key)
    statements.pass_over_others(document, used=("start", "goal", "wall"))
    return wall_grid


def _read_grid(
    document: Document, statements: Statements, wall: str | None, ends: list[Cell]
) -> WallGrid:
    split = partial(split_wall_rows, ends=ends, wall=wall)
    rows = take_literal_grid(document, statements, partial(split, quoted=True))
    if rows is None:
        named = bool(ends) or "start" in statements or "goal" in statements
        lines, prose = sort_lines(document, sign_vocabulary(document.lines, wall, named))
        if drawn := read_thin_walls(lines):
            pass_over_prose(document, prose, drawn[1])
            return drawn[0]
        rows = text_grid(document, lines, prose, split)
    return read_signs(rows, wall or wall_in_legend(document, statements, rows))


def _with_ends(wall_grid: WallGrid, starts: list[Cell], goals: list[Cell]) -> WallMaze:
    taken = {*starts, *goals}
    for cell, error in wall_grid.unknown.items():
        if cell not in taken:
            raise error
    if len(starts) > 1:
        raise CpmazeError(
            f"there are starts at {show(starts[0])} and {show(starts[1])}; choose one with --start"
        )
    missing = [flag for flag, found in (("--start", starts), ("--goal", goals)) if not found]
    spare = [cell for cell in wall_grid.openings if cell not in taken]
    if missing and len(spare) != len(missing):
        listed = " ".join(map(show, wall_grid.openings[:6])) + " ..." * (
            len(wall_grid.openings) > 6
        )
        mostly_open = len(wall_grid.openings) > sum(wall_grid.size)
        raise CpmazeError(
            f"which are the ends? The border has {len(wall_grid.openings)} openings"
            f"{': ' if listed else ''}{listed}; give {' ROW,COL and '.join(missing)} ROW,COL"
            + _flip_advice(wall_grid)
            * mostly_open
        )
    start, goals = (starts or spare)[0], goals or spare[-1:]
    for what, cell in [("the start", start), *(("the goal", goal) for goal in goals)]:
        with reading(f"read as {wall_grid.kind}"):
            check_inside(wall_grid.size, cell, what)
        if wall_grid.solid[cell]:
            raise CpmazeError(f"{what} {show(cell)} is inside a wall{_flip_advice(wall_grid)}")
    exits = wall_grid.thin_doors or doors_between(~wall_grid.solid, ~wall_grid.solid)
    doors = Doors(wall_grid.size, exits)
    return WallMaze(
        doors, wall_grid.solid.tobytes(), start, tuple(goals), bool(wall_grid.thin_doors)
    )


def _flip_advice(wall_grid: WallGrid) -> str:
    if wall_grid.flipped is None:
        return ""
    return f"; if the walls are {wall_grid.flipped}, give --wall {wall_grid.flipped}"

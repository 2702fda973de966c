"""Read a wall maze, of whichever kind, and choose its ends."""

from __future__ import annotations

import re
from collections.abc import Sequence

from cpmaze.errors import CpmazeError, quote, reading
from cpmaze.files.disk import PathLike, is_picture, read_bytes, source_name
from cpmaze.puzzle.grid import Cell, as_cell, check_inside, show
from cpmaze.reading.report import Account, OnRead
from cpmaze.reading.tokens.cells import color_name
from cpmaze.reading.tokens.document import Document
from cpmaze.reading.tokens.prose import pass_over_prose, sort_lines
from cpmaze.reading.tokens.statements import Settings, check_no_lost_end
from cpmaze.reading.tokens.table import take_literal_grid, text_grid
from cpmaze.reading.tokens.workbook import file_text
from cpmaze.reading.wall_files.legend import wall_in_legend
from cpmaze.reading.wall_files.moving_ai import read_moving_ai
from cpmaze.reading.wall_files.signs import read_signs, sign_vocabulary
from cpmaze.reading.wall_files.spaced import split_wall_rows
from cpmaze.reading.wall_files.thin_walls import read_lines
from cpmaze.reading.wall_files.wall_grid import Layout
from cpmaze.walls.doors import Doors, WallMaze, doors_between


def read_walls(
    path: PathLike,
    *,
    start: Sequence[int] | str | None = None,
    goal: Sequence[int] | str | None = None,
    wall: int | str | None = None,
    on_read: OnRead | None = None,
) -> WallMaze:
    """The ends are those given, else those in the file, else the two openings in the border.

    `wall` is the sign that stands for a wall, such as 0. `on_read` is told what was understood.
    """
    starts = [] if start is None else [as_cell(start, "the start")]
    goals = [] if goal is None else [as_cell(goal, "the goal")]
    sign, account = None if wall is None else color_name(str(wall)).lower(), Account()
    with reading(source_name(path)):
        data = read_bytes(path)
        if is_picture(data):
            from cpmaze.reading.wall_files.picture import read_picture

            layout = read_picture(data, sign)
        else:
            layout = _read_text(Document(file_text(data, account), account), sign, starts, goals)
        maze = _with_ends(layout, starts or layout.starts, goals or layout.goals)
    account.kind, account.size, account.wall = layout.kind, layout.size, layout.wall
    account.starts, account.goals = [maze.start], maze.goals
    if layout.has_open_border and layout.flipped and wall is None:
        account.notes.append(f"the border is all open{_flip_advice(layout)}")
    if on_read:
        on_read(account)
    return maze


def _read_text(
    document: Document, wall: str | None, starts: list[Cell], goals: list[Cell]
) -> Layout:
    if any(re.search(r'"format"\s*:\s*"cpmaze"', line.text[:200]) for line in document.lines[:3]):
        raise CpmazeError("this is a colour maze; use cpmaze solve")
    settings = Settings()
    layout = read_moving_ai(document) or _read_grid(document, settings, wall)
    if wall is not None and (layout.thin_doors or "MovingAI" in layout.kind):
        raise CpmazeError(f"--wall {quote(wall)} cannot apply to {layout.kind}")
    for key, given, marked in (("start", starts, layout.starts), ("goal", goals, layout.goals)):
        if not given and (cell := settings.cell(key)):
            marked[:] = [cell]
        if not given and not marked:
            check_no_lost_end(document, key)
    settings.pass_over_others(document, used=("start", "goal", "wall"))
    return layout


def _read_grid(document: Document, settings: Settings, wall: str | None) -> Layout:
    rows = take_literal_grid(document, settings, split_wall_rows)
    if rows is None:
        lines, prose = sort_lines(document, sign_vocabulary(document.lines, wall))
        if drawn := read_lines(lines):
            pass_over_prose(document, prose, drawn[1])
            return drawn[0]
        rows = text_grid(document, lines, prose, split_wall_rows)
    return read_signs(rows, wall or wall_in_legend(document, settings, rows))


def _with_ends(layout: Layout, starts: list[Cell], goals: list[Cell]) -> WallMaze:
    if len(starts) > 1:
        raise CpmazeError(
            f"there are starts at {show(starts[0])} and {show(starts[1])}; choose one with --start"
        )
    missing = [flag for flag, found in (("--start", starts), ("--goal", goals)) if not found]
    taken = {*starts, *goals}
    spare = [cell for cell in layout.openings if cell not in taken]
    if missing and len(spare) != len(missing):
        listed = " ".join(map(show, layout.openings[:6])) + " ..." * (len(layout.openings) > 6)
        mostly_open = len(layout.openings) > sum(layout.size)
        raise CpmazeError(
            f"which are the ends? The border has {len(layout.openings)} openings"
            f"{': ' if listed else ''}{listed}; give {' ROW,COL and '.join(missing)} ROW,COL"
            + _flip_advice(layout)
            * mostly_open
        )
    start, goals = (starts or spare)[0], goals or spare[-1:]
    for what, cell in [("the start", start), *(("the goal", goal) for goal in goals)]:
        with reading(f"read as {layout.kind}"):
            check_inside(layout.size, cell, what)
        if layout.solid[cell]:
            raise CpmazeError(f"{what} {show(cell)} is inside a wall{_flip_advice(layout)}")
    exits = layout.thin_doors or doors_between(~layout.solid, ~layout.solid)
    doors = Doors(layout.size, exits)
    return WallMaze(doors, layout.solid.tobytes(), start, tuple(goals), bool(layout.thin_doors))


def _flip_advice(layout: Layout) -> str:
    if layout.flipped is None:
        return ""
    return f"; if the walls are {layout.flipped}, give --wall {layout.flipped}"

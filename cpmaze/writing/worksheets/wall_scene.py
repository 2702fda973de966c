"""The picture of a solved wall maze."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from cpmaze.puzzle.colors import PALETTE
from cpmaze.puzzle.grid import Cell
from cpmaze.walls.doors import WallMaze
from cpmaze.writing.graphics.scene import INK, Box, Group, Polyline, Scene, Shape
from cpmaze.writing.worksheets.cells import path_line
from cpmaze.writing.worksheets.outlines import (
    CELL,
    centre,
    fit,
)
from cpmaze.writing.worksheets.start_and_goal import badge
from cpmaze.writing.worksheets.worksheet import MARGIN, SIDE

SMALLEST_BADGE = 7.0


def wall_scene(maze: WallMaze, path: Sequence[Cell]) -> Scene:
    scale = fit(maze.size, SIDE)
    radius = max(CELL * 0.4, SMALLEST_BADGE / scale)
    ends = badge(*centre(maze.start), radius, "S")
    for goal in maze.goals:
        ends += badge(*centre(goal), radius, "G")
    layers = [
        Group("walls", list(_thin_walls(maze) if maze.thin else _thick_walls(maze))),
        Group("solution", path_line(path, CELL * (0.4 if scale > 0.3 else 0.9), PALETTE["red"])),
        Group("ends", ends),
    ]
    # A whole number of pixels for each cell, and for the margin, keeps the walls sharp.
    pixels = max(2, round(2 * CELL * scale))
    resolution = pixels / (CELL * scale)
    margin = round(MARGIN / 2 * resolution) / resolution
    height, width = (side * CELL * scale + 2 * margin for side in maze.size)
    return Scene(width, height, [Group("board", layers, margin, margin, scale)], "Maze", resolution)


def _thick_walls(maze: WallMaze) -> Iterator[Shape]:
    cols, overlap = maze.size.cols, CELL * 0.01  # the overlap hides hairlines between rows
    for row in range(maze.size.rows):
        for run in re.finditer(b"\x01+", maze.solid[row * cols : (row + 1) * cols]):
            yield Box(run.start() * CELL, row * CELL, len(run[0]) * CELL, CELL + overlap, INK)


def _thin_walls(maze: WallMaze) -> Iterator[Shape]:
    corners = [(1, 0), (1, 1), (0, 1), (0, 0), (1, 0)]  # each side, in the order of the directions
    for room, exits in enumerate(maze.doors.exits):
        row, col = maze.size.cell(room)
        for side, drawn_here in enumerate((True, True, col == 0, row == 0)):
            if drawn_here and not exits >> side & 1:
                ends = [((col + x) * CELL, (row + y) * CELL) for x, y in corners[side : side + 2]]
                yield Polyline(ends, INK, CELL * 0.14)

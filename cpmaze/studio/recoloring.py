"""The job that changes a finished maze through `fix`: a cell's colour, a fence, counts or runs."""

from __future__ import annotations

from dataclasses import replace

import cpmaze
from cpmaze.files.maze_json import maze_json, parse_maze
from cpmaze.puzzle.fences import as_fence
from cpmaze.puzzle.grid import Cell, as_cell
from cpmaze.puzzle.maze import Maze
from cpmaze.studio.call import Call, Json, part
from cpmaze.studio.sketch import side_keywords, side_record
from cpmaze.studio.wording import recoloring_verdict


def recolor(call: Call) -> Json:
    """The new maze and the cells that `changed`, or a `refusal` and the cells to blame.

    A `fence` that the maze has is taken away. What was asked of the maze before still holds.
    """
    request, maze = call.request, parse_maze(part(call.request, "maze", str))
    pins = _chosen_before(maze)
    if "cell" in request:
        pins[as_cell(request["cell"])] = part(request, "color", int)
    fences = maze.fences ^ {as_fence(request["fence"])} if "fence" in request else maze.fences
    result = cpmaze.fix(
        replace(maze, fences=maze.fences & fences),
        pins=pins,
        fence_at=fences - maze.fences,
        **side_keywords(side_record(maze) | request),
    )
    if result.maze is None:
        return {"refusal": recoloring_verdict(result), "cells": result.cells}
    fewest = result.status == "optimal"
    return {"maze": maze_json(result.maze), "changed": result.changed, "fewest": fewest}


def _chosen_before(maze: Maze) -> dict[Cell, int]:
    """The pins of its build and of earlier fixes, which its file lists as ROW,COL=COLOUR."""
    texts = maze.build.get("pins")
    cells = (
        [as_cell(str(text).partition("=")[0]) for text in texts] if isinstance(texts, list) else []
    )
    colors = {cell: maze.grid[cell[0]][cell[1]] for cell in cells if maze.size.holds(cell)}
    return {cell: color for cell, color in colors.items() if color is not None}

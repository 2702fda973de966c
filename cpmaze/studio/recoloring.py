"""The job that changes a finished maze through `fix`: a cell's colour, a fence, counts or runs."""

from __future__ import annotations

from dataclasses import replace

import cpmaze
from cpmaze.files.maze_json import maze_json, parse_maze
from cpmaze.frontend.own_constraints import own_pins
from cpmaze.puzzle.fences import as_fence
from cpmaze.puzzle.grid import as_cell
from cpmaze.studio.call import Call, Json, part
from cpmaze.studio.sketch import side_keywords, side_record
from cpmaze.studio.wording import recoloring_verdict


def recolor(call: Call) -> Json:
    """The new maze and the cells that `changed`, or a `refusal` and the cells to blame.

    A `fence` that the maze has is taken away. What was asked of the maze before still holds.
    """
    request, maze = call.request, parse_maze(part(call.request, "maze", str))
    pins = own_pins(maze)
    if "cell" in request:
        pins[as_cell(request["cell"])] = part(request, "color", int)
    fences = maze.fences ^ {as_fence(request["fence"])} if "fence" in request else maze.fences
    result = cpmaze.fix(
        replace(maze, fences=maze.fences & fences),
        forget=True,  # the page sends what is to hold, and may have cleared the counts
        pins=pins,
        fence_at=fences - maze.fences,
        **side_keywords(side_record(maze) | request),
    )
    if result.maze is None:
        return {"refusal": recoloring_verdict(result), "cells": result.cells}
    fewest = result.status == "optimal"
    return {"maze": maze_json(result.maze), "changed": result.changed, "fewest": fewest}

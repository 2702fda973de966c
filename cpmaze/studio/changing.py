"""The job that makes one change to a finished maze: by `fix`, or by building it again."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import cpmaze
from cpmaze.errors import CpmazeError, Message
from cpmaze.files.constraints import stated_counts
from cpmaze.files.maze_json import maze_json, parse_maze
from cpmaze.frontend.own_constraints import own_pins
from cpmaze.generation.result import BuildResult
from cpmaze.puzzle.fences import as_fence, as_fences
from cpmaze.puzzle.grid import Fence, as_cell
from cpmaze.puzzle.maze import Maze
from cpmaze.puzzle.pattern import rule_keywords
from cpmaze.studio.call import Call, Json, part
from cpmaze.studio.sketch import board_of, level_for, side_keywords, side_record
from cpmaze.studio.sketching import built
from cpmaze.studio.wording import UNCHANGED, change_verdict


def change(call: Call) -> Json:
    """The new maze, or a `refusal` and the cells to blame. The same request gets the same answer.

    `placed` are the fences that a build chose, and not the person.
    """
    wish, placed = part(call.request, "wish", dict), as_fences(part(call.request, "placed", list))
    try:
        maze = parse_maze(part(call.request, "maze", str))
        if "again" in wish:
            return _build_again(call, maze, part(wish, "again", int), placed)
        result = _fix(maze, wish)
    except CpmazeError as error:
        return {"refusal": call.as_told(Message(UNCHANGED, error, ".")), "cells": []}
    if result.maze is None:
        return {"refusal": call.as_told(change_verdict(result)), "cells": result.cells}
    return {
        "maze": maze_json(result.maze),
        "placed": sorted(result.maze.fences.intersection(placed)),
        "changed": result.changed,
        "fewest": result.status == "optimal",
    }


def _fix(maze: Maze, wish: Json) -> BuildResult:
    """What was asked of the maze before still holds. A `fence` that it has is taken away."""
    pins = own_pins(maze)
    if "color" in wish:
        pins[as_cell(wish.get("cell"))] = part(wish, "color", int)
    if "release" in wish:
        pins.pop(as_cell(wish["release"]), None)
    fences = maze.fences ^ {as_fence(wish["fence"])} if "fence" in wish else maze.fences
    return cpmaze.fix(
        replace(maze, fences=maze.fences & fences),
        seed=0,
        forget=True,  # or counts that were cleared would come back
        pins=pins,
        fence_at=fences - maze.fences,
        **_sides(maze, wish),
    )


def _build_again(call: Call, maze: Maze, seed: int, placed: tuple[Fence, ...]) -> Json:
    """The fences that the route needs are placed anew, with others to hide them."""
    if maze.route is None:
        raise CpmazeError("this maze has no route to build on")
    keywords = rule_keywords(maze.rule) | _sides(maze, {}) | {"board": board_of(maze)}
    keywords |= {"fence_at": maze.fences.difference(placed), "fences": bool(placed)}
    return built(call, maze.route, keywords | {"difficulty": level_for(maze), "seed": seed})


def _sides(maze: Maze, wish: Json) -> dict[str, Any]:
    sides = side_keywords(side_record(maze) | wish)
    return sides if "counts" in wish else sides | {"counts": stated_counts(maze) or None}

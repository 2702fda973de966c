"""The route that a map or a text states beside its grid."""

from __future__ import annotations

from dataclasses import replace

from cpmaze.errors import CpmazeError
from cpmaze.files.text import warn
from cpmaze.puzzle.grid import as_cell
from cpmaze.puzzle.maze import Maze
from cpmaze.puzzle.route import Route


def with_route(maze: Maze, text: str, place: str) -> Maze:
    """An edit may have moved an end, or cut the route with a hole or a fence. The edit wins."""
    if not text.strip():
        return maze
    try:
        return replace(maze, route=Route(list(map(as_cell, text.split())), geometry=maze.geometry))
    except CpmazeError as error:
        warn(f"{place} no longer fits, and is left out: {error}")
        return maze

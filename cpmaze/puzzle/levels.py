"""The ten levels, as the record of a build names them."""

from __future__ import annotations

from cpmaze.puzzle.maze import Maze

LEVELS = ("easy", "2", "medium", "4", "5", "6", "7", "8", "9", "hard")


def level_of(maze: Maze) -> int:
    """From 1 to 10, or 0 if the method has no levels."""
    level = maze.build.get("difficulty")
    return LEVELS.index(level) + 1 if level in LEVELS else 0

"""Mazes that a book takes from files."""

from __future__ import annotations

from collections.abc import Iterable

from cpmaze.analysis.walks import solve
from cpmaze.errors import CpmazeError, reading
from cpmaze.files.disk import PathLike
from cpmaze.puzzle.maze import Maze, as_maze
from cpmaze.reading.mazes import load_all, read_puzzle


def load_unique(paths: Iterable[PathLike]) -> list[Maze]:
    """The mazes of maze files and data sets. Each must have exactly one solution."""
    found = []
    for path in paths:
        mazes = [*load_all(path)] if str(path).lower().endswith(".jsonl") else [read_puzzle(path)]
        for number, maze in enumerate(mazes, 1):
            with reading(str(path) if len(mazes) == 1 else f"{path}: maze {number}"):
                if not solve(maze).unique:
                    raise CpmazeError("it does not have exactly one solution; see cpmaze verify")
                found.append(as_maze(maze))
    return found

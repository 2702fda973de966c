"""Mazes that a book takes from files: those that its author chose, and those that it keeps."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path

from cpmaze.analysis.walks import solve
from cpmaze.errors import CpmazeError, reading
from cpmaze.files.disk import PathLike, make_folder, write_files
from cpmaze.files.maze_json import maze_json
from cpmaze.puzzle.maze import Maze
from cpmaze.reading.mazes import load, load_all

Place = tuple[int, int]  # a section and a maze in it, from 1; the example at the front is (0, 1)


def load_unique(paths: Iterable[PathLike]) -> list[Maze]:
    """The mazes of maze files and data sets. Each must have exactly one solution."""
    found = []
    for path in paths:
        mazes = list(load_all(path)) if str(path).lower().endswith(".jsonl") else [load(path)]
        for number, maze in enumerate(mazes, 1):
            with reading(str(path) if len(mazes) == 1 else f"{path}: maze {number}"):
                if not solve(maze).unique:
                    raise CpmazeError("it does not have exactly one solution; see cpmaze verify")
        found += mazes
    return found


def kept_mazes(folder: Path | None, places: Iterable[Place]) -> dict[Place, Maze]:
    if folder is None:
        return {}
    if folder.exists() and not folder.is_dir():
        raise CpmazeError(f"{folder}: keep needs a folder, and this is a file")
    paths = {place: _path(folder, place) for place in places}
    return {place: load_unique([path])[0] for place, path in paths.items() if path.exists()}


def keep_mazes(folder: Path, mazes: Mapping[Place, Maze]) -> None:
    make_folder(folder)
    write_files({_path(folder, place): maze_json(maze).encode() for place, maze in mazes.items()})


def _path(folder: Path, place: Place) -> Path:
    return folder / ("{:02}-{:03}.json".format(*place) if place[0] else "example.json")

"""The jobs on finished mazes. The page keeps each as a maze file's text, and sends it back."""

from __future__ import annotations

import base64
import io
import zipfile
from pathlib import Path
from typing import Any

import cpmaze
from cpmaze.errors import CpmazeError, check_choice
from cpmaze.files.maze_json import parse_maze
from cpmaze.puzzle.maze import Maze
from cpmaze.studio.call import Call, Json, part
from cpmaze.studio.command import equivalent
from cpmaze.writing.options import OutputOptions
from cpmaze.writing.saving import MAZE_FORMATS


def describe(call: Call) -> Json:
    """It is checked again, since it may be a file that somebody edited."""
    maze = _maze(call)
    solution = cpmaze.solve(maze)
    measures = maze.measures or (cpmaze.measure(maze) if solution.unique else None)
    return {
        "size": str(maze.size),
        "moves": solution.moves,
        "unique": solution.unique,
        "fences": len(maze.fences),
        "measures": measures.known() if measures and solution.unique else {},
        **equivalent(call, maze, _sheet(call)),
    }


def export(call: Call) -> Json:
    suffix, solution = call.request.get("suffix"), call.request.get("solution") is True
    check_choice("format", suffix, MAZE_FORMATS)
    stem = "solution" if solution else "maze"
    cpmaze.save(_maze(call), call.folder / f"{stem}{suffix}", solution=solution, **_sheet(call))
    return _written(call, stem)


def book(call: Call) -> Json:
    texts = part(call.request, "mazes", list)
    if not all(isinstance(text, str) for text in texts):
        raise CpmazeError("the request's mazes must be the texts of maze files")
    cpmaze.save_book(
        list(map(parse_maze, texts)),
        call.folder / "booklet.pdf",
        answers=part(call.request, "answers", bool),
        per_page=part(call.request, "per_page", int),
        **_sheet(call),
    )
    return _written(call, "booklet")


def _maze(call: Call) -> Maze:
    return parse_maze(part(call.request, "maze", str))


def _sheet(call: Call) -> dict[str, Any]:
    """Not a font, since the page may not name a path."""
    sheet, declared = part(call.request, "sheet", dict), OutputOptions.declared()
    given = {
        k: part(sheet, k, o.kind) for k, o in declared.items() if k in sheet and o.kind is not Path
    }
    given = {
        key: value.strip() if isinstance(value, str) else value for key, value in given.items()
    }
    return {key: value for key, value in given.items() if value != ""}


def _written(call: Call, stem: str) -> Json:
    """A Tiled map and its tileset go in one archive, so that neither is renamed or lost."""
    paths = sorted(call.folder.iterdir())
    name, content = paths[0].name, paths[0].read_bytes()
    if len(paths) > 1:
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            for path in paths:
                archive.write(path, path.name)
        name, content = f"{stem}.zip", buffer.getvalue()
    return {"name": name, "data": base64.b64encode(content).decode()}

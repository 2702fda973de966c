"""The command that makes the same file as the studio, and the files that it reads."""

from __future__ import annotations

import zlib
from typing import Any

from cpmaze.errors import check_choice
from cpmaze.files.maze_json import maze_json
from cpmaze.generation.options.puzzle import PuzzleOptions
from cpmaze.generation.options.search import SearchOptions
from cpmaze.puzzle.fences import as_fences, fence_text
from cpmaze.puzzle.maze import Maze
from cpmaze.puzzle.problem import Board
from cpmaze.puzzle.route import Route
from cpmaze.shell import command_line
from cpmaze.studio.call import Call, Json, part
from cpmaze.studio.sketch import Sketch, board_of, picture_name
from cpmaze.writing.options import OutputOptions
from cpmaze.writing.saving import MAZE_FORMATS, SHOWN_IN
from cpmaze.writing.text_files import drawn_route_text


def equivalent(call: Call, maze: Maze, sheet: dict[str, Any]) -> Json:
    """`files` are texts, and `pictures` are as they were uploaded.

    The request has a `sketch` only if the maze is as this engine built it, from that sketch's
    colours and tiles. Any other maze is rendered from its file.
    """
    suffix, solution = call.request.get("suffix", ".pdf"), call.request.get("solution") is True
    check_choice("format", suffix, MAZE_FORMATS)
    pictures = []
    if call.request.get("sketch") is None:
        text = maze_json(maze)
        name = f"maze-{zlib.crc32(text.encode()) % 10**6}.json"  # as a seed does, in `_build`
        words, files = ["render", name], {name: text}
    else:
        sketch = Sketch.of(call)
        pictures = [file | {"name": picture_name(file)} for file in sketch.record["pictures"]]
        words, files = _build(call, sketch, maze, [file["name"] for file in pictures])
        sheet = sheet | {"title": maze.title, "rule": maze.instruction}
    output = ["--solution"] * (solution and suffix in SHOWN_IN["solution"])
    output += ["-o", ("solution" if solution else "maze") + suffix]
    look = {key: value for key, value in sheet.items() if suffix in SHOWN_IN[key]}
    command = command_line(["cpmaze", *words, *OutputOptions.words(look), *output])
    return {"command": command, "files": files, "pictures": pictures}


def _build(
    call: Call, sketch: Sketch, maze: Maze, pictures: list[str]
) -> tuple[list[str], dict[str, str]]:
    # With the seed in its name, a file is not mistaken for an earlier download.
    board, seed = board_of(maze), maze.build.get("seed")
    route_file, board_file = f"route-{seed}.txt", f"board-{seed}.txt"
    route = Route(maze.route or (), maze.size)
    files = {route_file: drawn_route_text(route, None if maze.tiles else maze.colors)}
    if board.holes:
        files[board_file] = _board_text(board)
    own_fences = maze.fences.difference(as_fences(part(call.request, "placed", list)))
    options = {
        **{key: maze.build.get(key) for key in ("pins", "counts", "max_run", "difficulty")},
        "board": board_file if board.holes else None,
        "size": None if board.holes else board.size,
        "colors": sketch.text("colors"),
        "pattern": sketch.text("pattern"),
        "tiles": ",".join(pictures) or sketch.text("tiles"),
        "geometry": maze.geometry,
        "fences": own_fences != maze.fences,
        "fence_at": list(map(fence_text, sorted(own_fences))),
    }
    words = ["build", "--route", route_file, *PuzzleOptions.words(options)]
    return [*words, *SearchOptions.words(options), "--seed", str(seed)], files


def _board_text(board: Board) -> str:
    rows, cols = map(range, board.size)
    return "".join("".join(".#"[(r, c) in board.holes] for c in cols) + "\n" for r in rows)

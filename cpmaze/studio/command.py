"""The command that makes the same PDF as the studio, and the files that it reads."""

from __future__ import annotations

import os
import shlex
import subprocess
from typing import Any

from cpmaze.files.maze_json import maze_json
from cpmaze.generation.options.puzzle import PuzzleOptions
from cpmaze.generation.options.search import SearchOptions
from cpmaze.puzzle.maze import Maze
from cpmaze.puzzle.problem import Board
from cpmaze.studio.call import Call, Json
from cpmaze.studio.sketch import Sketch
from cpmaze.writing.options import OutputOptions
from cpmaze.writing.text_files import drawn_route_text


def equivalent(call: Call, maze: Maze, sheet: dict[str, Any]) -> Json:
    """A maze that was opened, and not built here, has no sketch."""
    if call.request.get("sketch") is None:
        words, files = ["render", "maze.json"], {"maze.json": maze_json(maze)}
    else:
        words, files = _build(Sketch.of(call), maze)
    words = ["cpmaze", *words, *OutputOptions.words(sheet), "-o", "maze.pdf"]
    quoted = subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
    return {"command": quoted, "files": files}


def _build(sketch: Sketch, maze: Maze) -> tuple[list[str], dict[str, str]]:
    # With the seed in its name, a file is not mistaken for an earlier download.
    board, seed = sketch.board, maze.build.get("seed")
    route_file, board_file = f"route-{seed}.txt", f"board-{seed}.txt"
    files = {route_file: drawn_route_text(sketch.route, None if maze.tiles else maze.colors)}
    if board.holes:
        files[board_file] = _board_text(board)
    pictures = ",".join(file["name"] for file in sketch.record["pictures"])
    names = sketch.rule.colors
    options = {
        "board": board_file if board.holes else None,
        "size": None if board.holes else board.size,
        "colors": sketch.text("colors"),
        "pattern": sketch.text("pattern"),
        "tiles": pictures or sketch.text("tiles"),
        "pins": [f"{r},{c}={names[color]}" for (r, c), color in sorted(board.pins.items())],
        "fences": bool(maze.fences),
        "difficulty": maze.build.get("difficulty"),
    }
    words = ["build", "--route", route_file, *PuzzleOptions.words(options)]
    return [*words, *SearchOptions.words(options), "--seed", str(seed)], files


def _board_text(board: Board) -> str:
    rows, cols = map(range, board.size)
    return "".join("".join(".#"[(r, c) in board.holes] for c in cols) + "\n" for r in rows)

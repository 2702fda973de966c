"""The command that draws a finished maze."""

from __future__ import annotations

from typing import Annotated

import cpmaze
from cpmaze.analysis.answer_key import solution_of
from cpmaze.cli import options as o
from cpmaze.cli.console import say, say_maze, tell
from cpmaze.cli.groups import flag
from cpmaze.cli.outputs import Outputs, check_shown
from cpmaze.cli.read_notes import ReadNotes
from cpmaze.errors import reading
from cpmaze.files.text import plain_lines
from cpmaze.files.tiles import with_tiles
from cpmaze.puzzle.levels import level_of
from cpmaze.puzzle.maze import Maze, as_maze, as_puzzle
from cpmaze.writing.saving import PICTURES, Contents

NewTiles = Annotated[
    str | None, flag("--tiles", metavar="SET|LIST", help="Show these in place of the colours.")
]


def render(
    maze: o.MazeFile,
    ends: o.EndFlags,
    geometry: o.GeometryFlag,
    outputs: Outputs,
    tiles: NewTiles = None,
    colors: o.ColorOrder = None,
) -> None:
    """Show any colour maze that solve reads, or write it as a picture, a page or a map.

    A data set gives numbered files, from easy to hard.
    """
    if outputs.paths:
        asked = {"solution": outputs.solution, "tiles": tiles is not None}
        check_shown([*outputs.look, *filter(asked.get, asked)], outputs.paths)
    if maze.lower().endswith(".jsonl") and outputs.paths and not (ends or colors or geometry):
        mazes = list(cpmaze.load_all(maze))
        if len(mazes) != 1:
            return _render_set(mazes, outputs, tiles)
    loaded = cpmaze.read_puzzle(maze, colors=colors, **ends, **geometry, on_read=ReadNotes(maze))
    if tiles is not None:
        loaded = with_tiles(loaded, tiles)
    outputs.check(Contents.of(loaded))
    if data := [path for path in outputs.paths if path.suffix.lower() not in PICTURES]:
        with reading(str(data[0])):
            as_maze(loaded)
    if not cpmaze.solve(loaded).unique:
        tell(f"Warning: {maze} does not have exactly one solution; see cpmaze verify.")
    outputs.write(loaded)
    if not outputs.paths:
        title = outputs.title or (loaded.title if isinstance(loaded, Maze) else None)
        for line in plain_lines(title or ""):
            say(line)
        say_maze(as_puzzle(loaded), solution_of(loaded) if outputs.solution else ())
    return None


def _render_set(mazes: list[Maze], outputs: Outputs, tiles: str | None) -> None:
    mazes = sorted(mazes, key=lambda maze: (level_of(maze), maze.size.area))
    for path in outputs.paths:
        paths = cpmaze.save_pack(
            mazes, path, solution=outputs.solution, tiles=tiles, **outputs.look
        )
        tell(f"Wrote {paths[0]} to {paths[-1].name}")

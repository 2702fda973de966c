"""Open colour mazes, ours and other people's, and check answers to them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from cpmaze.analysis.answers import Judgement, judge_answer
from cpmaze.errors import CpmazeError, quote, reading
from cpmaze.files.disk import PathLike, real_path, source_name, stream_lines
from cpmaze.files.maze_json import parse_maze
from cpmaze.files.text import decode, opened
from cpmaze.puzzle.colors import ColorsLike
from cpmaze.puzzle.geometry import as_geometry
from cpmaze.puzzle.grid import as_cell
from cpmaze.puzzle.maze import Maze, as_puzzle
from cpmaze.puzzle.rules import Puzzle
from cpmaze.reading.color_files.grid import parse_grid
from cpmaze.reading.color_files.own_lines import is_ours
from cpmaze.reading.report import OnRead, ReadReport
from cpmaze.reading.route_files.listing import Convention
from cpmaze.reading.route_files.reader import parse_cells
from cpmaze.reading.workbooks.reader import file_text

TILED = re.compile(r'"tilewidth"\s*+:|<(?:map|tileset)\s')


def load(path: PathLike) -> Maze:
    """Read a maze file, or standard input for "-"."""
    with opened(path) as data:
        if not (text := decode(data)).lstrip().startswith(("{", "[")) and text.strip():
            raise CpmazeError(
                "this is not JSON, as a maze file is; read_puzzle() reads other kinds"
            )
        return parse_maze(text)


def load_all(path: PathLike) -> Iterator[Maze]:
    """Stream the mazes of a data set. The limit on a file's size applies to each line."""
    with reading(source_name(path)):
        for number, line in enumerate(stream_lines(path), 1):
            if line.strip():
                with reading(f"line {number}"):
                    maze = parse_maze(decode(line))
                yield maze


def read_puzzle(
    path: PathLike,
    *,
    colors: ColorsLike | None = None,
    start: Sequence[int] | str | None = None,
    goal: Sequence[int] | str | None = None,
    geometry: str | None = None,
    on_read: OnRead | None = None,
) -> Maze | Puzzle:
    """Read any colour maze for `solve` and `verify`: a maze file, our Tiled map, colour text or a
    plain grid.

    A `geometry` replaces the file's own. `on_read` is told what was understood.
    """
    first = None if start is None else as_cell(start, "the start")
    last = None if goal is None else as_cell(goal, "the goal")
    report, steps = ReadReport("a maze file"), None if geometry is None else as_geometry(geometry)
    maze: Maze | Puzzle
    with opened(path) as data:
        is_map, text = str(path).lower().endswith(".tmx"), file_text(data, report)
        if not (is_map or _is_maze_file(text)):
            if TILED.search(text) and not is_ours(text):
                raise CpmazeError(
                    "this is a file from Tiled; save the map there as .tmx, and give that"
                )
            maze = parse_grid(text, report, colors, first, last, steps)
        elif colors is not None or first or last:
            raise CpmazeError("a maze file has its own colours, start and goal; drop those options")
        elif is_map:
            from cpmaze.reading.tiled import parse_tiled

            maze, report.kind = parse_tiled(text, real_path(Path(path).parent)), "a Tiled map"
        else:
            maze = parse_maze(text)
        if isinstance(maze, Maze) and steps and steps != maze.geometry:
            maze = replace(maze, geometry=steps, measures=None)
    if on_read:
        puzzle = as_puzzle(maze)
        report.size, report.starts, report.goals = (
            puzzle.size,
            puzzle.starts,
            sorted(puzzle.goals),
        )
        on_read(report)
    return maze


def check_answer(
    maze: Maze | Puzzle,
    answer: str | Iterable[Sequence[int]],
    *,
    one_based: bool = False,
    xy: bool = False,
    on_read: OnRead | None = None,
) -> Judgement:
    """Judge a list of cells or moves, or text in any of the route formats; moves need no start.

    An answer that cannot be read raises `CpmazeError`. `on_read` is told how a text was read.
    """
    puzzle, convention = as_puzzle(maze), Convention(one_based, xy, maze.geometry)
    if isinstance(answer, bytes) or not isinstance(answer, Iterable):
        raise CpmazeError(f"an answer is text or a list of cells, not {quote(answer)}")
    if not isinstance(answer, str):
        items: list[Any] = list(answer)
        if not (items and all(isinstance(item, str) and item.isalpha() for item in items)):
            return judge_answer(puzzle, [convention.cell(*as_cell(cell)) for cell in items])
        answer = " ".join(items)
    start, report = puzzle.starts[0] if len(puzzle.starts) == 1 else None, ReadReport()
    cells = parse_cells(answer, convention, start, report).cells
    if on_read:
        on_read(report)
    return judge_answer(puzzle, cells)


def _is_maze_file(text: str) -> bool:
    """Other people's JSON, which has no "format", may still hold a grid."""
    return text.lstrip().startswith("{") and bool(re.search(r'"format"\s*+:', text))

"""Open colour mazes, ours and other people's, and check answers to them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from cpmaze.analysis.answers import Judgement, judge_answer
from cpmaze.errors import CpmazeError, reading
from cpmaze.formats.color_grid import parse_grid
from cpmaze.formats.files import PathLike, read_bytes, read_lines, source_name
from cpmaze.formats.maze_json import parse_maze
from cpmaze.formats.route_file import parse_cells
from cpmaze.formats.route_kinds.listing import Convention
from cpmaze.formats.text import decode
from cpmaze.puzzle.colors import ColorsLike
from cpmaze.puzzle.grid import as_cell
from cpmaze.puzzle.maze import Maze, as_puzzle
from cpmaze.puzzle.rules import Puzzle


def load(path: PathLike) -> Maze:
    """Read a maze file, or standard input for "-"."""
    with reading(source_name(path)):
        return parse_maze(decode(read_bytes(path)))


def load_all(path: PathLike) -> Iterator[Maze]:
    """Stream the mazes of a data set. The limit on a file's size applies to each line."""
    with reading(source_name(path)):
        for number, line in enumerate(read_lines(path), 1):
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
) -> Maze | Puzzle:
    """Read any colour maze for `solve` and `verify`: a maze file, colour text or a plain grid."""
    first = None if start is None else as_cell(start, "the start")
    last = None if goal is None else as_cell(goal, "the goal")
    with reading(source_name(path)):
        text = decode(read_bytes(path))
        if not text.lstrip().startswith("{") and Path(path).suffix.lower() != ".json":
            return parse_grid(text, colors, first, last)
        maze = parse_maze(text)
        if colors is not None or first or last:
            raise CpmazeError("a maze file has its own colours, start and goal; drop those options")
        return maze


def check_answer(
    maze: Maze | Puzzle,
    answer: str | Iterable[Sequence[int]],
    *,
    one_based: bool = False,
    xy: bool = False,
) -> Judgement:
    """Judge a list of cells, or text in any of the route formats; moves need no start.

    Text that cannot be read raises `CpmazeError`.
    """
    puzzle, convention = as_puzzle(maze), Convention(one_based, xy)
    if not isinstance(answer, str):
        return judge_answer(puzzle, [convention.cell(*as_cell(cell)) for cell in answer])
    start = puzzle.starts[0] if len(puzzle.starts) == 1 else None
    return judge_answer(puzzle, parse_cells(answer, convention, start).cells)

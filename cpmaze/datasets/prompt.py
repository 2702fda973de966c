"""A maze as a question in plain text, and its answer."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from cpmaze.analysis.answer_key import solution_of
from cpmaze.files.text import plain_text
from cpmaze.puzzle.geometry import Geometry
from cpmaze.puzzle.grid import show
from cpmaze.puzzle.maze import Maze
from cpmaze.writing.text_files import grid_lines

MOVES = {"E": "R", "S": "D", "W": "L", "N": "U"}
# A cell may not be written as a move, nor with a space or the sign of a hole.
UNFIT = re.compile(r"(?i)[udlr]+|up|down|left|right|.*[\s#].*|")
UNFIT_FOR_COMPASS = re.compile(r"(?i)[nsew]{1,3}|(?:north|south)?-?(?:east|west)?")
REQUEST = "Put your final answer between <answer> and </answer>, like this: <answer>...</answer>"


def prompt_text(maze: Maze) -> str:
    words = _cell_words(maze)
    names = [
        name if name == word else f"{word} ({name})"
        for name, word in zip(maze.colors, words, strict=True)
    ]
    lines = [
        f"This {maze.size} grid has a {_thing(maze)} in each cell. Cells are (row,col), counted "
        "from 0 at the top left.",
        *grid_lines(maze, words),
        *_layout(maze.geometry),
        f"Walk from {show(maze.start)} to {show(maze.goal)}. {_rule(maze, names)}",
    ]
    if any(None in row for row in maze.grid):
        lines.append("A # is a hole, which cannot be entered.")
    if maze.fences:
        pairs = ", ".join(f"{show(a)}-{show(b)}" for a, b in sorted(maze.fences))
        lines.append(f"A fence stops moves, both ways, between each of these pairs: {pairs}.")
    return "\n".join([*lines, _request(maze.geometry)])


def picture_prompt_text(maze: Maze) -> str:
    """The question for someone who sees the maze's picture, and no grid of text."""
    moves = MOVES.values() if maze.geometry.is_usual else maze.geometry.names
    names = [f'"{name}"' if name.upper() in moves else name for name in maze.colors]
    ends = "the marked start to the marked goal" if maze.tiles else "the start, S, to the goal, G"
    lines = [
        f"The {maze.size} grid in the picture has a {_thing(maze)} in each cell.",
        f"Walk from {ends}. {_rule(maze, names)}",
    ]
    if any(None in row for row in maze.grid):
        lines.append("Blank places are holes, which cannot be entered.")
    if maze.fences:
        lines.append("A thick line between two cells is a fence, which stops moves both ways.")
    return "\n".join([*lines, _request(maze.geometry)])


def answer_text(maze: Maze) -> str:
    geometry = maze.geometry
    names = [geometry.names[geometry.direction(*step)] for step in pairwise(solution_of(maze))]
    return "".join(map(MOVES.__getitem__, names)) if geometry.is_usual else " ".join(names)


def _request(geometry: Geometry) -> str:
    letters = "as the letters U (up), D (down), L (left) and R (right)"
    points = f"with spaces between them, as {_listed(geometry.names, 'and')}, where north is up"
    return f"Give the moves in order, {letters if geometry.is_usual else points}. {REQUEST}"


def _layout(geometry: Geometry) -> list[str]:
    """What each move adds to a cell, unless that goes without saying."""
    even, odd = (
        ", ".join(f"{name} {show(step)}" for name, step in zip(geometry.names, steps, strict=True))
        for steps in geometry.steps
    )
    if not geometry.staggered:
        return [f"The moves add these to (row,col): {even}."] * (not geometry.is_usual)
    return [
        "The cells are hexagons, and odd rows lie half a cell to the right.",
        f"From an even row, the moves add these to (row,col): {even}. From an odd row: {odd}.",
    ]


def _listed(words: Sequence[str], last: str) -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def _thing(maze: Maze) -> str:
    return "tile" if maze.tiles else "colour"


def _cell_words(maze: Maze) -> list[str]:
    """The names themselves, or else numbers: an initial such as R would also be a move."""
    names = list(map(plain_text, maze.colors))
    unfit = [UNFIT] if maze.geometry.is_usual else [UNFIT, UNFIT_FOR_COMPASS]
    if len(set(names)) == len(names) and not any(p.fullmatch(n) for p in unfit for n in names):
        return names
    return [str(number) for number in range(1, len(names) + 1)]


def _rule(maze: Maze, names: list[str]) -> str:
    puzzle, thing = maze.puzzle, _thing(maze)
    order = ", ".join(names[color] for color in puzzle.sequence)
    extent = "repeats" if puzzle.repeats else f"ends with its last {thing}"
    ways = ("up", "down", "left", "right") if maze.geometry.is_usual else maze.geometry.directions
    text = (
        f"Each move goes {_listed(ways, 'or')} onto the next {thing} in this order, "
        f"which {extent}: {order}. The start is the first {thing} of that order. "
        "Enter no cell twice."
    )
    if puzzle.fillers:
        text += f" Never enter {' or '.join(names[color] for color in puzzle.fillers)}."
    return text

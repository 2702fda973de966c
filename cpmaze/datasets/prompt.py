"""A maze as a question in plain text, and its answer."""

from __future__ import annotations

import re
from itertools import pairwise

from cpmaze.analysis.answer_key import solution_of
from cpmaze.files.text import plain_text
from cpmaze.puzzle.grid import direction, show
from cpmaze.puzzle.maze import Maze

MOVES = {"east": "R", "south": "D", "west": "L", "north": "U"}
# A cell may not be written as a move, nor with a space or the sign of a hole.
UNFIT = re.compile(r"(?i)[udlr]+|up|down|left|right|.*[\s#].*|")
REQUEST = (
    "Give the moves in order, as the letters U (up), D (down), L (left) and R (right). "
    "Put your final answer between <answer> and </answer>, like this: <answer>...</answer>"
)


def prompt_text(maze: Maze) -> str:
    words = _cell_words(maze)
    names = [
        name if name == word else f"{word} ({name})"
        for name, word in zip(maze.colors, words, strict=True)
    ]
    lines = [
        f"This {maze.size} grid has a {_thing(maze)} in each cell. Cells are (row,col), counted "
        "from 0 at the top left.",
        *(" ".join("#" if c is None else words[c] for c in row) for row in maze.grid),
        f"Walk from {show(maze.start)} to {show(maze.goal)}. {_rule(maze, names)}",
    ]
    if any(None in row for row in maze.grid):
        lines.append("A # is a hole, which cannot be entered.")
    if maze.fences:
        pairs = ", ".join(f"{show(a)}-{show(b)}" for a, b in sorted(maze.fences))
        lines.append(f"A fence stops moves, both ways, between each of these pairs: {pairs}.")
    return "\n".join([*lines, REQUEST])


def picture_prompt_text(maze: Maze) -> str:
    """The question for someone who sees the maze's picture, and no grid of text."""
    names = [f'"{name}"' if name.upper() in MOVES.values() else name for name in maze.colors]
    ends = "the marked start to the marked goal" if maze.tiles else "the start, S, to the goal, G"
    lines = [
        f"The {maze.size} grid in the picture has a {_thing(maze)} in each cell.",
        f"Walk from {ends}. {_rule(maze, names)}",
    ]
    if any(None in row for row in maze.grid):
        lines.append("Blank places are holes, which cannot be entered.")
    if maze.fences:
        lines.append("A thick line between two cells is a fence, which stops moves both ways.")
    return "\n".join([*lines, REQUEST])


def answer_text(maze: Maze) -> str:
    return "".join(MOVES[direction(a, b)] for a, b in pairwise(solution_of(maze)))


def _thing(maze: Maze) -> str:
    return "tile" if maze.tiles else "colour"


def _cell_words(maze: Maze) -> list[str]:
    """The names themselves, or else numbers: an initial such as R would also be a move."""
    names = list(map(plain_text, maze.colors))
    if len(set(names)) == len(names) and not any(map(UNFIT.fullmatch, names)):
        return names
    return [str(number) for number in range(1, len(names) + 1)]


def _rule(maze: Maze, names: list[str]) -> str:
    puzzle, thing = maze.puzzle, _thing(maze)
    order = ", ".join(names[color] for color in puzzle.sequence)
    extent = "repeats" if puzzle.repeats else f"ends with its last {thing}"
    text = (
        f"Each move goes up, down, left or right onto the next {thing} in this order, which "
        f"{extent}: {order}. The start is the first {thing} of that order. Enter no cell twice."
    )
    if puzzle.fillers:
        text += f" Never enter {' or '.join(names[color] for color in puzzle.fillers)}."
    return text

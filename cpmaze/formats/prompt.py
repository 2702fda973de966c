"""A maze as a question in plain text, and its answer."""

from __future__ import annotations

from itertools import pairwise

from cpmaze.puzzle.colors import letters
from cpmaze.puzzle.grid import direction, show
from cpmaze.puzzle.maze import Maze
from cpmaze.rendering.sheet import solution_of

MOVES = {"east": "R", "south": "D", "west": "L", "north": "U"}


def prompt_text(maze: Maze) -> str:
    keys = letters(maze.colors)
    order = ", ".join(f"{name} ({key})" for name, key in zip(maze.colors, keys, strict=True))
    return "\n".join(
        [
            f"This {maze.size} grid has a colour in each cell. Cells are (row,col), counted from 0 "
            "at the top left.",
            *(" ".join(keys[color] for color in row) for row in maze.grid),
            f"Walk from {show(maze.start)} to {show(maze.goal)}. Each move goes up, down, left or "
            f"right onto the next colour in this order, which repeats: {order}. "
            "Enter no cell twice.",
            "Answer with the moves as the letters U, D, L and R.",
        ]
    )


def answer_text(maze: Maze) -> str:
    return "".join(MOVES[direction(a, b)] for a, b in pairwise(solution_of(maze)))

"""A maze as a question in plain text, and its answer."""

from __future__ import annotations

from itertools import pairwise

from cpmaze.analysis.key import solution_of
from cpmaze.puzzle.grid import direction, show
from cpmaze.puzzle.maze import Maze
from cpmaze.rendering.terminal import cell_words

MOVES = {"east": "R", "south": "D", "west": "L", "north": "U"}


def prompt_text(maze: Maze) -> str:
    puzzle = maze.puzzle
    keys = cell_words(puzzle)
    thing = "tile" if maze.tiles else "colour"
    names = [
        key if maze.tiles and name == key else f"{name} ({key})"
        for name, key in zip(maze.colors, keys, strict=True)
    ]
    order = ", ".join(names[color] for color in puzzle.sequence)
    extras = []
    if puzzle.revisits:
        extras.append(f"The start is the first {thing} of that order.")
    if puzzle.fillers:
        extras.append(f"Never enter {' or '.join(names[color] for color in puzzle.fillers)}.")
    if any(None in row for row in maze.grid):
        extras.append("A # is a hole, which cannot be entered.")
    if maze.fences:
        pairs = ", ".join(f"{show(a)}-{show(b)}" for a, b in sorted(maze.fences))
        extras.append(f"A fence stops moves, both ways, between each of these pairs: {pairs}.")
    return "\n".join(
        [
            f"This {maze.size} grid has a {thing} in each cell. Cells are (row,col), counted "
            "from 0 at the top left.",
            *(" ".join("#" if c is None else keys[c] for c in row) for row in maze.grid),
            f"Walk from {show(maze.start)} to {show(maze.goal)}. Each move goes up, down, left or "
            f"right onto the next {thing} in this order, which repeats: {order}. "
            "Enter no cell twice.",
            *extras,
            "Answer with the moves as the letters U, D, L and R.",
        ]
    )


def answer_text(maze: Maze) -> str:
    return "".join(MOVES[direction(a, b)] for a, b in pairwise(solution_of(maze)))

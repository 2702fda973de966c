"""The rules of a colour maze, as `solve` and `verify` state them."""

from __future__ import annotations

from cpmaze.puzzle.grid import show
from cpmaze.puzzle.maze import Maze
from cpmaze.puzzle.rules import HOLE, Puzzle


def rules_text(puzzle: Puzzle) -> str:
    """Which rules applied, in words."""
    order = " ".join(puzzle.colors[color] for color in puzzle.sequence)
    rules = [f"colour order {order}" + ", just once" * (not puzzle.repeats)]
    if not puzzle.geometry.is_usual:
        rules.append(
            f"geometry {puzzle.geometry}, with the moves {' '.join(puzzle.geometry.names)}"
        )
    if len(puzzle.starts) == 1:
        rules.append(f"start at {show(puzzle.starts[0])}")
    else:
        rules.append(f"start on any {puzzle.colors[puzzle.sequence[0]]} cell of the bottom row")
    several = len(puzzle.goals) != 1
    rules.append(f"end {'anywhere on the top row' if several else 'at ' + show(*puzzle.goals)}")
    rules.append(
        "a cell may be entered again at another place in the order"
        if puzzle.revisits
        else "no cell is entered twice"
    )
    if others := [name for i, name in enumerate(puzzle.colors) if i not in puzzle.sequence]:
        rules.append(f"never enter {' '.join(others)}")
    if holes := puzzle.paint.count(HOLE):
        rules.append(f"never enter a hole ({holes} in all)")
    if puzzle.fences:
        rules.append(f"never cross a fence ({len(puzzle.fences)} in all)")
    return "; ".join(rules) + "."


def is_plain(maze: Maze) -> bool:
    """Whether its rules go without saying."""
    is_open = not maze.fences and HOLE not in maze.puzzle.paint
    return maze.rule.is_plain and maze.repeats and is_open and maze.geometry.is_usual

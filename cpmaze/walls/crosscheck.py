"""A second opinion on a colour maze, from the stack solver.

Nothing here uses the enumerator or `Puzzle.moves`: the doors are derived from the colours anew.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from cpmaze.errors import InternalError
from cpmaze.puzzle.grid import Cell
from cpmaze.puzzle.rules import Puzzle
from cpmaze.walls.doors import Doors, doors_between
from cpmaze.walls.stack import find_other_path, find_path

Path = tuple[Cell, ...]


def as_doors(puzzle: Puzzle) -> Doors:
    """The maze as one-way doors, with one floor for each place in the colour sequence."""
    paint = np.frombuffer(puzzle.paint, np.uint8).reshape(puzzle.size)
    order = puzzle.sequence
    floors = [
        doors_between(paint == color, paint == following, puzzle.geometry)
        for color, following in zip(order, (*order[1:], order[0]), strict=True)
    ]
    if not puzzle.repeats:
        floors[-1] = bytes(puzzle.size.area)  # the top floor has no doors
    exits, area = bytearray().join(floors), puzzle.size.area
    for fence in puzzle.fences:
        for here, there in (fence, fence[::-1]):
            door = 1 << puzzle.geometry.offsets.index((there[0] - here[0], there[1] - here[1]))
            for room in range(puzzle.size.number(here), len(exits), area):
                exits[room] &= ~door
    return Doors(puzzle.size, bytes(exits), puzzle.geometry)


def stack_solutions(puzzle: Puzzle) -> list[Path]:
    """No solution, the only one, or two of several."""
    doors, goals = as_doors(puzzle), set(puzzle.goal_states())
    found: list[list[int]] = []
    # Searches share their marks: what led one start to no goal is no better for the next.
    dead = bytearray(len(doors.exits))
    for start in puzzle.start_states():
        if (
            len(found) < 2
            and not dead[start]
            and (path := find_path(doors, start, goals, None, dead))
        ):
            other = find_other_path(doors, path, goals)
            found += [path, other] if other else [path]
            dead = bytearray(len(doors.exits))  # these marks include rooms that do lead to a goal
    return [tuple(map(doors.cell, path)) for path in found[:2]]


def cross_check(puzzle: Puzzle, enumerated: Sequence[Path]) -> None:
    """Raise unless the stack solver confirms the enumerator's first two solutions."""
    second_opinion = stack_solutions(puzzle)
    if len(second_opinion) != len(enumerated) or second_opinion[:1] != list(enumerated[:1]):
        raise InternalError(
            f"the two checkers disagree: the enumerator found {len(enumerated)} solution(s), "
            f"and the stack solver {len(second_opinion)} or another path"
        )

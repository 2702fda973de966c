"""Solve a wall maze, and say whether the path is the only one."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Container

from cpmaze.puzzle.grid import Cell
from cpmaze.puzzle.solution import Solution
from cpmaze.walls.doors import Doors, WallMaze
from cpmaze.walls.stack import find_other_path, find_path


def solve_walls(
    maze: WallMaze,
    *,
    shortest: bool = False,
    trace: Callable[[str, Cell, str], None] | None = None,
) -> Solution:
    """Find the stack solver's path, or a shortest one.

    `trace` is called with "push" or "pop", a cell and a direction, as the stack changes.
    """
    doors = maze.doors
    start, goals = maze.size.number(maze.start), set(map(maze.size.number, maze.goals))

    def report(action: str, room: int, direction: int) -> None:
        if trace:
            trace(action, doors.cell(room), doors.geometry.directions[direction])

    path = find_path(doors, start, goals, report if trace else None)
    if path is None:
        return Solution((), unique=False)
    unique = find_other_path(doors, path, goals) is None
    if shortest and not unique:
        path = _shortest_path(doors, start, goals)
    return Solution(tuple(map(doors.cell, path)), unique)


def _shortest_path(doors: Doors, start: int, goals: Container[int]) -> list[int]:
    """Breadth-first search, in a maze known to have a path."""
    exits, offsets, rooms = doors.exits, doors.offsets, len(doors.exits)
    entered_by = bytearray(rooms)  # one more than the direction, so that 0 means unseen
    entered_by[start] = 1
    queue = deque([start])
    while (room := queue.popleft()) not in goals:
        for direction, offset in enumerate(offsets):
            ahead = (room + offset) % rooms
            if exits[room] >> direction & 1 and not entered_by[ahead]:
                entered_by[ahead] = direction + 1
                queue.append(ahead)
    path = [room]
    while path[-1] != start:
        path.append((path[-1] - offsets[entered_by[path[-1]] - 1]) % rooms)
    return path[::-1]

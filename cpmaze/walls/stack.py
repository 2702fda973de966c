"""The textbook maze solver: depth first, with an explicit stack of (cell, direction)."""

from __future__ import annotations

from collections.abc import Callable, Container, Sequence

from cpmaze.walls.doors import Doors

# Called with "push" or "pop", the room, and the direction in which the walker left it.
Tracer = Callable[[str, int, int], None]


def find_path(
    doors: Doors,
    start: int,
    goals: Container[int],
    trace: Tracer | None = None,
    marked: bytearray | None = None,
) -> list[int] | None:
    """The first path of rooms from the start to a goal, trying doors clockwise from the east.

    Rooms that are `marked` are not entered, and each room that is entered gets a mark.
    """
    return _search(doors, start, goals, marked or bytearray(len(doors.exits)), trace)


def find_other_path(doors: Doors, path: Sequence[int], goals: Container[int]) -> list[int] | None:
    """Close each step of `path` in turn, and look for a way to a goal that leaves it there.

    Any other path has a first step that differs, so these searches miss none. They share their
    marks, which keeps the total linear: a room from which one search could not reach a goal is
    no better for the next, which may use even less of the path.
    """
    marked = bytearray(len(doors.exits))
    for i in range(len(path) - 1):
        rest = _search(doors, path[i], goals, marked, closed=path[i + 1])
        if rest is not None:
            return [*path[:i], *rest]
    return None


def _search(
    doors: Doors,
    start: int,
    goals: Container[int],
    marked: bytearray,
    trace: Tracer | None = None,
    closed: int = -1,
) -> list[int] | None:
    exits, offsets, rooms = doors.exits, doors.offsets, len(doors.exits)
    stack: list[tuple[int, int]] = []
    room, direction = start, 0
    marked[room] = True
    while room not in goals:
        if direction == len(offsets):
            if not stack:
                return None
            room, direction = stack.pop()
            if trace:
                trace("pop", room, direction)
        elif exits[room] >> direction & 1:
            ahead = (room + offsets[direction]) % rooms
            if not marked[ahead] and (stack or ahead != closed):
                stack.append((room, direction))
                if trace:
                    trace("push", room, direction)
                marked[ahead] = True
                room, direction = ahead, 0
                continue
        direction += 1
    return [*(left for left, _ in stack), room]

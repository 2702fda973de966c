"""The solutions of a colour maze: all of them, or a shortest one."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator
from itertools import islice

from cpmaze.analysis.enumerator import simple_paths
from cpmaze.analysis.nodes import Nodes
from cpmaze.errors import check_whole
from cpmaze.puzzle.grid import Cell
from cpmaze.puzzle.maze import Maze, as_puzzle
from cpmaze.puzzle.rules import Puzzle
from cpmaze.puzzle.solution import Solution

# Two extra nodes, before every start and after every goal.
SOURCE, TARGET = -1, -2


def solutions(maze: Maze | Puzzle, limit: int | None = None) -> Iterator[tuple[Cell, ...]]:
    """Yield a maze's solutions in depth-first order, up to `limit` of them."""
    if limit is not None:
        check_whole("the limit", limit, 0, 2**62)
    puzzle = as_puzzle(maze)
    onward, back = Nodes(puzzle), Nodes(puzzle, -1)
    starts = list(map(onward.of, puzzle.start_states()))
    goals = set(map(onward.of, puzzle.goal_states()))

    def successors(node: int) -> list[int]:
        if node == SOURCE:
            return starts
        return [TARGET] if node in goals else onward.moves(node)

    def predecessors(node: int) -> list[int]:
        if node == TARGET:
            return list(goals)
        return [behind for behind in back.moves(node) if behind not in goals]

    paths = simple_paths(successors, predecessors, SOURCE, TARGET, onward.count + 2)
    return (tuple(map(onward.cell, path[1:-1])) for path in islice(paths, limit))


def solve(maze: Maze | Puzzle) -> Solution:
    """Find a shortest solution, and whether it is the only solution of any length."""
    found = list(solutions(maze, limit=2))
    if len(found) == 2:
        puzzle = as_puzzle(maze)
        return Solution(shortest_walk(puzzle, puzzle.start_states()), unique=False)
    return Solution(found[0] if found else (), unique=bool(found))


def shortest_walk(
    puzzle: Puzzle, firsts: Iterable[int], closed: Container[int] = ()
) -> tuple[Cell, ...]:
    """From one of these states to a goal, and through none that is `closed`. It may be empty."""
    goals = set(puzzle.goal_states())
    came_from = dict.fromkeys(firsts, SOURCE)
    queue = list(came_from)
    for state in queue:
        if state in goals:
            break
        for ahead in puzzle.moves(state):
            if ahead not in came_from and ahead not in closed:
                came_from[ahead] = state
                queue.append(ahead)
    else:
        return ()
    backward = []
    while state != SOURCE:
        backward.append(puzzle.cell(state))
        state = came_from[state]
    return tuple(reversed(backward))

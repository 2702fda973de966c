"""Whether a stored maze's sequence repeats, where its file may not say.

Files up to version 3 never do. Their sheets said that the order repeats, except for tiles whose
solution ends within one pass. Such a maze opens as the puzzle that was printed.
"""

from __future__ import annotations

from dataclasses import replace

from cpmaze.analysis.walks import solve
from cpmaze.errors import CpmazeError, quote
from cpmaze.puzzle.maze import AnyMaze, Maze, as_puzzle
from cpmaze.puzzle.rules import Puzzle
from cpmaze.verification import verify

WORDS = {"yes": True, "true": True, "no": False, "false": False}


def with_repeats(maze: AnyMaze, stated: object) -> AnyMaze:
    """`stated` is what the file says, or None."""
    if stated is not None:
        repeats = WORDS.get(stated.strip().lower()) if isinstance(stated, str) else stated
        if repeats not in (True, False):
            raise CpmazeError(f'"repeats" must be true or false, not {quote(stated)}')
        return maze if repeats == maze.repeats else replace(maze, repeats=bool(repeats))
    if not ends_unless_stated(maze):
        return maze
    ended = replace(maze, repeats=False)
    if isinstance(ended, Maze) and ended.measures:  # they count moves that the sheet forbids
        return replace(ended, measures=verify(ended).measures)
    return ended


def ends_unless_stated(maze: Maze | Puzzle) -> bool:
    if not maze.tiles:
        return False
    puzzle = as_puzzle(maze)
    places, ends = len(puzzle.sequence), [*puzzle.starts, *puzzle.goals]
    return (
        len(ends) == 2
        and puzzle.geometry.distance(*ends) < places
        and 0 < len(solve(puzzle).path) <= places
    )

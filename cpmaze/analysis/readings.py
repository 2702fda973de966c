"""Where a solver could read a maze's rule in another way than its proof does."""

from __future__ import annotations

from functools import lru_cache

from cpmaze.analysis.walks import shortest_walk, solve
from cpmaze.puzzle.grid import Cell
from cpmaze.puzzle.rules import Puzzle


@lru_cache(maxsize=32)  # a page is laid out several times
def walk_from_other_place(puzzle: Puzzle) -> tuple[Cell, ...]:
    """A way to the goal for someone who takes the start for a later place of its colour, such as
    the second A of AAB. Empty if there is none."""
    places = puzzle.rule.places(puzzle.sequence[0])[1:]
    firsts = [puzzle.state(cell, place) for cell in puzzle.starts for place in places]
    return shortest_walk(puzzle, firsts, closed=set(puzzle.start_states()))


@lru_cache(maxsize=32)
def needs_a_cell_twice(puzzle: Puzzle) -> bool:
    """No route does, but the solution of a pattern from elsewhere may cross itself."""
    path = solve(puzzle).path if puzzle.revisits else ()
    return len(set(path)) < len(path)

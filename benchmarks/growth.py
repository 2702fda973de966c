"""Time the jobs that once grew faster than their input, at one and at ten times the size.

python benchmarks/growth.py prints a Markdown table. A linear job has a ratio of about 10.
"""

import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import cpmaze
from cpmaze.puzzle.grid import Size
from cpmaze.puzzle.rules import Puzzle

Job = Callable[[], object]
COLORS = ("red", "yellow", "blue", "green")
REPEATS = 3


def corridor(moves: int) -> Puzzle:
    paint = bytes(i % 4 for i in range(moves + 1))
    return Puzzle(
        Size(1, moves + 1), paint, COLORS, (0, 1, 2, 3), ((0, 0),), frozenset([(0, moves)])
    )


def long_word(letters: int) -> Job:
    def job() -> None:
        with suppress(cpmaze.CpmazeError):
            cpmaze.check_answer(corridor(1), "a" * letters)

    return job


def long_answer(moves: int) -> Job:
    maze = corridor(moves)
    assert cpmaze.check_answer(maze, "R" * moves).correct
    return partial(cpmaze.check_answer, maze, "R" * moves)


def many_starts(cells: int) -> Job:
    """Every other cell of the bottom row is a start, and reaches all but the top row."""
    side = round(cells**0.5)
    paint = bytes((r + c) % 2 if r else 2 for r in range(side) for c in range(side))
    starts = tuple((side - 1, c) for c in range(side) if paint[c - side] == 0)
    goals = frozenset((0, c) for c in range(side))
    puzzle = Puzzle(Size(side, side), paint, COLORS[:3], (0, 1), starts, goals)
    return partial(cpmaze.verify, puzzle, thorough=True)


def picture(cells: int) -> Job:
    side = round(cells**0.5)
    grid = [[(r + c) % 4 for c in range(side)] for r in range(side)]
    maze = cpmaze.Maze(COLORS, grid, (0, 0), (side - 1, side - 1))

    def job() -> None:
        with tempfile.TemporaryDirectory() as folder:
            cpmaze.save(maze, Path(folder) / "maze.png")

    return job


def seconds(job: Job) -> float:
    times = []
    for _ in range(REPEATS):
        began = time.perf_counter()
        job()
        times.append(time.perf_counter() - began)
    return min(times)


def main() -> None:
    print("| Job | Size | Seconds | At ten times the size | Ratio |\n|---|---|---|---|---|")
    for name, make, size, unit in (
        ("refuse one long word as an answer", long_word, 5000, "letters"),
        ("judge a long answer", long_answer, 7485, "moves"),
        ("`verify --thorough` with many starts", many_starts, 10_000, "cells"),
        ("save a PNG", picture, 4000, "cells"),
    ):
        small, large = seconds(make(size)), seconds(make(10 * size))
        print(f"| {name} | {size:,} {unit} | {small:.3f} | {large:.3f} | {large / small:.1f} |")


if __name__ == "__main__":
    main()

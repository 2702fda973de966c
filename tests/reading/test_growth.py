"""Work in Python grows with the input, and no faster. benchmarks/growth.py times the rest too."""

import sys

import cpmaze
from cpmaze.puzzle.grid import Size
from cpmaze.puzzle.rules import Puzzle


def lines_run(job):
    count, before = 0, sys.gettrace()

    def trace(*_):
        nonlocal count
        count += 1
        return trace

    sys.settrace(trace)
    try:
        job()
    finally:
        sys.settrace(before)
    return count


def test_many_starts_do_not_repeat_the_search(write):
    def work(side):
        rows = ["B" * side, *("".join("RY"[(r + c) % 2] for c in range(side)) for r in range(side))]
        puzzle = cpmaze.read_puzzle(write("\n".join(["R Y", *map(" ".join, rows)])))
        assert cpmaze.verify(puzzle, thorough=True).verdict == "none"
        return lines_run(lambda: cpmaze.verify(puzzle, thorough=True))

    assert work(32) < 5 * work(16)


def test_the_work_on_an_answer_follows_its_length():
    def work(moves):
        paint = bytes(i % 3 for i in range(moves + 1))
        goals = frozenset([(0, moves)])
        puzzle = Puzzle(Size(1, moves + 1), paint, tuple("abc"), (0, 1, 2), ((0, 0),), goals)
        assert cpmaze.check_answer(puzzle, "R" * moves).correct
        return lines_run(lambda: cpmaze.check_answer(puzzle, "R" * moves))

    assert work(1000) < 2.2 * work(500)

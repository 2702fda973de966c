from random import Random

import oracle
import pytest
from support import make_maze

import cpmaze
from cpmaze.analysis.enumerator import simple_paths
from cpmaze.puzzle.grid import Size
from cpmaze.puzzle.rules import Puzzle
from cpmaze.walls.crosscheck import stack_solutions


@pytest.mark.parametrize("colors", [2, 3, 4, 5])
def test_paths_verdicts_and_both_checkers_match_brute_force(colors):
    rng, verdicts = Random(colors), set()
    for _ in range(500):
        rows, cols = rng.randint(2, 4 + (colors > 2)), rng.randint(2, 5)
        route = oracle.random_walk(rng, rows, cols, rng.randint(2, 14))
        grid = oracle.random_grid(rng, rows, cols, colors, route)
        if rng.random() < 0.3:  # spoil it
            r, c = rng.choice(route)
            grid[r][c] = rng.randrange(colors)
        maze = make_maze(grid, colors, route[0], route[-1], route)
        expected = oracle.color_paths(grid, colors, route[0], route[-1])
        assert list(cpmaze.solutions(maze)) == expected
        found = cpmaze.verify(maze, thorough=True)
        assert found.verdict == ("none", "unique", "several")[min(2, len(expected))]
        assert found.ok == (expected == [tuple(route)])
        assert found.rival is None or (found.rival in expected and found.rival != tuple(route))
        assert set(stack_solutions(maze.puzzle)) <= set(expected)
        assert len(cpmaze.solve(maze).path) == min(map(len, expected), default=0)
        verdicts.add(found.verdict)
    assert verdicts == {"none", "unique", "several"}


def test_walks_with_revisits_and_several_ends_match_brute_force():
    rng, revisiting = Random(1), 0
    for _ in range(400):
        size, order = Size(3, 3), (0, 1, *rng.choices(range(3), k=rng.randint(1, 2)))
        paint = bytes(rng.choices([0, 0, 1, 1, 2], k=9))
        starts, top = ((2, 0), (2, 1), (2, 2)), frozenset([(0, 0), (0, 1), (0, 2)])
        puzzle = Puzzle(size, paint, ("a", "b", "c"), order, starts, top)

        def moves(state, order=order, color=puzzle.color):
            place = (state[1] + 1) % len(order)
            return [(n, place) for n in oracle.beside(state[0], 3, 3) if color(n) == order[place]]

        goals = [(cell, place) for cell in top for place in range(len(order))]
        expected = [
            tuple(cell for cell, _ in walk)
            for start in starts
            if puzzle.color(start) == 0
            for walk in oracle.all_paths(moves, [(start, 0)], goals)
        ]
        assert list(cpmaze.solutions(puzzle)) == expected
        assert len(stack_solutions(puzzle)) == min(2, len(expected))
        revisiting += any(len(set(walk)) < len(walk) for walk in expected)
    assert revisiting > 10


def test_a_loopy_dead_end_is_searched_once():
    """Plain backtracking would try all 30! ways through the clique."""
    clique, calls = list(range(2, 32)), []
    arcs = {0: [*clique, 1], 1: [], **{node: [*clique, 0] for node in clique}}

    def successors(node):
        calls.append(node)
        return arcs[node]

    paths = simple_paths(successors, lambda node: [a for a in arcs if node in arcs[a]], 0, 1, 32)
    assert list(paths) == [[0, 1]]
    assert len(calls) == 31


def test_listing_stops_at_the_limit():
    chessboard = make_maze(
        [[(r + c) % 2 for c in range(30)] for r in range(30)], 2, (0, 0), (29, 29)
    )
    assert len(set(cpmaze.solutions(chessboard, limit=50))) == 50
    with pytest.raises(cpmaze.CpmazeError, match="one solution"):
        cpmaze.measure(chessboard)


@pytest.mark.parametrize(
    ("change", "step", "reason"),
    [
        (lambda p: p[1:], 0, "not a start"),
        (lambda p: p[:3] + p[4:], 3, "not neighbours"),
        (lambda p: p[:3] + p[1:2], 3, "comes next"),
        (lambda p: p[:5], 5, "short of the goal"),
        (lambda p: [*p[:1], (99, 0)], 1, "outside"),
        (lambda p: [], 0, "no cells"),
    ],
)
def test_an_answer_is_judged_by_its_first_wrong_step(maze, change, step, reason):
    assert cpmaze.check_answer(maze, maze.route.cells).correct
    judged = cpmaze.check_answer(maze, change(list(maze.route)))
    assert (judged.correct, judged.wrong_step) == (False, step)
    assert reason in judged.reason


def test_an_answer_may_not_loop():
    maze = make_maze([[0, 1, 2], [3, 2, 3]], 4, (0, 0), (0, 2))
    judged = cpmaze.check_answer(maze, "RDLURR")
    assert (judged.wrong_step, judged.reason) == (4, "it enters (0,0) a second time")

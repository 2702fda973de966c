import tracemalloc

import pytest
import referee
from support import make_maze, stored_route

import cpmaze
from cpmaze.analysis.measures import View


@pytest.mark.parametrize(
    ("name", "colors", "method"),
    [("10-a", 4, "cpsat"), ("10-b", 2, "cpsat"), ("10-c", 3, "cpsat"), ("10-d", 5, "cpsat"),
     ("10-g", 6, "cpsat"), ("20-a", 4, "anneal"), ("10-e", 4, "repair")],
)  # fmt: skip
def test_measures_agree_with_the_referee(name, colors, method):
    route = stored_route(name)
    budget = 0.06 if method == "cpsat" else 1
    maze = cpmaze.build(route, colors=colors, method=method, seed=1, budget=budget).maze
    judged = referee.judge(maze.grid, range(colors), route.cells)
    assert judged["unique"]
    assert (maze.measures.coverage, maze.measures.traps) == (judged["coverage"], judged["traps"])
    assert maze.measures.effort == pytest.approx(judged["effort"], abs=0.03)
    assert maze.measures.pincer == pytest.approx(judged["pincer"], abs=0.03)


def test_effort_is_the_exact_expectation():
    """Three cells lie behind one wrong turn, which points away from the goal. A random walker
    takes it half of the time, and a goal-seeking one never."""
    maze = make_maze([[0, 1, 2], [0, 2, 1], [0, 3, 1]], 4, (0, 0), (0, 2))
    side = View(maze.puzzle, cpmaze.solve(maze).path, 1)
    assert side.reached() == {(1, 1), (2, 1), (2, 0)}
    assert (side.wasted(goal_seeking=False)[-1], side.wasted(goal_seeking=True)[-1]) == (1.5, 0)


def test_verifying_takes_a_few_bytes_for_each_cell():
    """The route is the top row. One wrong turn leads to a lattice of loops that fills the rest."""
    side = 120
    grid = [[c % 4 for c in range(side)], [{2: 1, side - 2: 3}.get(c) for c in range(side)]]
    grid += [[(0, 1), (3, 2)][r % 2] * (side // 2) for r in range(2, side)]
    maze = make_maze(grid, 4, (0, 0), (0, side - 1))
    cpmaze.verify(make_maze([[0, 1]], 4, (0, 0), (0, 1)))  # which loads the code
    tracemalloc.start()
    try:
        found, peak = cpmaze.verify(maze), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert found.ok
    assert found.measures.coverage == 1
    assert peak < 100 * side**2

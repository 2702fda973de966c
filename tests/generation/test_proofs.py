from itertools import product
from random import Random

import oracle
import pytest
from support import CLASSIC

import cpmaze

MODES = ["lazy", "eager", "paths"]


def check(route, rows, cols, colors, blocking):
    result = cpmaze.build(
        route, size=(rows, cols), colors=colors, blocking=blocking, seed=1, jobs=1, budget=0.05
    )
    if result.maze:
        assert oracle.color_paths(result.maze.grid, colors, route[0], route[-1]) == [tuple(route)]
    else:
        assert result.status == "impossible"
        assert not oracle.is_possible(route, rows, cols, colors)
        assert colors not in result.possible_colors
    return result


@pytest.mark.parametrize("blocking", MODES)
@pytest.mark.parametrize("colors", [2, 3, 4, 5])
@pytest.mark.slow
def test_impossible_exactly_when_no_coloring_exists(colors, blocking):
    rng, statuses = Random(colors), set()
    for _ in range(40):
        rows, cols = rng.choice([(2, 4), (3, 3), (3, 4), (4, 4)])
        route = oracle.random_walk(rng, rows, cols, rng.randint(2, 14))
        statuses.add(check(route, rows, cols, colors, blocking).status)
    assert {"optimal", "impossible"} <= statuses


@pytest.mark.slow
def test_three_color_pockets_match_brute_force_and_blame_a_minimal_set():
    two_cells = [(3, 1), (3, 0), (2, 0), (1, 0), (1, 1), (0, 1), (0, 2), (1, 2), (1, 3), (2, 3)]
    routes, rng, cores = [[*two_cells, (3, 3), (3, 2)]], Random(0), set()
    while len(routes) < 150:
        route = oracle.random_walk(rng, 4, 5, rng.randint(13, 18))
        if len(route) >= 13 and not cpmaze.Route(route).shortcuts(3):
            routes.append(route)
    for route in routes:
        blamed = check(route, 4, 5, 3, "lazy").cells
        cores.add(len(blamed))
        assert can_color(route, blamed) == (not blamed)
        for dropped in blamed:
            assert can_color(route, [cell for cell in blamed if cell != dropped])
    assert cores == {0, 1, 2}


def can_color(route, cells):
    """With every other off-route cell taken away."""
    for choice in product(range(3), repeat=len(cells)):
        color = {cell: i % 3 for i, cell in enumerate(route)} | dict(
            zip(cells, choice, strict=True)
        )
        grid = [[color.get((r, c)) for c in range(5)] for r in range(4)]
        if len(oracle.color_paths(grid, 3, route[0], route[-1])) == 1:
            return True
    return False


@pytest.mark.parametrize("method", ["cpsat", "repair", "repair-best"])
def test_every_method_finds_a_shortcut_first(method):
    result = cpmaze.build([(0, 0), (0, 1), (0, 2), (1, 2), (1, 1), (1, 0)], method=method)
    assert (result.status, result.cells) == ("impossible", ((0, 0), (1, 0)))
    assert result.possible_colors == (3, 5, 6, 7, 8)


def test_optimal_is_said_only_of_a_whole_grid_and_comes_with_its_bound():
    small = cpmaze.build(CLASSIC, size=5, seed=1).maze.build
    assert small["status"] == "optimal"
    assert small["objective"] == small["bound"] > 0
    large = cpmaze.build(CLASSIC, size=10, seed=1, budget=0.05).maze.build
    assert large["status"] == "feasible"
    assert "bound" not in large


def test_the_blocking_modes_reach_the_same_optimum():
    builds = [
        cpmaze.build(CLASSIC, size=5, seed=2, blocking=mode, hint="none").maze.build
        for mode in MODES
    ]
    assert len({(build["status"], build["objective"]) for build in builds}) == 1
    assert builds[1]["cuts"] == 0 < builds[2]["cuts"]


def test_windows_keep_touching_routes_unique():
    rng = Random(5)
    for colors in range(2, 9):
        while cpmaze.Route(route := oracle.random_walk(rng, 9, 14, 30)).shortcuts(colors):
            pass
        result = cpmaze.build(route, size=(9, 14), colors=colors, seed=colors, budget=0.1)
        assert cpmaze.verify(result.maze, thorough=True).ok

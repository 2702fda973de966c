from random import Random

import oracle
from support import stored_route

import cpmaze
from cpmaze.generation import repair
from cpmaze.generation.clock import Clock
from cpmaze.generation.graph import StateGraph
from cpmaze.puzzle.grid import Grid, Size
from cpmaze.puzzle.pattern import as_rule


def test_a_round_recolors_exactly_the_off_route_cells_of_all_rivals():
    rng, route, total = Random(0), [(0, 0), (0, 1), (0, 2), (0, 3), (1, 3), (2, 3), (3, 3)], 0
    graph = StateGraph(cpmaze.Problem(Grid(Size(4, 4)), as_rule(4), cpmaze.Route(route)))
    for _ in range(100):
        grid = oracle.random_grid(rng, 4, 4, 4, route)
        paths = oracle.color_paths(grid, 4, route[0], route[-1])
        flat = [color for row in grid for color in row]
        assert repair._repair_round(graph, flat, rng, Clock()) == len(paths) - 1
        changed = {(r, c) for r in range(4) for c in range(4) if flat[4 * r + c] != grid[r][c]}
        assert changed == {cell for path in paths for cell in path} - set(route)
        total += len(changed)
    assert total


def test_repair_gives_up_where_only_the_solver_has_a_proof():
    pocket = [(1, 0), (0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1)]
    for method in ("repair", "repair-best"):
        assert cpmaze.build(pocket, colors=3, method=method, seed=1).status == "gave-up"


def test_the_best_of_many_repairs_beats_one_and_records_its_count():
    route = stored_route("10-a")
    one = cpmaze.build(route, method="repair", seed=1).maze
    best = cpmaze.build(route, method="repair-best", seed=1, budget=0.2).maze
    assert best.build["repairs"] == 1000
    assert best.measures.effort > max(0.1, one.measures.effort)

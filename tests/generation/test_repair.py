import pytest
from support import stored_route

import cpmaze


def test_repair_goes_on_until_a_round_finds_no_rival_and_heeds_the_pins():
    counts = []
    for seed in range(20):
        result = cpmaze.build(stored_route("10-a"), pins=["9,9=blue"], method="repair", seed=seed)
        rivals = [entry.rivals for entry in result.trace]
        assert all(rivals[:-1]) and not rivals[-1]
        assert result.maze.grid[9][9] == 2
        counts.append(len(rivals))
    assert max(counts) > 2


def test_repair_gives_up_where_only_the_solver_has_a_proof():
    pocket = [(1, 0), (0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1)]
    for method in ("repair", "repair-best"):
        assert cpmaze.build(pocket, colors=3, method=method, seed=1).status == "gave-up"


@pytest.mark.slow
def test_the_best_of_many_repairs_beats_one_and_records_its_count():
    route = stored_route("10-a")
    one = cpmaze.build(route, method="repair", seed=1).maze
    best = cpmaze.build(route, method="repair-best", seed=1, budget=0.2).maze
    assert best.build["repairs"] == 1000
    assert best.measures.effort > max(0.1, one.measures.effort)

"""What a method of one's own is given, and what is said of it."""

import pytest
from support import CLASSIC

import cpmaze

OPTIONS = {"size": 5, "seed": 1}
ROWS = cpmaze.build(CLASSIC, method="repair", **OPTIONS).maze.grid


def test_it_gets_the_limits_that_it_names_and_may_report_its_rounds():
    def method(problem, seed, *, budget, time_limit, on_round):
        given.append((budget, time_limit))
        on_round(rivals=2, cuts=3)
        on_round()
        return ROWS

    given = []
    record = cpmaze.build(CLASSIC, method=method, **OPTIONS).maze.build
    assert (record["rounds"], record["cuts"]) == (2, 3)
    cpmaze.build(CLASSIC, method=method, budget=3, time_limit=500, **OPTIONS)
    assert given[0] == (1, None)
    assert given[1][0] == 3 < given[1][1] < 500


def test_an_older_function_keeps_its_own_defaults_and_claims_no_rounds():
    def method(problem, seed, budget=2000, **others):
        assert (budget, others) == (2000, {})
        return ROWS

    assert (
        not {"rounds", "cuts"} & cpmaze.build(CLASSIC, method=method, **OPTIONS).maze.build.keys()
    )
    (row,) = cpmaze.compare([CLASSIC], methods=[method], trials=1, jobs=1, **OPTIONS).rows
    assert [row[key] for key in ("success", "rounds", "cuts", "work")] == [1, None, None, None]


def test_a_comparison_hands_it_the_budget():
    def method(problem, seed, budget=1):
        return ROWS if budget == 0.02 else []

    results = cpmaze.compare(
        [CLASSIC], methods=["cpsat", method], trials=1, budget=0.02, jobs=1, **OPTIONS
    )
    assert [row["success"] for row in results.rows] == [1, 1]


def test_its_colouring_must_meet_the_side_constraints():
    with pytest.raises(cpmaze.CpmazeError, match="breaks the counts"):
        cpmaze.build(CLASSIC, method=lambda *_: ROWS, counts="red=15", **OPTIONS)

"""Counts, runs and given fences."""

import json
import re
from collections import Counter
from pathlib import Path
from random import Random

import pytest
from cases import check_maze, colors_of, obeys, random_sides, tiny_case, valid_colorings, value_of
from support import EXAMPLE, stored_route

import cpmaze

QUICK = {"seed": 1, "jobs": 1, "budget": 0.02}
SIDES = {"counts": "equal", "max_run": 2}


@pytest.mark.parametrize("blocking", ["lazy", "paths"])
def test_the_optimum_or_the_blame_is_that_of_brute_force(blocking, rounds=45):
    rng, seen = Random(blocking), Counter()
    for _ in range(rounds):
        case, fences = tiny_case(rng)
        sides, exact = (
            random_sides(rng, case),
            rng.choice([{}, {"exact": True}, {"exact": True, "hint": "none"}]),
        )
        valid = valid_colorings(case, fences, **sides)
        result = case.build(**sides, **exact, fence_at=fences, blocking=blocking)
        assert (result.status == "impossible") == (not valid), (case, fences, sides)
        assert (
            cpmaze.check_route(case.route, **case.options, **sides, fence_at=fences) is None
        ) == bool(valid)
        if result.maze:
            check_maze(result.maze, case)
            assert colors_of(result.maze) in valid
            weights, fenced = (1, 0, 0) if exact else (1, 2, 1), set(map(frozenset, fences))
            best = max(value_of(case, colors, fenced, weights) for colors in valid)
            assert (result.status, result.maze.build.get("objective", 0)) == ("optimal", best)
            seen["maze"] += 1
        elif result.reason.startswith("no maze"):
            names = cpmaze.Model(case.route, **case.options).problem.rule.colors
            found = re.findall(r"(\w+)=(\d+)-?(\d*)", result.reason)
            counts = {names.index(k): (int(low), int(high or low)) for k, low, high in found}
            counts = "equal" if "--counts equal" in result.reason else counts
            run = sides["max_run"] if "--max-run" in result.reason else None
            assert not valid_colorings(case, fences, counts=counts, max_run=run)
            seen["counts"] += bool(counts)
            seen["run"] += bool(run)
    assert min(seen[key] for key in ("maze", "counts", "run")) > 0


@pytest.mark.parametrize(
    "options",
    [{"size": 14}, {"size": 8, "pattern": "AAB"}, {"size": 8, "difficulty": 1},
     {"size": 8, "difficulty": 5}, {"size": 7, "tiles": "A-L"},
     {"size": 10, "board": "heart", "pins": ["4,4=red"]}],
    ids=str,
)  # fmt: skip
def test_larger_mazes_obey(options):
    maze = cpmaze.build(**options, **SIDES, **QUICK).maze
    assert obeys(colors_of(maze), maze.rule.sequence, **SIDES)


def test_they_cost_little_coverage():
    maze = cpmaze.build(stored_route("10-b"), **SIDES, seed=1, budget=0.3).maze
    assert obeys(colors_of(maze), range(4), **SIDES)
    assert maze.measures.coverage > 0.75


def test_a_cell_that_the_route_hems_in_is_blamed_and_can_be_cured():
    route = stored_route("10-a")
    result = cpmaze.build(route, max_run=2)
    assert (result.cells, "--max-run 2" in result.reason) == (((4, 3),), True)
    for cure in ("fences", "mend"):
        maze = cpmaze.build(route, max_run=2, **{cure: True}, **QUICK).maze
        assert obeys(colors_of(maze), range(4), max_run=2)


@pytest.mark.parametrize(
    ("flags", "blamed"),
    [
        (["--counts=red=2,blue=25", "--max-run=3"], "meets --counts red=2. "),
        (["--counts=red=60,blue=20-90,green=30"], "meets --counts red=60,green=30. "),
        (["--counts=red=70", "--max-run=2"], "--counts red=70 together with --max-run 2"),
        (["--fence-at=0,8-0,7"], "the fence between (0,7) and (0,8) stands on the route"),
    ],
)
def test_the_command_blames_what_cannot_be_met(run, flags, blamed):
    route = "--route=" + str(EXAMPLE)
    ran = run("build", "--size=10", route, "--budget=0.01", "--fences", *flags)
    assert (ran.code, "numbers of colours" in ran.err) == (1, False)
    assert blamed in ran.err


@pytest.mark.parametrize(
    "counts",
    ["red=9,blue=4-6", "Red = 9; B: 6 to 4", "red=9 blue=4..6", {"red": 9, 2: range(4, 7)}],
    ids=str,
)
def test_counts_as_people_write_them(counts):
    assert cpmaze.Model([(0, 0), (0, 1)], counts=counts).problem.side.counts == {
        0: (9, 9),
        2: (4, 6),
    }


@pytest.mark.parametrize(
    ("flag", "cause"),
    [
        ("--counts=25", "write equal, or a list"),
        ("--counts=pink=3", "'pink' is not among the colours"),
        ("--counts=red=1,R=2", "'red' comes twice"),
        ("--counts=red=many", "a count"),
        ("--max-run=0", "the longest run"),
        ("--fence-at=1,1", "two cells beside it"),
        ("--fence-at=1,1-2,2", "between neighbours"),
        ("--fence-at=4,4-4,5", "outside the 5x5 grid"),
    ],
)
def test_bad_input(run, flag, cause):
    ran = run("build", "--size=5", flag)
    assert (ran.code, cause in ran.err) == (2, True), ran.err


@pytest.mark.parametrize(
    "command", ["build", "book --count=1", "dataset --count=1 -o s.jsonl", "compare"]
)
def test_a_method_that_cannot_obey_refuses_by_name(run, command):
    ran = run(*command.split(), "--method=repair", "--max-run=2")
    assert (ran.code, "repair cannot obey --max-run" in ran.err) == (2, True)


def test_a_search_that_is_stopped_gives_no_maze_that_breaks_them():
    def stop(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as caught:
        cpmaze.build(stored_route("10-b"), counts="red=50", seed=1, on_round=stop)
    assert caught.value.result.maze is None
    with pytest.raises(KeyboardInterrupt) as caught:  # a time limit has it find a plain one first
        cpmaze.build(stored_route("10-b"), counts="red=50", seed=1, on_round=stop, time_limit=500)
    assert caught.value.result.maze.puzzle.paint.count(0) == 50


def test_made_and_mended_routes_keep_clear_of_given_fences():
    wall = [f"{row},3-{row},4" for row in range(1, 8)]
    for seed in range(6):
        route = cpmaze.make_route(
            size=8, start=(7, 0), goal=(7, 7), fence_at=wall, seed=seed, quick=True
        )
        assert {(0, 3), (0, 4)} <= set(route)
    maze = cpmaze.build(
        [(4, col) for col in range(8)], size=8, fence_at=wall, mend=True, **QUICK
    ).maze
    assert (len(maze.fences), (0, 3) in maze.route.cells) == (7, True)


def test_given_fences_are_neither_needed_nor_spare():
    options = {"size": 10, "max_run": 2, "fences": True, "fence_at": "9,8-9,9", **QUICK}
    result = cpmaze.build(stored_route("10-a"), **options)
    assert (result.fences_needed, len(result.maze.fences)) == (2, 5)
    assert not any("fence" in sentence for sentence in result.advice)


def test_books_data_sets_and_plans_take_them(run, write):
    keys = 'counts = "equal"\nmax_run = 2\nfence_at = ["0,0-0,1"]\nbudget = 0.02\n'
    mazes = cpmaze.build_book(
        write(keys + "count = 1\nsize = 6", "b.toml"), "b.pdf", seed=1, jobs=1
    )
    results = cpmaze.run_experiment(write(keys + "sizes = 6", "e.toml"), "results", jobs=1)
    assert [results.rows[0][key] for key in ("counts", "max_run", "fence_at")] == [
        "equal",
        2,
        "0,0-0,1",
    ]
    mazes.append(cpmaze.load(write(json.dumps(results.records[0]["maze"]))))
    cpmaze.write_dataset("s.jsonl", 1, size=6, fence_at="0,0-0,1", **SIDES, **QUICK)
    for maze in [*mazes, *cpmaze.load_all("s.jsonl")]:
        assert obeys(colors_of(maze), range(4), **SIDES)
        assert maze.fences == {((0, 0), (0, 1))}
    with pytest.raises(cpmaze.CpmazeError, match="max_run=2"):
        cpmaze.write_dataset("s.jsonl", 2, size=6, **QUICK)
    assert "max_run" not in json.loads(Path("s.jsonl").read_text())["dataset"]


def test_equal_counts_leave_the_fillers_out():
    route = cpmaze.make_route(size=10, pattern="AAB", seed=1, quick=True)
    maze = cpmaze.build(route, pattern="AAB", counts="equal", seed=1, jobs=1, budget=0.3).maze
    first, second, fillers = map(maze.puzzle.paint.count, range(3))
    assert abs(first - second) <= 1
    assert fillers < 20
    assert maze.measures.coverage > 0.7


@pytest.mark.parametrize(
    ("sides", "blamed"),
    [({"max_run": 1}, {(3, 0), (3, 1)}), ({"counts": "red=3"}, {(3, 0), (3, 1), (2, 3)})],
)
def test_pins_that_break_a_constraint_are_blamed(sides, blamed):
    pins = ["3,0=red", "3,1=red", "2,3=red", "3,3=blue"]
    result = cpmaze.build([(0, 0), (0, 1)], size=4, pins=pins, **sides)
    assert (result.status, set(result.cells)) == ("impossible", blamed)
    assert result.reason.startswith("no maze with the pins at")


@pytest.mark.parametrize("name", ["🍇", "grape", "Grapes", "blue", "C"])
def test_a_fruit_goes_by_its_name_and_by_the_colour_that_it_stands_for(name):
    model = cpmaze.Model([(0, 0), (0, 1)], tiles="fruit", counts=f"{name}=9", pins=f"5,5={name}")
    assert (model.problem.side.counts, model.problem.pins) == ({2: (9, 9)}, {(5, 5): (2,)})

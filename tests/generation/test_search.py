from collections import Counter
from itertools import groupby, pairwise
from random import Random
from statistics import fmean

import oracle
import pytest
import referee
from support import CLASSIC, EXAMPLE, job_of, no_stage, stored_route

import cpmaze
from cpmaze.errors import InternalError
from cpmaze.generation import clock
from cpmaze.generation.scoring.current import CurrentMaze
from cpmaze.generation.stages import camouflage, disguise


@pytest.fixture(scope="module")
def example():
    return cpmaze.build(cpmaze.read_route(EXAMPLE, size=10), seed=1)


def test_the_example_is_deceptive_from_both_ends(example):
    judged = referee.judge(example.maze.grid, range(4), example.route.cells)
    assert judged["coverage"] >= 0.85
    assert judged["effort"] >= 0.50
    assert judged["pincer"] >= 0.40
    assert not example.advice
    counts = Counter(color for row in example.maze.grid for color in row)
    assert all(12.5 <= counts[color] <= 37.5 for color in range(4))


def test_the_classic_route_is_covered_but_easy():
    result = cpmaze.build(CLASSIC, seed=1, budget=0.5)
    assert result.maze.measures.coverage >= 0.85
    assert "goal further from the start" in result.advice[0]


def test_the_solver_colours_a_small_grid_alone_and_each_solve_with_a_rival_is_cut(example):
    assert {entry.stage for entry in example.trace} == {"solve"}
    assert example.maze.build["hint"] == "greedy"
    assert example.maze.build["cuts"] == sum(entry.cuts for entry in example.trace) > 0
    assert all(bool(entry.rivals) == bool(entry.cuts) for entry in example.trace)
    greedy = cpmaze.build(example.route, method="greedy", seed=1).maze.measures
    assert example.maze.measures.pincer > 2 * greedy.pincer


@pytest.mark.parametrize("options", [{"size": 13}, {"size": 8, "hint": "anneal"}], ids=str)
def test_annealing_comes_first_on_a_large_grid_or_by_choice(options):
    result = cpmaze.build(**options, seed=1, budget=0.3)
    assert [stage for stage, _ in groupby(e.stage for e in result.trace)] == ["anneal", "solve"]
    assert result.maze.build["hint"] == "anneal"
    annealed = [entry for entry in result.trace if entry.stage == "anneal"][-1].measures
    assert fmean(result.maze.measures.known().values()) > fmean(annealed.known().values()) - 0.02


def test_a_method_with_no_hint_refuses_one():
    with pytest.raises(cpmaze.CpmazeError, match="hint is an option of cpsat"):
        cpmaze.build(CLASSIC, method="repair", hint="anneal")


@pytest.mark.parametrize(
    "options",
    [{"size": 9, "tiles": "A-Z"}, {"size": 9, "tiles": "A-I"}, {"size": 9, "pattern": "ABACAD"},
     {"size": 22}, {"size": 20, "pattern": "AAB"}],
    ids=str,
)  # fmt: skip
@pytest.mark.slow
def test_the_solver_alone_knows_the_true_measures_also_beyond_an_area(options):
    result = cpmaze.build(**options, hint="greedy", seed=1, budget=0.05)
    seen = CurrentMaze(job_of(result.route, **options), result.maze.puzzle.paint).measures()
    true = result.maze.measures
    assert (seen.coverage, seen.traps) == (true.coverage, true.traps)
    assert seen.known() == pytest.approx(true.known(), abs=0.04)
    assert result.trace[-1].measures.known() == pytest.approx(true.known(), abs=0.1)
    greedy = cpmaze.build(result.route, **options, method="greedy", seed=1).maze.measures
    scale = 1 if result.maze.repeats else 0.5  # a count's measures reach half as high
    assert sum(true.known().values()) > sum(greedy.known().values()) + 0.3 * scale


@pytest.mark.parametrize("blocking", ["lazy", "eager", "paths"])
def test_the_solver_alone_fills_a_blank_grid_even_on_the_least_budget(blocking):
    result = cpmaze.build(stored_route("10-a"), hint="none", blocking=blocking, seed=1, budget=0.2)
    assert {entry.stage for entry in result.trace} == {"solve"}
    assert result.maze.measures.coverage > 0.4
    assert (result.maze.build["cuts"] == 0) == (blocking == "eager")


def test_the_seed_alone_decides_the_maze():
    for name, options in (("10-a", {}), ("20-a", {"hint": "none", "budget": 0.01}), ("20-a", {})):
        route, options = stored_route(name), {"seed": 7, "budget": 0.08} | options
        one, two, three = (cpmaze.build(route, **options, jobs=n).maze for n in (1, 2, 5))
        assert one == two == three
    other = cpmaze.build(route, seed=8, budget=0.08).maze
    assert (one.to_numpy() != other.to_numpy()).sum() > 0.2 * 300


@pytest.mark.parametrize(
    "options", [{"size": 20}, {"size": 48, "colors": 5}, {"size": 36, "pattern": "ABAC"}], ids=str
)
def test_the_search_knows_the_true_measures_also_beyond_a_context(options, monkeypatch):
    monkeypatch.setattr(disguise, "disguise", no_stage)  # which follows the search
    result = cpmaze.build(**options, method="anneal", seed=1, budget=0.3)
    seen, true = result.trace[-1].measures, result.maze.measures
    assert (seen.coverage, seen.traps) == (true.coverage, true.traps)
    assert seen.known() == pytest.approx(true.known(), abs=0.04)
    assert (
        true.pincer
        > 1.5 * cpmaze.build(result.route, **options, method="greedy").maze.measures.pincer
    )


@pytest.mark.parametrize(("name", "colors"), [("10-a", 4), ("10-h", 4), ("10-b", 6), ("10-c", 5)])
@pytest.mark.slow
def test_easy_has_many_short_dead_ends(name, colors):
    route = stored_route(name)
    maze = cpmaze.build(route, colors=colors, difficulty=1, seed=1, budget=0.4).maze
    assert maze.build["difficulty"] == "easy"
    for way in (1, -1):
        states = [(cell, i % colors) for i, cell in enumerate(route)][::way]
        moves = referee.legal_moves(maze.grid, range(colors), [], way, states[-1][0])
        turns = [[near for near in moves[state] if near not in states] for state in states[:-1]]
        assert 3 * sum(map(bool, turns)) >= len(turns)
        for turn in (turn for options in turns for turn in options):
            behind = {turn}
            for _ in range(4):
                behind |= {near for state in behind for near in moves[state]}
            assert len(behind) <= 3
            assert behind.isdisjoint(states)


def test_easy_says_when_a_route_has_no_room_for_its_rules():
    few = cpmaze.build(stored_route("10-c"), difficulty="easy", seed=1, budget=0.3)
    assert "steps have a wrong turn" in few.advice[0]
    forced = cpmaze.build(stored_route("10-b"), colors=3, difficulty="easy", seed=1, budget=0.3)
    assert "leads back to the route" in forced.advice[0]


@pytest.mark.slow
def test_effort_rises_at_every_level():
    routes = [cpmaze.make_route(size=12, seed=seed) for seed in range(3)]
    efforts = [
        fmean(
            cpmaze.build(r, difficulty=level, method="anneal", seed=1).maze.measures.effort
            for r in routes
        )
        for level in range(1, 11)
    ]
    assert all(0.02 < higher - lower < 0.14 for lower, higher in pairwise(efforts)), efforts


def test_cells_that_no_walker_meets_look_like_the_rest():
    maze = cpmaze.build(stored_route("20-b"), difficulty="easy", method="anneal", seed=1).maze
    assert all(75 <= count <= 125 for count in Counter(maze.to_numpy().flat).values())


def test_exact_shares_one_budget_among_its_rounds_and_reports_its_gap():
    options = {"exact": True, "weights": "coverage=1,traps=2,lures=1", "hint": "none", "seed": 1}
    result = cpmaze.build(stored_route("10-a"), blocking="paths", budget=0.01, **options)
    record, bounds = result.maze.build, [entry.bound for entry in result.trace]
    assert record["status"] == "feasible"
    assert record["gap"] == pytest.approx(1 - record["objective"] / record["bound"], abs=1e-4)
    assert bounds == sorted(bounds, reverse=True)
    double = cpmaze.build(stored_route("10-a"), blocking="paths", budget=0.02, **options).maze.build
    assert double["work"] == pytest.approx(2 * record["work"], rel=0.2)


def test_exact_proves_a_coverage_that_the_default_does_not_beat(example):
    maze = cpmaze.build(example.route, exact=True, seed=1).maze
    spare = 100 - len(example.route)
    assert maze.build["status"] == "optimal"
    assert maze.measures.coverage == round(maze.build["bound"] / spare, 3)
    assert maze.measures.coverage >= example.maze.measures.coverage


def test_time_running_out_keeps_the_best_maze(monkeypatch):
    rounds = []
    monkeypatch.setattr(clock.Clock, "elapsed", property(lambda _: len(rounds)))
    result = cpmaze.build(stored_route("20-a"), seed=1, time_limit=10, on_round=rounds.append)
    assert result.status == result.maze.build["status"] == "stopped"
    assert len(rounds) < 20
    assert result.maze.measures.coverage == rounds[-1].measures.coverage


@pytest.mark.slow
def test_a_time_limit_covers_a_route_that_is_hard_to_make_and_still_gives_a_maze(ticking):
    with pytest.warns(cpmaze.CpmazeWarning, match="time ran out at"):
        result = cpmaze.build(size=30, pattern="AAB", colors=2, time_limit=3, seed=1)
    assert result.status == "stopped"
    assert cpmaze.verify(result.maze).ok
    assert next(ticking) < 400


def test_a_time_limit_covers_mending_and_a_route_with_a_given_goal(ticking):
    drawn = oracle.freehand(Random(4), 20, 80)
    assert cpmaze.build(drawn, size=20, mend=True, time_limit=0.2).status == "stopped"
    assert next(ticking) < 30
    with pytest.raises(cpmaze.CpmazeError, match="time ran out before a possible route"):
        cpmaze.make_route(size=30, pattern="AAB", colors=2, goal="9,9", seed=1, time_limit=0.05)


def test_ctrl_c_carries_the_best_maze():
    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as caught:
        cpmaze.build(CLASSIC, on_round=interrupt)
    assert cpmaze.verify(caught.value.result.maze).ok


def test_a_maze_that_is_not_unique_never_leaves_the_builder(monkeypatch):
    monkeypatch.setattr(camouflage, "camouflage", lambda *_: [0, 1, 1, 2])
    with pytest.raises(InternalError, match="not the route"):
        cpmaze.build([(0, 0), (0, 1), (1, 1)], size=2)

"""The search that moves a made route together with colours, and what a build takes from it."""

from itertools import pairwise
from random import Random
from statistics import fmean

import oracle
import pytest
import referee
from cases import random_case

import cpmaze
from cpmaze.frontend.inputs import puzzle_options
from cpmaze.generation.clock import Clock
from cpmaze.generation.graph import StateGraph
from cpmaze.routes.rating import Bypass, Rater
from cpmaze.routes.search import search_route

SIZES = ((3, 4), (4, 4), (4, 5))


def problems(seed, count):
    rng = Random(seed)
    for _ in range(count):
        case = random_case(rng, SIZES, pinned=0.1)
        if not cpmaze.check_route(case.route, **case.options):
            yield rng, case, puzzle_options(case.options).problem(case.route)


def is_only_walk(case, size, coloring, route):
    colors = {cell: coloring[size.number(cell)] for cell in case.cells}
    return oracle.walks(colors, case.sequence, (), route) == [tuple(route)]


def test_the_rating_finds_a_bypass_exactly_when_there_is_another_solution():
    verdicts = []
    for rng, case, problem in problems(1, 120):
        graph, size = StateGraph(problem), problem.grid.size
        rater = Rater(graph)
        for _ in range(10):
            coloring = bytearray(graph.conformed(rng.choices(range(case.count), k=size.area)))
            found = rater.reach(rater.track(graph.route), coloring)
            verdicts.append(is_only_walk(case, size, coloring, case.route))
            assert isinstance(found, Bypass) != verdicts[-1], (case, coloring)
    assert min(verdicts.count(True), verdicts.count(False)) > 100


def test_a_moved_route_keeps_its_length_fixed_ends_board_and_pins_and_is_unique():
    moved = 0
    for rng, case, problem in problems(2, 120):
        fixed, size = [rng.random() < 0.3, rng.random() < 0.3], problem.grid.size
        route, coloring, hurried = search_route(problem, fixed, 0.5, rng, Clock())
        assert (len(route), hurried) == (len(case.route), False)
        assert all(route.cells[-end] == case.route[-end] for end in (0, 1) if fixed[end])
        assert is_only_walk(case, size, coloring, route.cells), case
        assert all(coloring[size.number(cell)] == color for cell, color in case.pins.items())
        moved += list(route) != case.route
    assert moved > 30


@pytest.mark.parametrize("tiles", ["twos", "A-Z"])
def test_a_sequence_that_ends_keeps_its_length_and_its_colours_are_unique(tiles):
    puzzle = puzzle_options({"tiles": tiles, "size": 8})
    first = cpmaze.make_route(tiles=tiles, size=8, seed=1, quick=True)
    route, coloring, _ = search_route(puzzle.problem(first), [0, 0], 0.1, Random(1), Clock())
    grid = [list(coloring[row : row + 8]) for row in range(0, 64, 8)]
    assert (len(route), route != first) == (len(puzzle.rule.sequence), True)
    assert referee.judge(grid, [*puzzle.rule.sequence, referee.NO_COLOR], route.cells)["unique"]


def test_searched_routes_make_harder_mazes_and_still_bend():
    def built(budget):
        for seed in range(6):
            first = cpmaze.make_route(size=7, seed=seed, quick=True)
            problem = puzzle_options({"size": 7}).problem(first)
            route = search_route(problem, [0, 0], budget, Random(seed), Clock()).route
            yield cpmaze.build(route, method="anneal", budget=0.3, seed=1).maze

    plain, searched = list(built(0)), list(built(0.3))
    before, after = (fmean(m.measures.pincer for m in mazes) for mazes in (plain, searched))
    assert after > 1.1 * before
    steps = [[(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(m.route)] for m in searched]
    assert fmean(a != b for own in steps for a, b in pairwise(own)) >= 0.45


@pytest.mark.parametrize(
    ("options", "hint"),
    [
        ({}, "route-search"),
        ({"hint": "none"}, "none"),
        ({"hint": "greedy"}, "greedy"),
        ({"size": 13}, "anneal"),
    ],
    ids=str,
)
def test_the_record_says_where_the_solver_began(options, hint):
    rounds, options = [], {"size": 8, "seed": 1, "budget": 0.05} | options
    result = cpmaze.build(**options, on_round=rounds.append)
    assert (result.maze.build["hint"], bool(rounds)) == (hint, True)


def test_the_solver_alone_gets_nothing_but_the_route():
    options = {"seed": 1, "budget": 0.1, "hint": "none"}
    made = cpmaze.build(size=7, **options).maze
    assert cpmaze.build(made.route, size=7, **options).maze == made


def test_a_given_route_is_never_moved_and_a_made_one_is_announced():
    seen = []
    made = cpmaze.build(size=7, length=15, start="0,0", budget=0.05, on_route=seen.append).maze
    assert ([made.route], len(made.route), made.start) == (seen, 15, (0, 0))
    again = cpmaze.build(made.route, size=7, budget=0.05).maze
    assert (again.route, again.build["hint"]) == (made.route, "greedy")
    with pytest.raises(cpmaze.CpmazeError, match="length cannot go with it"):
        cpmaze.build(made.route, length=15)


def test_a_comparison_gives_each_method_the_same_route_and_no_colours():
    records = cpmaze.compare(size=6, methods="cpsat,greedy", trials=1, budget=0.05, jobs=1).records
    solver, other = (record["maze"] for record in records)
    assert (solver["route"], solver["build"]["hint"]) == (other["route"], "greedy")


def test_a_time_limit_covers_the_search_and_leaves_the_solver_its_turn(ticking):
    result = cpmaze.build(size=10, seed=1, time_limit=4)
    assert (result.status, result.maze.build["rounds"] > 0) == ("stopped", True)
    assert cpmaze.verify(result.maze).ok
    assert next(ticking) < 450

"""Holes, pins, fences and patterns, mixed at random on small grids, against brute force."""

from itertools import product
from random import Random

import oracle
import pytest
import referee
from cases import Case, check_maze, colors_of, random_case, value_of

import cpmaze
from cpmaze.frontend.inputs import puzzle_options
from cpmaze.generation.graph import StateGraph
from cpmaze.generation.stages.camouflage import camouflage


def test_both_checkers_and_the_answers_match_brute_force():
    rng, counts = Random(0), set()
    for _ in range(1500):
        case = random_case(rng)
        colors = {cell: rng.choice(case.sequence) for cell in case.cells}
        colors |= {c: case.sequence[i % len(case.sequence)] for i, c in enumerate(case.route)}
        pairs = [(a, b) for a in case.cells for b in oracle.beside(a, *case.size)]
        fences = rng.sample(pairs, 2)
        grid = [[colors.get((r, c)) for c in range(case.size[1])] for r in range(case.size[0])]
        ends = case.route[0], case.route[-1]
        maze = cpmaze.Maze(tuple("abcde"), grid, *ends, sequence=case.sequence, fences=fences)
        expected = oracle.walks(colors, case.sequence, set(map(frozenset, fences)), ends, 50)
        assert list(cpmaze.solutions(maze, 50)) == expected
        verdict = cpmaze.verify(maze, thorough=True).verdict
        assert verdict == ("none", "unique", "several")[min(2, len(expected))]
        if len(expected) < 50:
            assert cpmaze.check_answer(maze, case.route).correct == (tuple(case.route) in expected)
        counts.add(verdict)
    assert len(counts) == 3


def test_impossible_exactly_when_no_coloring_exists_and_pins_to_blame_are_minimal():
    rng, blamed = Random(1), set()
    for _ in range(400):
        case = random_case(rng, [(3, 3), (3, 4)], pinned=rng.choice([0.2, 0.9]))
        result = case.build(method="anneal")
        assert (result.status != "impossible") == case.is_possible(case.pins), case
        assert (cpmaze.check_route(case.route, **case.options) is None) == bool(result.maze)
        if result.maze:
            check_maze(result.maze, case)
        elif result.reason.startswith("the pin"):
            pins = {cell: case.pins[cell] for cell in result.cells}
            assert not case.is_possible(pins)
            assert all(case.is_possible({c: k for c, k in pins.items() if c != d}) for d in pins)
            blamed.add(len(pins))
    assert {1, 2} <= blamed


@pytest.mark.slow
def test_fences_are_the_fewest_and_each_stops_a_move():
    rng, counts = Random(2), set()
    for _ in range(250):
        case = random_case(rng)
        fewest, result = oracle.fewest_fences(*case[1:], most=2), case.build(fences=True)
        if fewest is None:
            assert result.status == "impossible" or result.fences_needed > 2
            continue
        assert result.fences_needed == fewest, case
        assert not fewest or case.build().fences_needed == fewest
        check_maze(result.maze, case)
        colors, fences = colors_of(result.maze), result.maze.fences
        assert len(fences) == 2 * fewest or "no room" in result.advice[-1]
        moves = set(zip(case.sequence, case.sequence[1:] + case.sequence, strict=False))
        for a, b in fences:
            assert {(colors[a], colors[b]), (colors[b], colors[a])} & moves, case
        counts.add(fewest)
    assert counts == {0, 1, 2}


@pytest.mark.parametrize(
    "options",
    [{}, {"hint": "none", "blocking": "eager"}, {"hint": "greedy", "blocking": "paths"},
     {"difficulty": "easy"}, {"difficulty": 6}, {"method": "greedy"}],
    ids=str,
)  # fmt: skip
@pytest.mark.slow
def test_the_referee_agrees_on_larger_grids(options):
    rng, built = Random(str(options)), 0
    while built < 3:
        case = random_case(rng, [(6, 8), (7, 7), (11, 13)], 25)
        if maze := case.build(fences=True, **options).maze:
            judged = referee.judge(maze.grid, case.sequence, case.route, list(maze.fences))
            assert judged.pop("unique")
            assert maze.measures.known() == pytest.approx(judged, abs=0.03)
            assert (maze.measures.coverage, maze.measures.traps) == (
                judged["coverage"],
                judged["traps"],
            )
            built += 1


def check_claims(case, maze, weights):
    fences = set(map(frozenset, maze.fences))
    every = oracle.unique_colorings(*case[1:], fences)
    best = max(value_of(case, colors, fences, weights) for colors in every)
    check_maze(maze, case)
    assert (maze.build["status"], maze.build["gap"]) == ("optimal", 0), case
    written = value_of(case, colors_of(maze), fences, weights)
    assert maze.build["objective"] == maze.build["bound"] == written == best, case
    return best


def exact_cases(rng, count, **options):
    """Half of them need fences."""
    while count:
        case = random_case(rng, [(3, 3), (3, 4), (2, 6)], 9, pinned=0.15)
        open_cells = len(case.cells) - len({*case.route, *case.pins})
        if case.count**open_cells > 1100 or case.is_possible(case.pins) == bool(count % 2):
            continue
        weights = rng.choice([(1, 0, 0), (1, 2, 0), (1, 2, 1), (0.5, 0, 1.25)])
        named = dict(zip(("coverage", "traps", "lures"), weights, strict=True))
        hint = rng.choice(["auto", "none", "anneal"])
        if maze := case.build(fences=True, exact=True, weights=named, hint=hint, **options).maze:
            count -= 1
            yield case, maze, weights


@pytest.mark.parametrize("blocking", ["lazy", "eager", "paths"])
def test_exact_reaches_the_optimum_of_brute_force(blocking):
    found = list(exact_cases(Random(blocking), 30, blocking=blocking))
    assert len({check_claims(*each) for each in found}) > 3
    assert sum(bool(maze.fences) for _, maze, _ in found) == 15


@pytest.mark.slow
def test_a_bound_holds_for_the_colors_that_spare_fences_would_rule_out():
    route = [(0, 2), (0, 1), (1, 1), (2, 1), (2, 0), (3, 0), (3, 1), (3, 2), (2, 2), (1, 2), (1, 3)]
    route += [(1, 4), (2, 4)]
    case = Case((4, 5), list(product(range(4), range(5))), 4, [0, 1, 2, 3], route, {})
    idle = 0
    for seed in range(2):
        options = {**case.options, "fences": True, "seed": seed, "jobs": 1}
        result = cpmaze.build(route, exact=True, **options)
        check_claims(case, result.maze, (1, 0, 0))
        idle += any("stop no move" in sentence for sentence in result.advice)
        assert "bound" not in cpmaze.build(route, **options).maze.build
    assert idle


@pytest.mark.slow
def test_camouflage_changes_no_measure():
    rng, cells = Random(6), list(product(range(3), range(4)))
    case = Case(
        (3, 4),
        cells,
        5,
        [0, 1, 0, 2, 0, 3],
        [(1, 0), (2, 0), (2, 1)],
        {(0, 3): 4, (1, 3): 4, (2, 3): 4},
    )
    check_claims(case, case.build(exact=True).maze, (1, 0, 0))
    for _ in range(300):
        case = random_case(rng, [(4, 5)], 4, pinned=0)
        case = case._replace(count=4, sequence=rng.choice([[0, 1, 0, 2, 0, 3], [0, 0, 1]]))
        if maze := case.build(method="repair").maze:
            graph = StateGraph(puzzle_options(case.options).problem(case.route))
            after = graph.problem.maze(camouflage(graph, maze.puzzle.paint, rng))
            assert cpmaze.measure(after) == maze.measures, case


def test_mending_keeps_the_ends_the_holes_and_the_pins():
    rng, changed = Random(3), 0
    for _ in range(20):
        case = random_case(rng, [(5, 5)], 12)
        case = case._replace(pins=dict(list(case.pins.items())[:3]))
        result = case.build(mend=True, method="greedy")
        if result.maze:
            check_maze(result.maze, case)
            assert (result.maze.start, result.maze.goal) == (case.route[0], case.route[-1])
            assert set(result.route) == set(case.route) - set(result.dropped) | set(result.added)
            changed += result.route.cells != tuple(case.route)
    assert changed > 6

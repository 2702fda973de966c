"""Hexagons and diagonals on tiny grids, against brute force."""

from itertools import pairwise, product
from random import Random

import oracle
import pytest
import referee
from cases import colors_of, random_case, value_of

import cpmaze
from cpmaze.puzzle.geometry import Geometry
from cpmaze.puzzle.grid import Grid, Size
from cpmaze.puzzle.side import SideConstraints

pytestmark = pytest.mark.parametrize("geometry", ["hex", "diagonal"])


def small_case(rng, geometry, sizes=((3, 3), (3, 4), (4, 3)), longest=6, most=1100):
    while True:
        case = random_case(rng, sizes, longest, 0.15, geometry)
        if case.count ** (len(case.cells) - len({*case.route, *case.pins})) <= most:
            return case


def unique_colorings(case, geometry, fences=()):
    return list(oracle.unique_colorings(*case[1:], set(map(frozenset, fences)), geometry))


def random_maze(rng, case, geometry, fences=()):
    colors = {cell: rng.randrange(case.count) for cell in case.cells}
    colors |= {c: case.sequence[i % len(case.sequence)] for i, c in enumerate(case.route)}
    grid = [[colors.get((r, c)) for c in range(case.size[1])] for r in range(case.size[0])]
    ends, names = (case.route[0], case.route[-1]), tuple("abcde"[: case.count])
    return cpmaze.Maze(names, grid, *ends, sequence=case.sequence, fences=fences, geometry=geometry)


def has_long_run(colors, geometry, most):
    def run(cell, way):
        cells = [cell]
        while len(cells) <= most:
            cells.append(oracle.around(cells[-1], geometry)[way])
        return all(colors.get(each) == colors[cell] for each in cells)

    return any(
        run(cell, way) for cell in colors for way in range(len(oracle.around(cell, geometry)))
    )


def test_steps_distances_and_outlines_agree(geometry):
    ours = Geometry(geometry)
    for a, b in product(product(range(-2, 4), repeat=2), repeat=2):
        assert ours.around(a) == oracle.around(a, geometry)
        assert ours.distance(a, b) == referee.distance(a, b, geometry)
        assert ours.cell_at(ours.centre(a)) == a
        if ours.takes_fences and a != b:
            assert bool(ours.side(a, b)) == ours.touch(a, b)


def test_both_checkers_and_the_answers(geometry):
    rng, verdicts = Random(0), set()
    for _ in range(400):
        case = random_case(rng, [(3, 3), (4, 2), (2, 4)], 5, geometry=geometry)
        pairs = [(a, b) for a in case.cells for b in oracle.beside(a, *case.size, geometry)]
        fences = rng.sample(pairs, 2 * (geometry == "hex"))
        maze = random_maze(rng, case, geometry, fences)
        closed = set(map(frozenset, fences))
        expected = oracle.walks(colors_of(maze), case.sequence, closed, case.route, 20, geometry)
        assert list(cpmaze.solutions(maze, 20)) == expected
        verdicts.add(verdict := cpmaze.verify(maze, thorough=True).verdict)
        assert verdict == ("none", "unique", "several")[min(2, len(expected))]
        assert all(cpmaze.check_answer(maze, walk).correct for walk in expected)
    assert {"unique", "several"} <= verdicts


def test_impossible_exactly_when_no_coloring_exists(geometry):
    rng, obstacles = Random(1), set()
    for _ in range(150):
        case, most = small_case(rng, geometry), rng.choice([None, None, 1, 2])
        valid = unique_colorings(case, geometry)
        valid = [each for each in valid if not (most and has_long_run(each, geometry, most))]
        result = case.build(geometry=geometry, max_run=most)
        assert (result.status != "impossible") == bool(valid), case
        assert not valid or colors_of(result.maze) in valid
        obstacles.add(result.obstacle)
    assert {None, "shortcut", "pins", "pocket"} <= obstacles


def test_long_runs_follow_every_line(geometry):
    rng, grid = Random(2), Grid(Size(5, 4), geometry=Geometry(geometry))
    for most in [1, 2, 3] * 30:
        side, paint = SideConstraints(max_run=most), rng.choices(range(3), k=20)
        lines = {line for cell in range(20) for line in side.lines(grid, cell)}
        runs = sum(len({paint[cell] for cell in line}) == 1 for line in lines)
        assert side.long_runs(grid, paint) == runs
        assert bool(runs) == has_long_run(
            dict(zip(grid.cells(), paint, strict=True)), geometry, most
        )


@pytest.mark.parametrize("blocking", ["lazy", "eager", "paths"])
def test_optima_and_the_list_of_all_mazes(geometry, blocking, rounds=8):
    rng, values = Random(blocking), []
    while len(values) < rounds:
        case = small_case(rng, geometry, longest=4, most=2200)
        if not (valid := unique_colorings(case, geometry)):
            continue
        weights = rng.choice([(1, 0, 0), (1, 2, 0), (1, 2, 1)])
        named = dict(zip(("coverage", "traps", "lures"), weights, strict=True))
        maze = case.build(geometry=geometry, exact=True, weights=named, blocking=blocking).maze
        values.append(max(value_of(case, colors, (), weights, geometry) for colors in valid))
        assert maze.build["objective"] == maze.build["bound"] == values[-1], case
        assert value_of(case, colors_of(maze), (), weights, geometry) == values[-1]
        if len(valid) < 60:
            listed = cpmaze.Model(case.route, **case.options, geometry=geometry).mazes()
            assert sorted(map(sorted, (colors_of(one).items() for one in listed))) == sorted(
                sorted(colors.items()) for colors in valid
            )
    assert len(set(values)) > 2


def test_a_triangle_is_no_trap(geometry):
    """From each end a wrong turn leads to three cells that go round and round, with no fourth."""
    route = [(0, col) for col in range(9)]
    pins = {(1, 0): 1, (2, 0): 2, (2, 1): 0, (1, 8): 1, (2, 8): 0, (2, 9): 2}
    holes = set(product(range(3), range(10))) - {*route, *pins}
    board = cpmaze.Board((3, 10), holes, pins)
    model = cpmaze.Model(route, board=board, colors=3, geometry=geometry)
    model.cp.maximize(10 * model.coverage + model.traps)
    assert model.solve(seed=1).maze.build["objective"] == 30


def test_a_fix_changes_the_fewest(geometry, rounds=40):
    rng, numbers = Random(3), set()
    for _ in range(rounds):
        case = small_case(rng, geometry, longest=4)
        maze, valid = random_maze(rng, case, geometry), unique_colorings(case, geometry)
        result = cpmaze.fix(maze, case.route, pins=case.pins, seed=1, jobs=1)
        assert (result.status == "impossible") == (not valid)
        if valid:
            old = colors_of(maze)
            fewest = min(sum(old[cell] != colors[cell] for cell in old) for colors in valid)
            assert (result.status, len(result.changed)) == ("optimal", fewest), case
            assert colors_of(result.maze) in valid
            numbers.add(fewest)
    assert len(numbers) > 2


def test_fences_are_the_fewest_or_are_refused(geometry, rounds=30):
    rng, counts = Random(4), set()
    if geometry == "diagonal":
        for options in {"fences": True}, {"fence_at": "0,0-0,1"}:
            with pytest.raises(cpmaze.CpmazeError, match=r"--geometry diagonal has no.*--mend"):
                cpmaze.build(geometry=geometry, **options)
        return
    for _ in range(rounds):
        case = small_case(rng, geometry, [(3, 3)], most=100)
        result = case.build(geometry=geometry, fences=True)
        if (fewest := oracle.fewest_fences(*case[1:], 2, geometry)) is None:
            assert result.status == "impossible" or result.fences_needed > 2
        else:
            assert result.fences_needed == fewest, case
            assert colors_of(result.maze) in unique_colorings(case, geometry, result.maze.fences)
            counts.add(fewest)
    assert counts == {0, 1, 2}


def crossings(route):
    steps = set(map(frozenset, pairwise(route)))
    return {
        frozenset([(a, b), (c, d), (a, d), (c, b)])
        for (a, b), (c, d) in pairwise(route)
        if a != c and b != d and frozenset([(a, d), (c, b)]) in steps
    }


def test_mending_keeps_the_ends_and_makes_no_crossing(geometry, rounds=8):
    rng, changed = Random(5), 0
    for _ in range(rounds):
        drawn = oracle.random_walk(rng, 6, 6, 16, geometry)
        route = cpmaze.mend_route(drawn, size=6, geometry=geometry)
        assert (route.start, route.goal, route.geometry) == (drawn[0], drawn[-1], geometry)
        assert cpmaze.check_route(route) is None
        assert crossings(route) <= crossings(drawn)
        changed += list(route) != drawn
    assert changed > 2


def test_made_routes_have_their_length_and_never_cross(geometry, rounds=12):
    for seed in range(rounds):
        wish = {"length": 14 + seed, "start": (0, 0), "goal": (6, 7)}
        route = cpmaze.make_route(size=8, geometry=geometry, seed=seed, quick=True, **wish)
        assert (len(route), route.start, route.goal) == tuple(wish.values())
        assert not crossings(route)
        assert cpmaze.check_route(route) is None


@pytest.mark.parametrize(("size", "seed"), [(10, 0), (10, 2), (10, 3), (24, 1)])
def test_an_easy_maze_has_no_way_back_to_its_route(geometry, size, seed):
    maze = cpmaze.build(
        size=size, geometry=geometry, difficulty="easy", seed=seed, budget=0.05
    ).maze
    route = [(cell, i % len(maze.colors)) for i, cell in enumerate(maze.route)]
    moves = referee.legal_moves(maze.grid, maze.rule.sequence, (), 1, maze.goal, geometry)
    decoys = referee.explore(moves, route)[0]
    assert decoys
    assert not any(set(moves[decoy]) & set(route) for decoy in decoys)


@pytest.mark.parametrize(
    "options",
    [{}, {"difficulty": "easy"}, {"difficulty": 6}, {"pattern": "ABAC"}, {"tiles": "1-15"},
     {"counts": "equal", "max_run": 2}, {"board": "heart", "size": 11, "pins": "5,5=blue"},
     {"method": "anneal"}, {"method": "repair"}, {"method": "greedy"}, {"size": 16}],
    ids=str,
)  # fmt: skip
def test_the_referee_agrees(geometry, options, tmp_path):
    maze = cpmaze.build(**{"size": 7, **options}, geometry=geometry, seed=1, budget=0.05).maze
    cpmaze.save(maze, tmp_path / "m.json")
    judged = referee.judge_file(tmp_path / "m.json")
    assert judged.pop("unique")
    assert maze.measures.known() == pytest.approx(judged, abs=0.04)
    assert (maze.measures.coverage, maze.measures.traps) == (judged["coverage"], judged["traps"])
    assert not crossings(maze.route)

"""Holes, pins, fences and patterns, mixed at random on small grids, against brute force."""

from random import Random
from typing import NamedTuple

import oracle
import pytest
import referee

import cpmaze

PATTERNS = ["AB", "ABC", "ABC", "ABCD", "AAB", "ABB", "AABB", "ABAC", "AABC", "BA", "AAAAAB"]


class Case(NamedTuple):
    size: tuple
    cells: list
    count: int
    sequence: list
    route: list
    pins: dict

    @property
    def options(self):
        every = {(r, c) for r in range(self.size[0]) for c in range(self.size[1])}
        board = cpmaze.Board(self.size, frozenset(every - set(self.cells)), self.pins)
        pattern = "".join("ABCD"[color] for color in self.sequence)
        return {"board": board, "colors": self.count, "pattern": pattern}

    def is_possible(self, pins):
        return any(oracle.unique_colorings(*self[1:5], pins))

    def build(self, **options):
        return cpmaze.build(self.route, **self.options, seed=1, jobs=1, budget=0.05, **options)


def random_case(rng, sizes=((2, 4), (3, 3), (3, 4)), longest=10, pinned=0.25):
    rows, cols = size = rng.choice(sizes)
    sequence = ["ABCD".index(letter) for letter in rng.choice(PATTERNS)]
    count = max(sequence) + 1 + (rng.random() < 0.3)
    route = oracle.random_walk(rng, rows, cols, rng.randint(3, longest))
    every = [(r, c) for r in range(rows) for c in range(cols)]
    cells = [cell for cell in every if cell in route or rng.random() > 0.15]
    pins = {
        c: rng.randrange(count) for c in cells if rng.random() < (0.01 if c in route else pinned)
    }
    return Case(size, cells, count, sequence, route, pins)


def colors_of(maze):
    return {
        (r, c): k for r, row in enumerate(maze.grid) for c, k in enumerate(row) if k is not None
    }


def check_maze(maze, case):
    colors, fences = colors_of(maze), set(map(frozenset, maze.fences))
    assert oracle.walks(colors, case.sequence, fences, maze.route.cells) == [maze.route.cells]
    assert list(colors) == case.cells
    assert all(colors[cell] == color for cell, color in case.pins.items())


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
def test_the_referee_agrees_on_larger_grids(options):
    rng, built = Random(str(options)), 0
    while built < 4:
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


@pytest.mark.parametrize("blocking", ["lazy", "eager", "paths"])
def test_exact_reaches_the_optimum_of_brute_force(blocking, monkeypatch):
    monkeypatch.setattr(referee, "wasted_cells", lambda _, route, __: [0] * len(route))
    rng, best_values = Random(blocking), []
    while len(best_values) < 25:
        case = random_case(rng, [(3, 3), (3, 4), (2, 6)], 7)
        spare, steps = len(case.cells) - len(case.route), len(case.route) - 1
        if case.count ** (spare - len(case.pins)) > 1100 or not case.is_possible(case.pins):
            continue
        traps = rng.choice([0, 2])

        def value(colors, case=case, spare=spare, steps=steps, traps=traps):
            grid = [[colors.get((r, c)) for c in range(case.size[1])] for r in range(case.size[0])]
            judged = referee.judge(grid, case.sequence, case.route)
            return round(judged["coverage"] * spare) + traps * round(judged["traps"] * steps)

        best = max(map(value, oracle.unique_colorings(*case[1:])))
        weights = {"coverage": 1, "traps": traps}
        maze = case.build(exact=True, weights=weights, blocking=blocking, hint="none").maze
        assert (maze.build["status"], maze.build["gap"]) == ("optimal", 0)
        assert maze.build["objective"] == maze.build["bound"] == value(colors_of(maze)) == best, (
            case
        )
        best_values.append(best)
    assert len(set(best_values)) > 3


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

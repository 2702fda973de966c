"""Tiny random problems with holes, pins, fences and patterns, and what brute force says of them."""

from collections import Counter
from functools import partial
from itertools import groupby, pairwise
from typing import NamedTuple

import oracle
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
        return cpmaze.build(self.route, **self.options, seed=1, jobs=1, budget=0.03, **options)


def random_case(rng, sizes=((2, 4), (3, 3), (3, 4)), longest=10, pinned=0.25, geometry="square"):
    rows, cols = size = rng.choice(sizes)
    sequence = ["ABCD".index(letter) for letter in rng.choice(PATTERNS)]
    count = max(sequence) + 1 + (rng.random() < 0.3)
    route = oracle.random_walk(rng, rows, cols, rng.randint(3, longest), geometry)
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


def value_of(case, colors, fences, weights, geometry="square"):
    """The objective, from the referee's moves."""
    grid = [[colors.get((r, c)) for c in range(case.size[1])] for r in range(case.size[0])]
    counts, gap = [], partial(referee.distance, geometry=geometry)
    for way in (1, -1):
        route = [(cell, i % len(case.sequence)) for i, cell in enumerate(case.route)][::way]
        end = route[-1][0]
        moves = referee.legal_moves(grid, case.sequence, fences, way, end, geometry)
        lures = {s: ahead for s, ahead in moves.items() if s not in route}
        for here, right in pairwise(route):
            lures[here] = [s for s in moves[here] if gap(s[0], end) < gap(right[0], end)]
        reached, lured = (
            len({cell for cell, _ in referee.explore(own, route)[0]} - set(case.route))
            for own in (moves, lures)
        )
        counts.append((reached, referee.count_traps(moves, route), lured))
    return sum(weight * min(both) for weight, *both in zip(weights, *counts, strict=True))


def tiny_case(rng, most=1100):
    """One with few enough colourings to list, and its fences."""
    while True:
        case = random_case(rng, [(3, 3), (3, 4), (2, 5)], 8, pinned=0.1)
        if case.count ** (len(case.cells) - len({*case.route, *case.pins})) <= most:
            steps = set(map(frozenset, pairwise(case.route)))
            pairs = [(a, b) for a in case.cells for b in oracle.beside(a, *case.size)]
            fences = rng.sample(pairs, rng.choice([0, 0, 1, 3]))
            return case, [pair for pair in fences if frozenset(pair) not in steps]


def random_sides(rng, case):
    share = len(case.cells) // case.count
    some = {
        k: tuple(sorted(rng.randint(0, 2 * share) for _ in "ab"))
        for k in rng.sample(range(case.count), rng.randint(1, 2))
    }
    return {"counts": rng.choice([None, "equal", some]), "max_run": rng.choice([None, 1, 2, 2])}


def obeys(colors, sequence, counts=None, max_run=None):
    used = Counter(colors.values())
    if counts == "equal":
        least = min(used[k] for k in sequence)
        counts = dict.fromkeys(sequence, (least, least + 1))
    rows, cols = (range(max(axis) + 1) for axis in zip(*colors, strict=True))
    lines = [[colors.get((r, c)) for c in cols] for r in rows]
    lines += zip(*lines, strict=True)
    longest = max(len(list(run)) for line in lines for k, run in groupby(line) if k is not None)
    counted = all(low <= used[k] <= high for k, (low, high) in (counts or {}).items())
    return counted and longest <= (max_run or longest)


def valid_colorings(case, fences, **sides):
    every = oracle.unique_colorings(*case[1:], set(map(frozenset, fences)))
    return [colors for colors in every if obeys(colors, case.sequence, **sides)]

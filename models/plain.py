"""The whole idea in one file: colour a grid so that a route is its only solution.

python models/plain.py models/routes/bend-4x4.txt

The file has one row,col on each line. The grid is the smallest square that holds the route.
"""

import math
import sys
from itertools import pairwise, product
from pathlib import Path

from ortools.sat.python import cp_model

COLORS = "RYBG"  # a move must go on to the next of these, and from G back to R
K = len(COLORS)


def colorings(route, side):
    """Yield each round's colours and bypasses. The last has none, if the route is possible."""
    cp, step = cp_model.CpModel(), {cell: i for i, cell in enumerate(route)}
    cells = list(product(range(side), repeat=2))
    moves = [(a, b) for a in cells for b in cells if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1]
    moves = [move for move in moves if move not in set(pairwise(route))]  # those are always legal

    # Each cell has one colour and one label. A route cell's are settled by its step.
    has = {cell: [cp.new_bool_var(f"{cell} is {name}") for name in COLORS] for cell in cells}
    label = {cell: cp.new_int_var(0, len(route) - 1, f"label of {cell}") for cell in cells}
    for cell in cells:
        cp.add_exactly_one(has[cell])
    for cell, i in step.items():
        cp.add(has[cell][i % K] == 1)
        cp.add(label[cell] == i)

    # A good maze has many wrong turns. As a simple stand-in, ask for the most legal moves.
    legal = {move: cp.new_bool_var(f"{move} is legal") for move in moves}
    for (a, b), k in product(moves, range(K)):
        cp.add(legal[a, b] == has[b][(k + 1) % K]).only_enforce_if(has[a][k])
    cp.maximize(sum(legal.values()))

    solver = cp_model.CpSolver()
    solver.parameters.num_workers, solver.parameters.max_deterministic_time = 1, 0.3
    while (status := solver.solve(cp)) in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        color = {cell: [*map(solver.value, has[cell])].index(1) for cell in cells}
        found = list(bypasses(step, [move for move in moves if solver.value(legal[move])]))
        yield color, found
        if not found:
            return
        # The cut is the blocking model at the bypasses' cells: along a legal move, no label rises.
        blamed = {cell for bypass in found for cell in bypass}
        for a, b in moves:
            if a in blamed or b in blamed:
                cp.add(label[b] <= label[a]).only_enforce_if(legal[a, b])
    if status != cp_model.INFEASIBLE:
        sys.exit("The solver ran out of work. This simple model is for small grids.")


def bypasses(step, moves):
    """Search depth first for ways that leave the route, and meet it again further on."""
    seen = set()
    for start in step:
        stack = [[start]]
        while stack:
            path = stack.pop()
            for cell in (b for a, b in moves if a == path[-1]):
                if step.get(cell, -1) > step[start]:
                    yield [*path, cell]
                if cell not in step and cell not in seen:
                    seen.add(cell)
                    stack.append([*path, cell])


def main(file):
    lines = [line.partition("#")[0] for line in Path(file).read_text("utf-8-sig").splitlines()]
    route = [tuple(map(int, line.split(","))) for line in lines if line.strip()]
    if len(set(route)) < len(route) or any(math.dist(a, b) != 1 for a, b in pairwise(route)):
        sys.exit(f"{file}: each cell must be next to the one before it, and none may come twice.")
    side = 1 + max(map(max, route))
    for color, found in colorings(route, side):
        if not found:
            for row in range(side):
                print(*(COLORS[color[row, col]] for col in range(side)))
            return
        print(f"Cut {len(found)} bypass(es), such as", *found[0])
    sys.exit("This route is impossible: every colouring has a rival.")


if __name__ == "__main__":
    main(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__)

"""A method of one's own: a function from a problem and a seed to a colouring.

cpmaze compare --size 8 --methods cpsat,greedy,examples.own_method:climb
"""

from random import Random

import cpmaze

TRIES_PER_CELL = 4


def climb(problem, seed):
    """Recolour one cell at a time, and keep each change that leaves the maze no worse."""
    rng, size = Random(seed), problem.grid.size
    count = len(problem.rule.colors)
    on_route = {cell: problem.rule.color(step) for step, cell in enumerate(problem.route)}
    free = [cell for cell in problem.grid.cells() if cell not in on_route]
    choices = {cell: problem.pins.get(cell, range(count)) for cell in free}
    colors = on_route | {cell: rng.choice(choices[cell]) for cell in free}

    def maze():
        return problem.maze([colors.get(cell) for cell in size.cells()])

    # First get rid of the rivals, by recolouring one cell of each.
    for _ in range(TRIES_PER_CELL * len(free)):
        paths = cpmaze.solutions(maze(), limit=2)
        astray = [cell for path in paths for cell in path if cell in choices]
        if not astray:
            break
        cell = rng.choice(astray)
        colors[cell] = rng.choice(choices[cell])

    def quality():
        verdict = cpmaze.verify(maze())
        return verdict.measures.coverage + verdict.measures.effort if verdict.ok else -1

    best = quality()
    for cell in rng.choices(free, k=TRIES_PER_CELL * len(free)):
        old, colors[cell] = colors[cell], rng.choice(choices[cell])
        if (new := quality()) >= best:
            best = new
        else:
            colors[cell] = old
    # cpmaze verifies these rows. If the route still has a rival, the trial has failed.
    return [[colors.get((row, col)) for col in range(size.cols)] for row in range(size.rows)]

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
    colors = on_route | {cell: choices[cell][0] for cell in free}

    def quality():
        maze = problem.maze([colors.get(cell) for cell in size.cells()])
        verdict = cpmaze.verify(maze)
        if verdict.ok:
            return verdict.measures.coverage + verdict.measures.effort
        return -sum(1 for _ in cpmaze.solutions(maze, limit=50))

    best = quality()
    for cell in rng.choices(free, k=TRIES_PER_CELL * len(free)):
        old, colors[cell] = colors[cell], rng.choice(choices[cell])
        if (new := quality()) >= best:
            best = new
        else:
            colors[cell] = old
    # cpmaze verifies these rows. If the route still has a rival, the trial has failed.
    return [[colors.get((row, col)) for col in range(size.cols)] for row in range(size.rows)]

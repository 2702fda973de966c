"""Add a constraint, an objective and a cut to the model.

python examples/own_model.py
"""

import cpmaze

model = cpmaze.Model(cpmaze.make_route(size=6, seed=1))

# The top row has one blue cell at most.
model.cp.add(sum(model.color((0, col), "blue") for col in range(6)) <= 1)

# Reach many cells, and count a step with a trap as two more.
model.cp.maximize(model.coverage + 2 * model.traps)


def cut(model, rival):
    """One of the rival's cells must change its colour."""
    model.cp.add_bool_or(~model.color(cell, color) for cell, color in rival.colors.items())


# "paths" posts no blocking constraints, so all the work is left to our cut.
result = model.solve(blocking="paths", cut=cut, seed=1)
print(result.status, result.maze.measures)
print({key: result.maze.build[key] for key in ("objective", "bound", "rounds", "cuts")})
cpmaze.save(result.maze, "own-model.png")

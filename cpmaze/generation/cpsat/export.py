"""A route's complete model, for plain OR-Tools."""

from __future__ import annotations

from pathlib import Path
from tempfile import TemporaryDirectory

from ortools.sat.python.cp_model_helper import CpSatHelper

from cpmaze.errors import CpmazeError
from cpmaze.generation.anneal.tables import make_tables
from cpmaze.generation.clock import Clock
from cpmaze.generation.cpsat.whole import model_of
from cpmaze.generation.difficulty import Difficulty
from cpmaze.generation.feasibility import decide
from cpmaze.generation.graph import StateGraph
from cpmaze.generation.search.draft import Draft, make_aims
from cpmaze.generation.weights import Weights


def model_bytes(graph: StateGraph, level: Difficulty, weights: Weights, suffix: str) -> bytes:
    """One window over the whole grid, with every blocking constraint posted."""
    # An impossible route has no colouring to start from, and an infeasible model.
    start = decide(graph, Clock()).coloring or graph.route_coloring()
    whole = model_of(Draft(graph, make_tables(graph), make_aims(graph, level), start), weights)
    whole.blocking.post_all()
    # With the route's cells named too, a solution alone gives the whole grid.
    for cell in graph.route:
        if cell not in whole.options:
            whole.logic.new(f"color_{whole.colors.name(cell)}_{start[cell]}", 1, 1, 1)
    model = whole.logic.proto()
    model.clear_solution_hint()
    for variable, name in zip(model.variables, whole.logic.names, strict=True):
        variable.name = name
    with TemporaryDirectory() as folder:
        path = Path(folder, "model" + suffix)
        if not CpSatHelper.write_model_to_file(model, str(path)):
            raise CpmazeError(f"cannot write to the temporary folder {folder}")
        return path.read_bytes()

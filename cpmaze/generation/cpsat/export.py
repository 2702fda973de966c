"""A route's complete model, for plain OR-Tools."""

from __future__ import annotations

from pathlib import Path
from tempfile import TemporaryDirectory

from cpmaze.errors import CpmazeError
from cpmaze.generation.cpsat.colors import color_name
from cpmaze.generation.cpsat.model import Task, WindowModel
from cpmaze.generation.difficulty import Difficulty
from cpmaze.generation.graph import StateGraph
from cpmaze.generation.search.flow import View
from cpmaze.generation.search.score import Tally
from cpmaze.generation.search.windows import Window


def model_bytes(graph: StateGraph, difficulty: Difficulty, suffix: str) -> bytes:
    """One window over the whole grid, with every blocking constraint posted."""
    views = [View(graph, way) for way in (1, -1)]
    coloring = [graph.index.get(cell, 0) % graph.colors for cell in range(graph.size.area)]
    window = Window(graph.free, graph.free, [])
    nothing = Tally(0, 0, 0, 0, 0)
    whole = WindowModel(Task(views, difficulty, window, coloring, [{}, {}], [nothing] * 2, 0))
    whole.blocking.post_all()
    model = whole.logic.model
    # With the route's cells named too, a solution alone gives the whole grid.
    for cell in graph.route:
        model.new_int_var(1, 1, color_name(graph, cell, coloring[cell]))
    with TemporaryDirectory() as folder:
        path = Path(folder, "model" + suffix)
        if not model.export_to_file(str(path)):
            raise CpmazeError(f"cannot write to the temporary folder {folder}")
        return path.read_bytes()

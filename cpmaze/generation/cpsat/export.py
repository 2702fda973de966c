"""A model as a file, for plain OR-Tools."""

from __future__ import annotations

from pathlib import Path
from tempfile import TemporaryDirectory

from cpmaze.errors import CpmazeError
from cpmaze.generation.cpsat.model import MazeModel


def model_bytes(model: MazeModel, suffix: str) -> bytes:
    """With every blocking constraint posted."""
    graph = model.window.graph
    model.blocking.post_all()
    # With the route's cells named too, a solution alone gives the whole grid.
    for step, cell in enumerate(graph.route):
        model.cp.new_int_var(1, 1, f"color_{graph.name(cell)}_{graph.rule.color(step)}")
    with TemporaryDirectory() as folder:
        path = Path(folder, "model" + suffix)
        if not model.cp.export_to_file(str(path)):
            raise CpmazeError(f"cannot write to the temporary folder {folder}")
        return path.read_bytes()

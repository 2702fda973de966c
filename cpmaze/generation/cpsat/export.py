"""A model as a file, for plain OR-Tools or another solver."""

from __future__ import annotations

from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from cpmaze.errors import CpmazeError
from cpmaze.generation.cpsat.model import MazeModel


def model_bytes(model: MazeModel, suffix: str) -> bytes:
    """With every blocking constraint posted."""
    model.blocking.post_all()
    graph, cp = model.window.graph, model.cp.clone()
    # The colours that are settled get their names too, so that none is looked for in vain.
    names = []
    for cell, color in product(sorted(graph.route + graph.free), range(len(graph.rule.colors))):
        names.append(f"color_{graph.name(cell)}_{color}")
        if isinstance(settled := model.colors.has(cell, color), bool):
            cp.new_int_var(settled, settled, names[-1])
    if suffix in (".mps", ".lp"):
        from cpmaze.generation.cpsat.linear import linear_text

        return linear_text(cp, suffix, first=names).encode()
    with TemporaryDirectory() as folder:
        path = Path(folder, "model" + suffix)
        if not cp.export_to_file(str(path)):
            raise CpmazeError(f"cannot write to the temporary folder {folder}")
        return path.read_bytes()

"""The one model: it serves windows, the whole grid, fixes, proofs, exports and `cpmaze.Model`."""

from __future__ import annotations

from ortools.sat.python.cp_model import CpModel

from cpmaze.generation.cpsat.blocking import Blocking
from cpmaze.generation.cpsat.colors import Colors
from cpmaze.generation.cpsat.literals import Logic
from cpmaze.generation.cpsat.window import Window
from cpmaze.generation.graph import Coloring


class MazeModel:
    """A colour for each cell, and the blocking constraints, ready to be posted as they are needed.

    `objective.py` adds decoys and traps to it, and `cuts.py` solves it.
    """

    def __init__(self, window: Window, exact: bool = False, cp: CpModel | None = None) -> None:
        self.window, self.cp = window, cp or CpModel()
        self.logic = Logic(self.cp, exact)
        self.colors = Colors(self.cp, window)
        self.blocking = Blocking(self.cp, window, self.colors)

    def hint_colors(self, coloring: Coloring) -> None:
        self.cp.clear_hints()  # type: ignore[no-untyped-call]
        for cell, literals in self.colors.of.items():
            for color, literal in literals.items():
                self.cp.add_hint(literal, color == coloring[cell])

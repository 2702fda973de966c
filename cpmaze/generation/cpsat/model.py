"""The one model: it serves small windows, the whole grid, proofs and exports."""

from __future__ import annotations

from ortools.sat.python.cp_model import CpModel

from cpmaze.generation.cpsat.blocking import Blocking
from cpmaze.generation.cpsat.colors import Colors
from cpmaze.generation.cpsat.window import Window


class MazeModel:
    """A colour for each cell, and the blocking constraints, ready to be posted as they are needed.

    `objective.py` adds decoys and traps to it, and `cuts.py` solves it.
    """

    def __init__(self, window: Window) -> None:
        self.window, self.cp = window, CpModel()
        self.colors = Colors(self.cp, window)
        self.blocking = Blocking(self.cp, window, self.colors)

    def hint_present_colors(self) -> None:
        for cell, literals in self.colors.of.items():
            for color, literal in literals.items():
                self.cp.add_hint(literal, color == self.window.coloring[cell])

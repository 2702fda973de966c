"""The decision variables: a colour for each cell of the window."""

from __future__ import annotations

from ortools.sat.python.cp_model import CpModel, CpSolver

from cpmaze.generation.cpsat.literals import Condition
from cpmaze.generation.cpsat.window import Window
from cpmaze.generation.graph import State


class Colors:
    """`of[cell][color]` says that a cell has a colour."""

    def __init__(self, cp: CpModel, window: Window) -> None:
        self._graph, self._coloring = window.graph, window.coloring
        self.of = {
            cell: {k: cp.new_bool_var(f"color_{self._graph.name(cell)}_{k}") for k in colors}
            for cell, colors in window.options.items()
        }
        for literals in self.of.values():
            cp.add_exactly_one(literals.values())
        # A cell has one colour, so its states can share a label, and a depth: they have one slot.
        # Only a colour that comes twice in the sequence gives it two states at once.
        self.slot = {state: self._slot(*state) for state in window.spans}

    def has(self, cell: int, color: int) -> Condition:
        if cell in self.of:
            return self.of[cell].get(color, False)
        return self._coloring[cell] == color

    def alive(self, state: State) -> Condition:
        """Whether the state's cell has the colour of its place in the sequence."""
        return self.has(state[0], self._graph.rule.cycle[state[1]])

    def read(self, solver: CpSolver) -> dict[int, int]:
        return {
            cell: next(color for color, literal in own.items() if solver.boolean_value(literal))
            for cell, own in self.of.items()
        }

    def _slot(self, cell: int, place: int) -> str:
        rank = self._graph.places[self._graph.rule.cycle[place]].index(place)
        return self._graph.name(cell) + (f"_again{rank}" if rank else "")

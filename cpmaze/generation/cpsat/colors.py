"""The decision variables: a colour for each cell of a window."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from cpmaze.generation.cpsat.logic import FALSE, TRUE, Literal, Logic
from cpmaze.generation.cpsat.solvers import Answer
from cpmaze.generation.graph import Coloring, State, StateGraph


class Colors:
    """`of[cell][color]` says that a cell has a colour. All other cells keep that of `coloring`."""

    def __init__(
        self,
        logic: Logic,
        graph: StateGraph,
        options: Mapping[int, Sequence[int]],
        coloring: Coloring,
    ) -> None:
        self.logic, self.graph, self.coloring = logic, graph, coloring
        self.of: dict[int, dict[int, Literal]] = {}
        for cell, colors in options.items():
            self.of[cell] = {
                color: logic.new(f"color_{self.name(cell)}_{color}", color == coloring[cell])
                for color in colors
            }
            logic.exactly_one(self.of[cell].values())

    def alive(self, state: State) -> Literal:
        cell, color = state[0], self.graph.rule.sequence[state[1]]
        if cell in self.of:
            return self.of[cell].get(color, FALSE)
        return TRUE if self.coloring[cell] == color else FALSE

    def name(self, cell: int) -> str:
        return "{}_{}".format(*self.graph.size.cell(cell))

    def slot(self, state: State) -> str:
        """The states of a cell that are never alive together share variables, under this name."""
        rank = self.graph.places[self.graph.rule.sequence[state[1]]].index(state[1])
        return self.name(state[0]) + (f"_again{rank}" if rank else "")

    def read(self, answer: Answer) -> dict[int, int]:
        return {
            cell: next(color for color, literal in options.items() if answer.holds(literal))
            for cell, options in self.of.items()
        }

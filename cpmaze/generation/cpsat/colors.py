"""The decision variables: a colour for each cell of a window, and the arcs that follow."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from random import Random

from ortools.sat.python import cp_model

from cpmaze.generation.cpsat.logic import OBJECTIVE_SCALE, Literal, Logic, Maybe
from cpmaze.generation.graph import StateGraph


class Colors:
    """`of[cell][color]` says that a cell has a colour with which it can be reached.

    `blank[cell]` says that it has none, and so no arcs. With an even number of colours that
    makes it a wall. With an odd number it is forbidden, unless `holes` are allowed for a proof.
    """

    def __init__(
        self,
        logic: Logic,
        graph: StateGraph,
        choices: Mapping[int, Iterable[int]],
        fixed: Sequence[int],
        holes: bool = False,
    ) -> None:
        self.logic = logic
        self.graph = graph
        self.fixed = fixed
        self.of: dict[int, dict[int, cp_model.IntVar]] = {}
        self.blank: dict[int, cp_model.IntVar] = {}
        for cell, colors in choices.items():
            self.of[cell] = {color: logic.new(color_name(graph, cell, color)) for color in colors}
            options = list(self.of[cell].values())
            wall = graph.wall_color(cell)
            if wall is not None or holes:
                self.blank[cell] = logic.new("" if wall is None else color_name(graph, cell, wall))
                options.append(self.blank[cell])
            logic.model.add_exactly_one(options)
        self.arcs: dict[tuple[int, int], Literal] = {}
        for cell in self.of:
            for near in graph.near_free[cell]:
                if near in self.of:
                    self._add_arc(cell, near)

    def has(self, cell: int, color: int) -> Maybe:
        """Whether a cell, in the window or not, has a colour, taken modulo their number."""
        color %= self.graph.colors
        if cell in self.of:
            return self.of[cell].get(color, False)
        return self.fixed[cell] == color

    def hint(self, coloring: Mapping[int, int] | Sequence[int]) -> None:
        self.logic.model.clear_hints()  # type: ignore[no-untyped-call]
        for cell, options in self.of.items():
            for color, literal in options.items():
                self.logic.model.add_hint(literal, color == coloring[cell])

    def break_ties(self, rng: Random) -> None:
        """Choose at random among equal optima, so that seeds differ and the search can drift."""
        for options in self.of.values():
            if options:
                self.logic.reward(rng.choice(list(options.values())), 1 / OBJECTIVE_SCALE)

    def read(self, solver: cp_model.CpSolver) -> dict[int, int]:
        chosen = {}
        for cell, options in self.of.items():
            live = [color for color, literal in options.items() if solver.boolean_value(literal)]
            chosen[cell] = live[0] if live else self.graph.wall_color(cell) or 0
        return chosen

    def _add_arc(self, tail: int, head: int) -> None:
        """An arc is true exactly when the move is legal."""
        pairs = [
            (here, there)
            for color, here in self.of[tail].items()
            if (there := self.of[head].get((color + 1) % self.graph.colors)) is not None
        ]
        if not pairs:
            return
        arc = self.arcs[tail, head] = self.logic.new()
        clause = self.logic.model.add_bool_or
        clause([~arc, *(here for here, _ in pairs)])
        for here, there in pairs:
            clause([~arc, ~here, there])
            clause([arc, ~here, ~there])


def color_name(graph: StateGraph, cell: int, color: int) -> str:
    row, col = graph.size.cell(cell)
    return f"color_{row}_{col}_{color}"

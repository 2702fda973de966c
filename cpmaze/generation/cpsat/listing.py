"""List the different colourings of a whole model. Many solutions share one, by their labels."""

from __future__ import annotations

import math
from collections.abc import Iterator

from cpmaze.generation.clock import Clock
from cpmaze.generation.cpsat.model import MazeModel
from cpmaze.generation.cpsat.solvers import solve_alone


def colorings(model: MazeModel) -> Iterator[dict[int, int]]:
    """Each answer splits those that are left by the first cell in which they differ from it. So
    the model never grows, as it would with a clause against each answer."""
    whole, cells = model.cp.clone(), list(model.colors.of.items())
    whole.clear_objective()  # type: ignore[no-untyped-call]

    def listed() -> Iterator[dict[int, int]]:
        # A part keeps an answer's colours in so many first cells, and has none of some in the next.
        parts: list[tuple[dict[int, int], int, list[int]]] = [({}, 0, [])]
        while parts:
            (colors, kept, used), cp = parts.pop(), whole.clone()
            cp.add_bool_and([literals[colors[cell]] for cell, literals in cells[:kept]])
            cp.add_bool_and([~cells[kept][1][color] for color in used])
            if (answer := solve_alone(cp, Clock(), math.inf)).solved:
                yield (colors := model.colors.read(answer.solver))
                for place, (cell, literals) in enumerate(cells[kept:], kept):
                    if len(barred := [*used * (place == kept), colors[cell]]) < len(literals):
                        parts.append((colors, place, barred))

    return listed()

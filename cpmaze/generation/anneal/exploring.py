"""Follow the walkers through the area around a window, as it would be with other colours."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from cpmaze.generation.anneal.area_graph import (
    AreaGraph,
    flood_origins,
    flood_turns,
    make_area,
    surround,
)
from cpmaze.generation.anneal.compiler import Array, kernel
from cpmaze.generation.anneal.tables import SurveyArrays, Tables


class Explored(NamedTuple):
    area: AreaGraph
    origin: Array  # see `flood_origins`
    turns: Array  # see `flood_turns`
    before: Array  # the turns under the present colours; empty if no others were given
    is_unique: bool


@kernel
def explore(
    tables: Tables, survey: SurveyArrays, coloring: Array, window: Array, colors: Array
) -> Explored:
    """With no `colors`, nobody can enter the window. With no window, the area is the whole grid."""
    area = make_area(tables, survey, coloring, surround(tables, window), len(window))
    present, alive = np.full(len(area.cell), True), np.full(len(area.cell), True)
    for i in range(len(window)):
        for node in range(area.first[i], area.first[i + 1]):
            color = tables.sequence[area.place[node]]
            present[node] = color == coloring[window[i]]
            alive[node] = i < len(colors) and color == colors[i]
    origin, is_unique = flood_origins(area, alive), True
    for node in range(len(alive)):
        if alive[node] and origin[0, node] + origin[1, node] < tables.route.shape[1] - 1:
            is_unique = False
    turns = flood_turns(tables, area, alive)
    before = flood_turns(tables, area, present) if len(colors) else turns[:0]
    return Explored(area, origin, turns, before, is_unique)

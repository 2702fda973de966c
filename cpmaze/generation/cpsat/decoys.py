"""The reward for cells that a walker can reach, and for wrong turns that look right."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping

from cpmaze.generation.cpsat.colors import Colors
from cpmaze.generation.cpsat.logic import Literal, Maybe
from cpmaze.generation.search.flow import View, chances


def reward_lures(colors: Colors, view: View, weight: float) -> None:
    """Reward wrong turns by how likely a walker is to take them: above all, those that point at
    the far end more than the true step does."""
    for cell, options in colors.of.items():
        for color, literal in options.items():
            if turns := view.entries[cell][color]:
                colors.logic.reward(literal, weight * sum(chances(turns)) / 2)


def reward_reach(colors: Colors, view: View, origins: Mapping[int, int], weight: float) -> None:
    """Reward each reached cell, in the window and around it.

    A fixed cell that only the window can feed is *dependent*. Dependent cells that are fed
    through the same rim cells count as one node, numbered by minus the bit mask of those.
    """
    graph, logic, fixed = colors.graph, colors.logic, colors.fixed
    dependent = {cell for cell, origin in origins.items() if origin == graph.last}
    feeds = [
        (cell, near, literal)
        for cell in colors.of
        for near in graph.near_free[cell]
        if near in dependent and (literal := colors.has(cell, fixed[near] - view.way)) is not False
    ]
    sources = view.sources(fixed, sorted({near for _, near, _ in feeds}), dependent)
    ways_in: dict[int, list[tuple[int, Maybe]]] = {cell: [] for cell in colors.of}
    for cell, near, literal in feeds:
        ways_in.setdefault(-sources[near], []).append((cell, literal))
    rim_nodes = [node for node in ways_in if node < 0]

    def upstream(mask: int) -> list[int]:
        return [node for node in rim_nodes if -node & mask == -node]

    for node in rim_nodes:
        ways_in[node] += [(other, True) for other in upstream(-node) if other != node]
    for ends, arc in colors.arcs.items():
        tail, head = ends[:: view.way]
        ways_in[head].append((tail, arc))
    for cell in colors.of:
        ways_in[cell] += [
            (-sources[near], colors.has(cell, fixed[near] + view.way))
            for near in graph.near_free[cell]
            if -sources.get(near, 0) in rim_nodes
        ]

    roots = {cell: _entered_directly(colors, view, cell, origins) for cell in colors.of}
    reached = _add_forest(colors, ways_in, roots)
    for cell in colors.of:
        logic.reward(reached[cell], weight)
    for mask, count in Counter(sources.values()).items():
        feeders = [-mask] if -mask in reached else upstream(mask)
        logic.reward(logic.any_of(reached[node] for node in feeders), weight * count)


def _entered_directly(
    colors: Colors, view: View, cell: int, origins: Mapping[int, int]
) -> list[Literal]:
    """The colours with which a cell is entered from the route, or from a reached fixed cell."""
    graph = colors.graph
    fed = {
        (colors.fixed[near] + view.way) % graph.colors
        for near in graph.near_free[cell]
        if origins.get(near, graph.last) < graph.last
    }
    return [
        literal
        for color, literal in colors.of[cell].items()
        if color in fed or view.entries[cell][color]
    ]


def _add_forest(
    colors: Colors,
    ways_in: Mapping[int, list[tuple[int, Maybe]]],
    roots: Mapping[int, list[Literal]],
) -> dict[int, Literal]:
    """A reached node is a root or has a reached parent. Rising depths keep loops from feeding
    themselves."""
    logic, model = colors.logic, colors.logic.model
    reached: dict[int, Literal] = {node: logic.new() for node in ways_in}
    depth = {node: model.new_int_var(0, len(ways_in), "") for node in ways_in}
    for node, options in ways_in.items():
        parents = []
        for source, legal in options:
            if legal is not False:
                parent = logic.new()
                model.add_bool_and([reached[source], legal]).only_enforce_if(parent)
                model.add(depth[source] < depth[node]).only_enforce_if(parent)
                parents.append(parent)
        model.add_bool_or([~reached[node], *roots.get(node, []), *parents])
    return reached

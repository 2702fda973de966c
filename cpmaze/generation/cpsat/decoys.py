"""Which cells a walker can reach, as a forest that grows from the wrong turns."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping

from cpmaze.generation.cpsat.logic import FALSE, Literal, Logic
from cpmaze.generation.cpsat.model import WindowModel, unpack

WAYS = ("forward", "backward")
# For a slot and a possible parent: each pair of (its own, the parent's) literals that makes a move.
WaysIn = Mapping[str, Mapping[str, list[tuple[Literal, Literal]]]]


def reached_cells(model: WindowModel, view: int, lured: bool = False) -> list[tuple[Literal, int]]:
    """A literal for each group of cells that depends on the window, with their number.

    With `lured`, only the turns that a goal-seeking walker is sure to take count.
    """
    patch, nodes, logic = model.snapshot.patch, model.nodes, model.logic
    roots: dict[str, list[Literal]] = {node.slot: [] for node in nodes}
    ways_in: WaysIn = {slot: defaultdict(list) for slot in roots}
    end = model.graph.route[0 if view else -1]
    arrived = {number for number, (cell, _) in enumerate(model.states) if cell == end}
    fed = (patch.lured if lured else patch.fed)[view].tolist()
    for node, is_root, parents in zip(nodes, fed, model.arcs[1 - view], strict=True):
        if is_root:
            roots[node.slot].append(node.alive)
        elif node.alive != FALSE:
            for parent in (nodes[number] for number in parents if number not in arrived):
                if parent.alive != FALSE:
                    ways_in[node.slot][parent.slot].append((node.alive, parent.alive))
    name = f"{'lured' if lured else 'reached'}_{WAYS[view]}"
    reached = _add_forest(logic, name, roots, ways_in)
    groups = patch.groups
    columns = groups.views.tolist(), groups.base.tolist(), groups.cells.tolist()
    return [
        (logic.any_of(f"{name}_group{i}", (reached[nodes[n].slot] for n in members)), int(cells))
        for i, (side, base, cells, members) in enumerate(
            zip(*columns, unpack(groups.members), strict=True)
        )
        if side == view and cells and not base
    ]


def _add_forest(
    logic: Logic, name: str, roots: Mapping[str, list[Literal]], ways_in: WaysIn
) -> dict[str, Literal]:
    """A reached slot is a root or has a reached parent. Rising depths keep loops from feeding
    themselves."""
    parent_now, depth_now = _present_forest(logic, roots, ways_in)
    reached = {slot: logic.new(f"{name}_{slot}", slot in depth_now) for slot in roots}
    depth = {s: logic.new(f"{name}_{s}_depth", depth_now.get(s, 0), 0, len(roots)) for s in roots}
    for slot, parents in ways_in.items():
        chosen = []
        for parent, pairs in parents.items():
            arc = logic.new(f"{name}_{slot}_from_{parent}", parent_now.get(slot) == parent)
            logic.clause(~arc, reached[parent])
            logic.clause(~arc, *(own for own, _ in pairs))
            for own, other in pairs:
                logic.clause(~arc, ~own, other)
            logic.linear({depth[slot]: 1, depth[parent]: -1}, 1, when=[arc])
            chosen.append(arc)
        logic.clause(~reached[slot], *roots[slot], *chosen)
    return reached


def _present_forest(
    logic: Logic, roots: Mapping[str, list[Literal]], ways_in: WaysIn
) -> tuple[dict[str, str], dict[str, int]]:
    """For the hint: each reached slot's parent and depth."""
    children = defaultdict(list)
    for slot, parents in ways_in.items():
        for parent, pairs in parents.items():
            if any(logic.holds(own) and logic.holds(other) for own, other in pairs):
                children[parent].append(slot)
    queue = [slot for slot, literals in roots.items() if any(map(logic.holds, literals))]
    parent_of, depth = {}, dict.fromkeys(queue, 0)
    for parent in queue:
        for slot in children[parent]:
            if slot not in depth:
                parent_of[slot], depth[slot] = parent, depth[parent] + 1
                queue.append(slot)
    return parent_of, depth

"""The variables and constraints of one window. `objectives.py` says what to maximise."""

from __future__ import annotations

from itertools import pairwise

from cpmaze.generation.anneal.rim import Lists
from cpmaze.generation.cpsat.blocking import Blocking, Link, Node
from cpmaze.generation.cpsat.colors import Colors
from cpmaze.generation.cpsat.logic import TRUE, Logic
from cpmaze.generation.search.draft import Snapshot
from cpmaze.puzzle.rules import HOLE


class WindowModel:
    """Its nodes are the patch's. Blocking constraints are prepared, but posted by the cut loop."""

    def __init__(self, snapshot: Snapshot, scale: float) -> None:
        self.snapshot, self.graph, self.logic = snapshot, snapshot.graph, Logic(scale)
        patch, coloring = snapshot.patch, snapshot.totals.coloring.tobytes()
        self.cells: list[int] = patch.cells.tolist()
        self.options = dict(zip(self.cells, unpack(patch.options), strict=True))
        for cell, colors in self.options.items():
            if coloring[cell] not in (*colors, HOLE):  # one wall stands for all
                colors[-1] = coloring[cell]
        self.colors = Colors(self.logic, self.graph, self.options, coloring)
        places = unpack(Lists(patch.first, patch.place))
        self.states = [
            (c, place) for c, own in zip(self.cells, places, strict=True) for place in own
        ]
        self.nodes = self._nodes()
        arcs = unpack(patch.arcs)
        self.arcs = arcs[0::2], arcs[1::2]  # by view and node
        links = (Link(tail, head) for tail, heads in enumerate(self.arcs[0]) for head in heads)
        self.blocking = Blocking(self.logic, self.nodes, links)

    def _nodes(self) -> list[Node]:
        forward, backward = self.snapshot.patch.origin.tolist()
        named = [(self.colors.slot(state), self.colors.alive(state)) for state in self.states]
        named += [(f"port{number}", TRUE) for number in range(len(forward) - len(named))]
        return [
            Node(slot, alive, min(most, self.graph.last - back), most)
            for (slot, alive), most, back in zip(named, forward, backward, strict=True)
        ]


def unpack(lists: Lists) -> list[list[int]]:
    items = lists.items.tolist()
    return [items[start:end] for start, end in pairwise(lists.start.tolist())]

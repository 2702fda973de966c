"""An area: the part of a maze that a search looks at. On a small grid it is all of it.

On a large one its size is bounded, and a survey stands in for the rest, so that a window costs the
same on any grid.
"""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator, Sequence
from typing import NamedTuple

from cpmaze.generation.aims import TIED
from cpmaze.generation.graph import WAYS, Coloring, State, StateGraph

Moves = dict[State, list[State]]


class Turn(NamedTuple):
    """A wrong turn. Steps count from the walker's own end."""

    step: int
    cell: int  # the first that it enters
    appeal: int


class Survey:
    """What an area needs to know of the alive states just outside it."""

    def __init__(self) -> None:
        self.label: dict[State, int] = {}  # a route index that never rises along a move
        # By view and state: the earliest wrong turns that lead there.
        self.turns: list[dict[State, list[Turn]]] = [{}, {}]


class Area:
    """Its `origins` and `turns` are, for each view, the ways into its states from the route and
    from the rest of the maze, earliest first."""

    def __init__(
        self, graph: StateGraph, cells: Iterable[int], survey: Survey, coloring: Coloring
    ) -> None:
        self.graph, self.cells = graph, dict.fromkeys(cells)
        self.origins: list[list[tuple[int, State]]] = []
        self.turns: list[list[tuple[Turn, State]]] = []
        self.steps: list[set[int]] = []  # those with a turn straight into the area
        border = {near for cell in self.cells for near in graph.near[cell]}
        for view in range(2):
            self._add_view(view, sorted(border), survey, coloring)

    def alive(self, coloring: Coloring, without: Container[int] = ()) -> list[State]:
        states = self.graph.decoy_states
        return [s for c in self.cells if c not in without for s in states(c, coloring[c])]

    def moves(self, states: Sequence[State]) -> tuple[Moves, Moves]:
        """For each view, the moves among these states."""
        forward: Moves = {state: [] for state in states}
        backward: Moves = {state: [] for state in states}
        following = self.graph.following
        for state, ahead in forward.items():
            for other in following(state):
                if other in backward:
                    ahead.append(other)
                    backward[other].append(state)
        return forward, backward

    def earliest(self, view: int, moves: Moves, stops: Container[int] = ()) -> dict[State, int]:
        """The earliest step that leads to each state, without passing through the cells `stops`."""
        found: dict[State, int] = {}
        for step, first in self.origins[view]:
            if first in moves and first not in found:
                found[first], queue = step, [first]
                for state in queue:
                    if state[0] not in stops:
                        for ahead in moves[state]:
                            if ahead not in found:
                                found[ahead] = step
                                queue.append(ahead)
        return found

    def stop_at_end(self, view: int, moves: Moves) -> Moves:
        """A walk ends on an echo of the route's far end too."""
        echoes = self.graph.echoes(self.graph.route[view - 1])
        return moves | {state: [] for state in echoes if state in moves}

    def _add_view(self, view: int, border: list[int], survey: Survey, coloring: Coloring) -> None:
        graph, last = self.graph, self.graph.last
        origins: list[tuple[int, State]] = []
        turns: list[tuple[Turn, State]] = []
        for cell in border:
            if cell in graph.index:
                step = last - graph.index[cell] if view else graph.index[cell]
                firsts = self._entered(view, graph.route_states[graph.index[cell]])
                for first in firsts if step < last else ():
                    origins.append((step, first))
                    turns.append((Turn(step, first[0], _appeal(graph, view, step, first)), first))
            for state in () if cell in self.cells else graph.states(cell, coloring[cell]):
                for first in self._entered(view, state) if state in survey.label else ():
                    label = survey.label[state]
                    origins.append((last - label if view else label, first))
                    # A turn that begins in the area must prove anew where it leads.
                    known = survey.turns[view].get(state, ())
                    turns += [(turn, first) for turn in known if turn.cell not in self.cells]
        if view:  # to get to an echo of the goal is to arrive
            origins += [(0, state) for state in graph.echoes(graph.route[-1])]
        self.origins.append(sorted(origins))
        self.turns.append(sorted(turns))
        self.steps.append({turn.step for turn, _ in turns if turn.cell in self.cells})

    def _entered(self, view: int, state: State) -> Iterator[State]:
        """The area's states that could follow this one."""
        graph = self.graph
        place = graph.onward[WAYS[view]][state[1]]
        color = graph.rule.cycle[place]
        for near in graph.near[state[0]]:
            if near in self.cells and (near, place) in graph.decoy_states(near, color):
                yield near, place


def whole_area(graph: StateGraph) -> Area:
    return Area(
        graph, [*graph.free, *filter(graph.echoes, graph.route)], Survey(), graph.route_coloring()
    )


def surroundings(graph: StateGraph, cells: Sequence[int], count: int) -> list[int]:
    """These cells, and then so many of the nearest ones that a decoy could pass through."""
    found, seen = list(cells), set(cells)
    for cell in found:
        if len(found) >= len(cells) + count:
            break
        for near in graph.near[cell]:
            if near not in seen and (near not in graph.index or graph.echoes(near)):
                seen.add(near)
                found.append(near)
    return found


def _appeal(graph: StateGraph, view: int, step: int, first: State) -> int:
    place, distance = graph.size.cell, graph.grid.geometry.distance
    goal, right = graph.route[view - 1], graph.route[~(step + 1) if view else step + 1]
    gain = distance(place(right), place(goal)) - distance(place(first[0]), place(goal))
    return TIED + (gain > 0) - (gain < 0)

"""The model's input: the cells to colour, and what the rest of the maze means to them.

With every off-route cell in the window, the rest is just the route.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cpmaze.generation.graph import Coloring, State, StateGraph

# A legal move between two states of the window, or a walk between them over fixed cells.
Link = tuple[State, State]


class Span(NamedTuple):
    """How a state is joined to the route by fixed cells alone, as indices of the route."""

    exit: int  # the latest that it leads to, or 0
    entry: int  # the earliest that leads to it, or the goal's


@dataclass(frozen=True)
class Approach:
    """How a walker from one end gets into the window, and what lies beyond it."""

    entries: Collection[State]  # those that it gets to by fixed cells alone
    links: Sequence[Link]  # in the walker's direction, to states that are no entries
    beyond: Mapping[tuple[State, ...], int]  # how many fixed cells only these states lead to


@dataclass(frozen=True)
class Window:
    """Pairs hold the view of a walker from the start, and then that of one from the goal."""

    graph: StateGraph
    coloring: Coloring  # the present maze; the cells outside `options` keep their colours
    options: Mapping[int, Sequence[int]]  # each cell's colours to choose from
    spans: Mapping[State, Span]  # for each state that those colours can give
    links: Sequence[Link]
    reach: Sequence[Approach] = ()  # a pair, for all wrong turns
    lures: Sequence[Approach] = ()  # a pair, for those that a goal-seeking walker is sure to take
    steps: Sequence[Sequence[int]] = ()  # a pair: the steps whose traps the window can change

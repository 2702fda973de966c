"""The blocking model: labels that never rise along a legal move forbid every bypass."""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Container, Mapping
from itertools import filterfalse, pairwise

from ortools.sat.python.cp_model import CpModel, IntVar

from cpmaze.generation.cpsat.colors import Colors
from cpmaze.generation.cpsat.literals import Condition
from cpmaze.generation.cpsat.window import Link, Span, Window
from cpmaze.generation.graph import State


class Blocking:
    """An alive state's label is a route index within its span. A bypass leaves the route before it
    comes back, so somewhere along it the label would have to rise."""

    def __init__(self, cp: CpModel, window: Window, colors: Colors) -> None:
        self._cp, self._colors = cp, colors
        self._spans = spans = _ranked(window.spans)
        self._top = max((span.entry for span in spans.values()), default=0)
        # Along the other links, the spans alone keep the label from rising.
        self._waiting = [(a, b) for a, b in window.links if spans[b].entry > spans[a].exit]
        self._labels: dict[str, IntVar] = {}
        self._sharing = defaultdict(list)
        for state, slot in colors.slot.items():
            self._sharing[slot].append(state)

    def post(self, link: Link, *conditions: Condition) -> None:
        tail, head = link
        both = self._colors.alive(tail), self._colors.alive(head)
        self._cp.add(self._label(head) <= self._label(tail)).only_enforce_if(*both, *conditions)

    def post_all(self) -> None:
        for link in self.take(lambda _: True):
            self.post(link)

    def post_at(self, cells: Container[int]) -> int:
        """Post the waiting links at these cells, in whatever colours, and count them."""
        links = self.take(lambda link: link[0][0] in cells or link[1][0] in cells)
        for link in links:
            self.post(link)
        return len(links)

    def take(self, wanted: Callable[[Link], bool]) -> list[Link]:
        """Those of the waiting links that the caller will post."""
        taken = list(filter(wanted, self._waiting))
        self._waiting = list(filterfalse(wanted, self._waiting))
        return taken

    def _label(self, state: State) -> IntVar:
        slot = self._colors.slot[state]
        if slot not in self._labels:
            label = self._labels[slot] = self._cp.new_int_var(0, self._top, f"label_{slot}")
            for other in self._sharing[slot]:
                if (span := self._spans[other]) != (0, self._top):
                    within = self._cp.add_linear_constraint(label, *span)
                    within.only_enforce_if(self._colors.alive(other))
        return self._labels[slot]


def _ranked(spans: Mapping[State, Span]) -> dict[State, Span]:
    """All that matters is whether one state's exit lies past another's entry. Ranks that keep just
    those comparisons make a handful of labels do for thousands of route indices."""
    exits, entries = ({(span[side], side) for span in spans.values()} for side in (0, 1))
    rises = [at for (_, a), (at, b) in pairwise(sorted(exits | entries)) if a > b]
    return {
        state: Span(bisect_right(rises, span.exit), bisect_right(rises, span.entry))
        for state, span in spans.items()
    }

"""The blocking model: labels that never rise along a legal move forbid every bypass."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from cpmaze.generation.cpsat.colors import Colors
from cpmaze.generation.cpsat.logic import Literal
from cpmaze.generation.cpsat.rim import Detour, Span


class Link(NamedTuple):
    """When all of `conditions` hold, a walker can get from `tail` to `head`."""

    tail: int
    head: int
    conditions: list[Literal]
    is_detour: bool


class Blocking:
    """Holds the blocking constraints of a window until they are posted."""

    def __init__(
        self, colors: Colors, spans: Mapping[int, Mapping[int, Span]], detours: Sequence[Detour]
    ) -> None:
        self._model = colors.logic.model
        self._colors = colors
        self._spans = spans
        self._thresholds = _thresholds(span for cell in spans.values() for span in cell.values())
        top = len(self._thresholds)
        self._labels = {cell: self._model.new_int_var(0, top, "") for cell in spans}
        self._bounded: set[int] = set()
        self._waiting = [Link(*ends, [arc], False) for ends, arc in colors.arcs.items()] + [
            Link(a, b, [colors.of[a][first], colors.of[b][second]], True)
            for a, first, b, second in detours
        ]
        if not top:  # one label suits every cell, so no bypass can pass through this window
            self._waiting = []

    def post(self, wanted: Callable[[Link], bool]) -> int:
        """Post the waiting constraints of some links, and count them."""
        posted = [link for link in self._waiting if wanted(link)]
        self._waiting = [link for link in self._waiting if not wanted(link)]
        for tail, head, conditions, _ in posted:
            self._bound_label(tail)
            self._bound_label(head)
            self._model.add(self._labels[head] <= self._labels[tail]).only_enforce_if(conditions)
        return len(posted)

    def post_all(self) -> int:
        return self.post(lambda _: True)

    def post_at(self, cells: Container[int]) -> int:
        """The lifted cut: the constraints of all links at a rival's cells."""
        return self.post(lambda link: link.tail in cells or link.head in cells)

    def _bound_label(self, cell: int) -> None:
        if cell in self._bounded:
            return
        self._bounded.add(cell)
        for color, span in self._spans[cell].items():
            least, most = (bisect_right(self._thresholds, end) for end in span)
            if least > 0 or most < len(self._thresholds):
                bounds = self._model.add_linear_constraint(self._labels[cell], least, most)
                bounds.only_enforce_if(self._colors.of[cell][color])


def _thresholds(spans: Iterable[Span]) -> list[int]:
    """The few route indices at which labels need to differ.

    All that matters is whether one span's `least` lies above another's `most`. Ranking indices by
    these thresholds keeps each such comparison, with a handful of labels in place of thousands.
    """
    ends = sorted({end for span in spans for end in ((span.least, False), (span.most, True))})
    return [
        index for (_, after_most), (index, is_most) in pairwise(ends) if after_most and not is_most
    ]

"""The blocking model: labels that never rise along a legal move forbid every bypass."""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from cpmaze.generation.cpsat.logic import TRUE, Literal, Logic


class Node(NamedTuple):
    """A state, or a port. Its label lies between the latest route index that it leads to, and
    the earliest that leads to it, by moves that the model does not hold."""

    slot: str
    alive: Literal
    least: int
    most: int


class Link(NamedTuple):
    """A move between two numbered nodes, which is legal if both are alive and it is `unfenced`."""

    tail: int
    head: int
    unfenced: Literal = TRUE


class Blocking:
    """Holds the constraints of links until they are posted."""

    def __init__(self, logic: Logic, nodes: Sequence[Node], links: Iterable[Link]) -> None:
        self._logic, self._nodes = logic, nodes
        self._waiting = [link for link in links if nodes[link.head].most > nodes[link.tail].least]
        self._thresholds = _thresholds(nodes)
        self._present = self._present_labels()
        self._labels: dict[str, int] = {}
        self._sharing: defaultdict[str, list[Node]] = defaultdict(list)
        for node in nodes:
            self._sharing[node.slot].append(node)
        if not self._thresholds:  # one label suits every node, so no bypass can pass through
            self._waiting = []

    def post(self, wanted: Callable[[Link], bool]) -> int:
        """Post the waiting constraints of some links, and count them."""
        posted = [link for link in self._waiting if wanted(link)]
        self._waiting = [link for link in self._waiting if not wanted(link)]
        for link in posted:
            tail, head = self._nodes[link.tail], self._nodes[link.head]
            fall = {self._label(tail.slot): 1, self._label(head.slot): -1}
            self._logic.linear(fall, 0, when=(tail.alive, head.alive, link.unfenced))
        return len(posted)

    def post_all(self) -> int:
        return self.post(lambda _: True)

    def post_at(self, slots: Container[str]) -> int:
        """The lifted cut: the constraints of all links at a rival's cells, in any colours."""
        nodes = self._nodes
        return self.post(
            lambda link: nodes[link.tail].slot in slots or nodes[link.head].slot in slots
        )

    def _label(self, slot: str) -> int:
        if slot not in self._labels:
            top, present = len(self._thresholds), self._rank(self._present.get(slot, 0))
            label = self._labels[slot] = self._logic.new(f"label_{slot}", present, 0, top)
            for node in self._sharing[slot]:
                least, most = self._rank(node.least), self._rank(node.most)
                if least > 0 or most < top:
                    self._logic.linear({label: 1}, least, most, when=[node.alive])
        return self._labels[slot]

    def _rank(self, index: int) -> int:
        return bisect_right(self._thresholds, index)

    def _present_labels(self) -> dict[str, int]:
        """For the hint: the earliest route index that leads to each alive node."""
        holds, ahead = self._logic.holds, defaultdict(list)
        alive = {number for number, node in enumerate(self._nodes) if holds(node.alive)}
        for tail, head, unfenced in self._waiting:
            if head in alive and holds(unfenced):
                ahead[tail].append(head)
        labels: dict[str, int] = {}
        for most, source in sorted((self._nodes[number].most, number) for number in alive):
            queue = [source]
            for number in queue:
                if self._nodes[number].slot not in labels:
                    labels[self._nodes[number].slot] = most
                    queue += ahead[number]
        return labels


def _thresholds(nodes: Iterable[Node]) -> list[int]:
    """The few route indices at which labels need to differ.

    All that matters is whether one node's `least` lies above another's `most`. Ranking indices by
    these thresholds keeps each such comparison, with a handful of labels in place of thousands.
    """
    ends = sorted({end for node in nodes for end in ((node.least, False), (node.most, True))})
    return [
        index for (_, after_most), (index, is_most) in pairwise(ends) if after_most and not is_most
    ]

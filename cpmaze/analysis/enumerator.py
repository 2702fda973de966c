"""List the simple paths of a directed graph, in depth-first order, in linear time per path.

Plain backtracking is exponential even on a unique maze, because a good maze is full of loops
that lead nowhere. Here the search only ever branches to a node that is *viable*: one that can still
reach the target without touching the path so far.
"""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterator, Sequence

Successors = Callable[[int], Sequence[int]]
BLOCKED, VIABLE = 1, 2


def simple_paths(
    successors: Successors, predecessors: Successors, source: int, target: int, nodes: int
) -> Iterator[list[int]]:
    """Yield every path from `source` to `target` that repeats no node. The nodes are indices of a
    list of so many, and so may be negative."""
    path = _Path(nodes)
    branch: int | None = source
    while branch is not None and _descend(successors, path, branch, target):
        yield [*path.nodes, target]
        branch = _backtrack(predecessors, path, target)


class _Path:
    """It may run through millions of cells, so it keeps them in arrays."""

    def __init__(self, size: int) -> None:
        self.nodes, self._size = array("q"), size
        self._untried, self._bases = array("q"), array("q")  # each node's steps begin at its base

    def push(self, node: int, steps: Sequence[int]) -> None:
        self.nodes.append(node)
        self._bases.append(len(self._untried))
        self._untried.extend(reversed(steps))

    def pop(self) -> int:
        """Drop the last node, whose steps have all been tried."""
        self._bases.pop()
        return self.nodes.pop()

    def step(self, marks: bytearray, wanted: int) -> int | None:
        """The last node's next untried step that has this mark."""
        untried, base = self._untried, self._bases[-1]
        while len(untried) > base:
            if marks[ahead := untried.pop()] == wanted:
                return ahead
        return None

    def marks(self) -> bytearray:
        marks = bytearray(self._size)
        for node in self.nodes:
            marks[node] = BLOCKED
        return marks


def _descend(successors: Successors, path: _Path, node: int, target: int) -> bool:
    """Extend the path through `node` until the next step is the target."""
    seen = path.marks()
    step: int | None = node
    while step != target:
        if step is None:
            path.pop()
            if not path.nodes:
                return False
        else:
            seen[step] = BLOCKED
            path.push(step, successors(step))
        step = path.step(seen, 0)
    return True


def _backtrack(predecessors: Successors, path: _Path, target: int) -> int | None:
    """Shorten the path until its end has an untried step that is viable, and return that step."""
    marks = path.marks()
    # Each node that leaves the path is viable, since it led to the target, so the viable only grow.
    freed = target
    while path.nodes:
        marks[freed] = VIABLE
        stack = [freed]
        while stack:
            for behind in predecessors(stack.pop()):
                if not marks[behind]:
                    marks[behind] = VIABLE
                    stack.append(behind)
        if (ahead := path.step(marks, VIABLE)) is not None:
            return ahead
        freed = path.pop()
    return None

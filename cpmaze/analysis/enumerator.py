"""List the simple paths of a directed graph, in depth-first order, in linear time per path.

Plain backtracking is exponential even on a unique maze, because a good maze is full of loops
that lead nowhere. Here the search only ever branches to a node that is *viable*: one that can still
reach the target without touching the path so far.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

Successors = Callable[[int], Iterable[int]]


def simple_paths(
    successors: Successors, predecessors: Successors, source: int, target: int
) -> Iterator[list[int]]:
    """Yield every path from `source` to `target` that repeats no node."""
    path: list[int] = []
    untried: list[Iterator[int]] = []
    branch: int | None = source
    while branch is not None and _descend(successors, path, untried, branch, target):
        yield [*path, target]
        branch = _backtrack(predecessors, path, untried, target)


def _descend(
    successors: Successors, path: list[int], untried: list[Iterator[int]], node: int, target: int
) -> bool:
    """Extend the path through `node` until the next step is the target."""
    seen = set(path)
    step: int | None = node
    while step != target:
        if step is None:
            path.pop()
            untried.pop()
            if not path:
                return False
        else:
            seen.add(step)
            path.append(step)
            untried.append(iter(successors(step)))
        step = next((ahead for ahead in untried[-1] if ahead not in seen), None)
    return True


def _backtrack(
    predecessors: Successors,
    path: list[int],
    untried: list[Iterator[int]],
    target: int,
) -> int | None:
    """Shorten the path until its end has an untried step that is viable, and return that step."""
    blocked = set(path)
    viable: set[int] = set()
    # Each node that leaves the path is viable, since it led to the target, so `viable` only grows.
    freed = target
    while path:
        viable.add(freed)
        queue = [freed]
        for node in queue:
            for behind in predecessors(node):
                if behind not in viable and behind not in blocked:
                    viable.add(behind)
                    queue.append(behind)
        for ahead in untried[-1]:
            if ahead in viable:
                return ahead
        untried.pop()
        freed = path.pop()
        blocked.remove(freed)
    return None

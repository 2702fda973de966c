"""The cut loop: solve, look for rivals, stop if there are none, else cut."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice, pairwise

from cpmaze.analysis.enumerator import simple_paths
from cpmaze.generation.cpsat.model import WindowModel
from cpmaze.generation.cpsat.solvers import Answer

MAX_RIVALS = 20  # listed in one round
# Making and loading a model takes time that CP-SAT does not count.
WORK_PER_ITEM = 1.5e-5

Bypass = tuple[int, ...]  # its nodes


@dataclass(frozen=True)
class Outcome:
    """One round. `colors` is None unless it found a solution with no rival."""

    answer: Answer
    colors: dict[int, int] | None
    rivals: int
    cuts: int
    work: float


def cut_loop(
    model: WindowModel, mode: str, work: float, solve: Callable[[float], Answer]
) -> Iterator[Outcome]:
    """`work` bounds all rounds together, and `solve` is given what is left of it."""
    post_up_front(model, mode)
    while work > 0:
        answer = solve(work)
        spent = answer.work + WORK_PER_ITEM * model.logic.size
        work -= spent
        rivals = find_rivals(model, answer) if answer.values else []
        if not rivals:
            yield Outcome(answer, model.colors.read(answer) if answer.values else None, 0, 0, spent)
            return
        cut = plain_cut if mode == "paths" else lifted_cut
        bypasses = sorted({bypass for rival in rivals for bypass in rival})
        yield Outcome(answer, None, len(rivals), sum(cut(model, b) for b in bypasses), spent)


def post_up_front(model: WindowModel, mode: str) -> None:
    """`lazy` posts the constraints that nearly always bind: those of moves beside the route."""
    if mode == "eager":
        model.blocking.post_all()
    elif mode == "lazy":
        graph = model.graph
        shore = {
            node
            for node, (cell, _) in enumerate(model.states)
            if any(near in graph.index for near in graph.near[cell])
        }
        model.blocking.post(lambda link: link.tail in shore or link.head in shore)


def find_rivals(model: WindowModel, answer: Answer) -> list[list[Bypass]]:
    """Run the DFS enumerator on the maze as the window sees it, and give each rival's bypasses.

    Fixed stretches shrink to single arcs. Route index i is the node ~i, which is negative.
    """
    last = model.graph.last
    alive = {n: node for n, node in enumerate(model.nodes) if answer.holds(node.alive)}
    stops = sorted({0, last, *(end for node in alive.values() for end in (node.least, node.most))})
    arcs = [(~a, ~b) for a, b in pairwise(stops)]
    arcs += [(~node.most, n) for n, node in alive.items()]
    arcs += [(n, ~node.least) for n, node in alive.items()]
    arcs += [(tail, head) for tail in alive for head in model.arcs[0][tail] if head in alive]
    ahead, behind = defaultdict(list), defaultdict(list)
    for tail, head in arcs:
        ahead[tail].append(head)
        behind[head].append(tail)
    paths = simple_paths(ahead.__getitem__, behind.__getitem__, ~0, ~last)
    next(paths)  # the route itself: its arcs come first
    return [_bypasses(path) for path in islice(paths, MAX_RIVALS)]


def lifted_cut(model: WindowModel, bypass: Bypass) -> bool:
    """Post the blocking constraints at the bypass's cells. False if another cut just did."""
    return model.blocking.post_at({model.nodes[node].slot for node in bypass}) > 0


def plain_cut(model: WindowModel, bypass: Bypass) -> bool:
    """Forbid this one bypass: not all of its cells keep their colours, so not all of its moves."""
    model.logic.clause(*{~model.nodes[node].alive for node in bypass})
    return True


def _bypasses(rival: list[int]) -> list[Bypass]:
    """The parts of a rival that leave the route and meet it further on."""
    on_route = [place for place, node in enumerate(rival) if node < 0]
    return [
        tuple(rival[a + 1 : b])
        for a, b in pairwise(on_route)
        if b > a + 1 and ~rival[b] > ~rival[a]
    ]

"""The cut loop: solve, look for rivals, stop if there are none, else cut."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

from cpmaze.analysis.enumerator import simple_paths
from cpmaze.generation.cpsat.literals import negated
from cpmaze.generation.cpsat.model import MazeModel
from cpmaze.generation.cpsat.solvers import Answer
from cpmaze.generation.cpsat.window import Link, Window
from cpmaze.generation.graph import State, recolored
from cpmaze.generation.result import Round

MAX_RIVALS = 20  # listed in one round, or on a large grid for each part
LARGE_GRID_CELLS = 150

Bypass = tuple[State, ...]
Cut = Callable[[MazeModel, Bypass], bool]  # whether it posted anything


@dataclass(frozen=True)
class Found:
    """One round. `colors` is None unless it found a solution with no rival."""

    answer: Answer
    colors: dict[int, int] | None
    rivals: int = 0
    cuts: int = 0

    @property
    def round(self) -> Round:
        return Round(rivals=self.rivals, cuts=self.cuts, work=self.answer.work)


def cut_loop(
    model: MazeModel,
    mode: str,
    work: float,
    solve: Callable[[float], Answer],
    cut: Cut | None = None,
) -> Iterator[Found]:
    """`work` bounds all rounds together, and `solve` is given what is left of it."""
    post_up_front(model, mode)
    cut = cut or (plain_cut if mode == "paths" else lifted_cut)
    while work > 0:
        answer = solve(work)
        work -= answer.work
        colors = model.colors.read(answer.solver) if answer.solved else None
        rivals = find_rivals(model.window, colors) if colors else []
        if not rivals:
            yield Found(answer, colors)
            return
        bypasses = sorted({bypass for rival in rivals for bypass in rival})
        yield Found(answer, None, len(rivals), sum(cut(model, bypass) for bypass in bypasses))


def post_up_front(model: MazeModel, mode: str) -> None:
    """`lazy` posts the constraints that nearly always bind: those of cells beside the route."""
    graph, cells = model.window.graph, model.window.options
    if mode == "eager":
        model.blocking.post_all()
    elif mode == "lazy":
        model.blocking.post_at({c for c in cells if any(n in graph.index for n in graph.near[c])})


def lifted_cut(model: MazeModel, bypass: Bypass) -> bool:
    """Post the blocking constraints at the bypass's cells. False if another cut just did."""
    return model.blocking.post_at({cell for cell, _ in bypass}) > 0


def plain_cut(model: MazeModel, bypass: Bypass) -> bool:
    """Forbid this one bypass: not all of its cells keep their colours."""
    model.cp.add_bool_or(negated(model.colors.alive(state)) for state in bypass)
    return True


def find_rivals(window: Window, colors: Mapping[int, int]) -> list[list[Bypass]]:
    """Each rival as its bypasses. Those that come first all lie in one place, so a large grid is
    taken part by part."""
    graph, sequence = window.graph, window.graph.rule.cycle
    alive = [state for state in window.spans if colors[state[0]] == sequence[state[1]]]
    if len(colors) <= LARGE_GRID_CELLS:
        return _enumerate(window, alive, window.links)
    parts = list(graph.groups(graph.bypass_cells(recolored(window.coloring, colors))))
    part_of = {cell: number for number, part in enumerate(parts) for cell in part}
    states, links = defaultdict(list), defaultdict(list)
    for state in alive:
        states[part_of.get(state[0])].append(state)
    for link in window.links:
        links[part_of.get(link[0][0])].append(link)
    return [rival for i in range(len(parts)) for rival in _enumerate(window, states[i], links[i])]


def _enumerate(window: Window, alive: list[State], links: Sequence[Link]) -> list[list[Bypass]]:
    """Run the DFS enumerator on the maze as the window sees it.

    Its nodes are these alive states, by number, and the route: index i is ~i.
    """
    last = window.graph.last
    node = {state: number for number, state in enumerate(alive)}
    stops = sorted({0, last, *(index for state in alive for index in window.spans[state])})
    arcs = [(~a, ~b) for a, b in pairwise(stops)]
    arcs += [(~window.spans[state].entry, node[state]) for state in alive]
    arcs += [(node[state], ~window.spans[state].exit) for state in alive]
    arcs += [(node[a], node[b]) for a, b in links if a in node and b in node]
    ahead, behind = defaultdict(list), defaultdict(list)
    for tail, head in arcs:
        ahead[tail].append(head)
        behind[head].append(tail)
    paths = simple_paths(ahead.__getitem__, behind.__getitem__, ~0, ~last, len(alive) + last + 1)
    next(paths)  # the route itself: its arcs come first
    return [
        [tuple(alive[number] for number in part) for part in _bypasses(rival)]
        for rival in islice(paths, MAX_RIVALS)
    ]


def _bypasses(rival: list[int]) -> list[list[int]]:
    """The parts of a rival that leave the route and meet it further on."""
    on_route = [place for place, node in enumerate(rival) if node < 0]
    return [rival[a + 1 : b] for a, b in pairwise(on_route) if b > a + 1 and ~rival[b] > ~rival[a]]

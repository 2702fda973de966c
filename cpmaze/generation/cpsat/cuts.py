"""The cut loop: solve, look for rivals, stop if there are none, else cut."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import islice, pairwise

from ortools.sat.python import cp_model

from cpmaze.analysis.enumerator import simple_paths
from cpmaze.generation.cpsat.model import Task, WindowModel
from cpmaze.generation.cpsat.solvers import SOLVED, Solvers

MAX_RIVALS = 20  # listed in one round
MAX_ROUNDS = 50  # for one window; only plain path cuts come near it
# Making and loading a model takes time that CP-SAT does not count.
WORK_PER_CONSTRAINT = 1.2e-5

Bypass = tuple[int, ...]  # its cells inside the window


@dataclass
class Outcome:
    """`colors` is None unless the last round had no rival. Each round is (rivals, cuts)."""

    colors: dict[int, int] | None = None
    rounds: list[tuple[int, int]] = field(default_factory=list)
    work: float = 0.0
    optimal: bool = False
    objective: int = 0
    bound: int = 0


def solve_window(task: Task, mode: str, work: float, solvers: Solvers) -> Outcome:
    """`work` bounds each solve."""
    model, outcome = WindowModel(task), Outcome()
    post_up_front(model, mode)
    model.colors.hint(task.coloring)
    for _ in range(MAX_ROUNDS):
        status, solver = solvers.solve(model.logic.model, work, task.seed)
        outcome.work += solver.deterministic_time
        outcome.work += WORK_PER_CONSTRAINT * len(model.logic.model.proto.constraints)
        if status not in SOLVED:
            outcome.rounds.append((0, 0))
            break
        colors = model.colors.read(solver)
        rivals = find_rivals(model, colors)
        if not rivals:
            outcome.rounds.append((0, 0))
            outcome.colors, outcome.optimal = colors, status == cp_model.OPTIMAL
            outcome.objective = round(solver.objective_value)
            outcome.bound = round(solver.best_objective_bound)
            break
        cut = plain_cut if mode == "paths" else lifted_cut
        bypasses = sorted({bypass for rival in rivals for bypass in rival})
        outcome.rounds.append((len(rivals), sum(cut(model, b, colors) for b in bypasses)))
    return outcome


def post_up_front(model: WindowModel, mode: str) -> None:
    """`lazy` posts the constraints that nearly always bind: those of arcs near the route."""
    if mode == "eager":
        model.blocking.post_all()
    elif mode == "lazy":
        graph, cells = model.graph, model.task.window.cells
        shore = [c for c in graph.within(cells, 1) if len(graph.near_free[c]) < len(graph.near[c])]
        near_route = graph.within(shore, 1)
        model.blocking.post(lambda link: link.tail in near_route or link.head in near_route)


def find_rivals(model: WindowModel, colors: Mapping[int, int]) -> list[list[Bypass]]:
    """Run the DFS enumerator on the maze as the window sees it, and give each rival's bypasses.

    Fixed stretches shrink to single arcs. Route index i is the node ~i, which is negative.
    """
    graph, rim = model.graph, model.rim
    spans = {c: rim.spans[c][color] for c, color in colors.items() if color in rim.spans[c]}
    stops = sorted({0, graph.last, *(end for span in spans.values() for end in span)})
    arcs = [(~a, ~b) for a, b in pairwise(stops)]
    arcs += [(~span.most, cell) for cell, span in spans.items()]
    arcs += [(cell, ~span.least) for cell, span in spans.items()]
    arcs += [
        (a, b)
        for a, b in model.colors.arcs
        if a in spans and colors[b] == (colors[a] + 1) % graph.colors
    ]
    arcs += [(a, b) for a, x, b, y in rim.detours if (colors[a], colors[b]) == (x, y)]
    ahead, behind = defaultdict(list), defaultdict(list)
    for tail, head in arcs:
        ahead[tail].append(head)
        behind[head].append(tail)
    paths = simple_paths(ahead.__getitem__, behind.__getitem__, ~0, ~graph.last)
    next(paths)  # the route itself: its arcs come first
    return [_bypasses(path) for path in islice(paths, MAX_RIVALS)]


def lifted_cut(model: WindowModel, bypass: Bypass, _colors: Mapping[int, int]) -> bool:
    """Post the blocking constraints at the bypass's cells. False if another cut just did."""
    return model.blocking.post_at(bypass) > 0


def plain_cut(model: WindowModel, bypass: Bypass, colors: Mapping[int, int]) -> bool:
    """Forbid this one bypass: not all of its cells keep their colours, so not all of its arcs."""
    model.logic.model.add_bool_or([~model.colors.of[cell][colors[cell]] for cell in bypass])
    return True


def _bypasses(rival: list[int]) -> list[Bypass]:
    """The parts of a rival that leave the route and meet it further on."""
    on_route = [place for place, node in enumerate(rival) if node < 0]
    return [
        tuple(rival[a + 1 : b])
        for a, b in pairwise(on_route)
        if b > a + 1 and ~rival[b] > ~rival[a]
    ]

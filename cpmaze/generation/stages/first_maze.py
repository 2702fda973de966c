"""A quick first colouring. Each cell is coloured once, greedily."""

from __future__ import annotations

from random import Random

from cpmaze.generation.area import surroundings
from cpmaze.generation.clock import GRACE_SECONDS, Clock
from cpmaze.generation.graph import Coloring, State, StateGraph
from cpmaze.generation.job import Job
from cpmaze.generation.loop import Allowance, Step, Steps
from cpmaze.generation.result import Round
from cpmaze.generation.stages.loading import wants_annealer

# A state's lack of a way in or out matters less by this factor for each neighbour still to come.
PATIENCE = 0.3


def first_maze(job: Job, start: Coloring, allowance: Allowance) -> Steps:
    options, facts = job.options, {}
    if options.heeds("hint"):
        facts["hint"] = _hint_name(job)
    if options.exact:
        facts["weights"] = str(job.weights)
    job.clock.check()
    yield Step(job.blank, facts=facts, hurried=bool(job.sketch and job.sketch.hurried))
    yield Step(hinted(job))
    if options.exact and not job.cells:
        yield Step(objective=0, bound=0)


def greedy(job: Job, start: Coloring, allowance: Allowance) -> Steps:
    """The method of that name."""
    yield from first_maze(job, start, allowance)
    yield Step(round=Round(stage="greedy", progress=1))


def hinted(job: Job) -> Coloring:
    """A limit on dead ends is easier to keep from a blank maze."""
    if given := job.hint or sketched(job):
        return without_bypasses(job.graph, job.graph.conformed(given), job.blank)
    if job.options.hint == "none" or job.level.dead_end_limit:
        return job.blank
    return greedy_coloring(job.graph, job.blank, job.rng, job.clock.part(1, GRACE_SECONDS))


def _hint_name(job: Job) -> str:
    if job.hint or sketched(job):
        return "maze" if job.hint else "route-search"
    return "none" if job.options.hint == "none" else "greedy"


def sketched(job: Job) -> Coloring | None:
    """The route search's colours, if the solver starts from them. Annealing would melt them."""
    is_open = job.options.record()["hint"] == "auto" and not job.level.dead_end_limit
    is_for_solver = is_open and not wants_annealer(job.options, job.graph.problem.grid)
    return job.sketch.coloring if job.sketch and is_for_solver else None


def greedy_coloring(graph: StateGraph, blank: Coloring, rng: Random, clock: Clock) -> list[int]:
    """Give as many cells as possible a way in and a way out, with no bypass."""
    growth = _Growth(graph, blank)
    shore = graph.within(graph.route, 1)
    rank: dict[int, int] = {}
    if not graph.rule.repeats:  # it has no loops, so its decoys must grow from the route
        rank = {cell: i for i, cell in enumerate(surroundings(graph, graph.route, len(graph.free)))}
    # Open ground before the shore: it has no constraints, and the shore can join it to the route.
    for cell in sorted(graph.free, key=lambda c: (c not in graph.pins, rank.get(c, 0), c in shore)):
        clock.check()
        growth.color(cell, rng)
    return without_bypasses(graph, growth.coloring, blank)  # a cell may have had no safe choice


def without_bypasses(graph: StateGraph, first: Coloring, blank: Coloring) -> list[int]:
    """Every bypass has a cell that is not as in the blank maze, so blanking those ends in a unique
    maze. Often those on the shore are enough."""
    coloring, shore = list(first), graph.within(graph.route, 1)
    while bypass := [c for c in graph.bypass_cells(coloring) if coloring[c] != blank[c]]:
        for cell in [cell for cell in bypass if cell in shore] or bypass:
            coloring[cell] = blank[cell]
    return coloring


class _Growth:
    """Gives each alive state a label that never rises along a move, as blocking does."""

    def __init__(self, graph: StateGraph, blank: Coloring) -> None:
        self._graph, self._blank = graph, blank
        self.coloring = graph.route_coloring()
        self._wish = _middle_labels(graph) | graph.index
        self._label = dict(graph.step)
        self._open_sides = [sum(n not in graph.index for n in near) for near in graph.near]
        self._entered, self._left = set(graph.route), set(graph.route)

    def color(self, cell: int, rng: Random) -> None:
        graph, best, self.coloring[cell] = self._graph, -1.0, self._blank[cell]
        chosen: list[tuple[State, list[State], list[State]]] = []
        for color in graph.domain(cell):
            links = [
                (state, graph.moves(self.coloring, state, -1), graph.moves(self.coloring, state))
                for state in graph.states(cell, color)
            ]
            if links and all(self._bottom(outs) <= self._top(ins) for _, ins, outs in links):
                use = sum(self._usefulness(*link) for link in links) + PATIENCE * rng.random()
                if use > best:
                    best, chosen, self.coloring[cell] = use, links, color
        for state, ins, outs in chosen:
            self._label[state] = max(self._bottom(outs), min(self._top(ins), self._wish[cell]))
            self._left.update([near for near, _ in ins], [cell] if outs else [])
            self._entered.update([near for near, _ in outs], [cell] if ins else [])
        for near in graph.near[cell]:
            self._open_sides[near] -= 1

    def _top(self, ins: list[State]) -> int:
        return min([self._label.get(s, self._wish[s[0]]) for s in ins], default=self._graph.last)

    def _bottom(self, outs: list[State]) -> int:
        return max([self._label.get(s, self._wish[s[0]]) for s in outs], default=0)

    def _usefulness(self, state: State, ins: list[State], outs: list[State]) -> float:
        if not self._graph.rule.repeats:  # a walker from one end or the other must get here
            return any(s[0] in self._entered for s in ins) + any(s[0] in self._left for s in outs)
        served = [near for near, _ in ins if near not in self._left]
        served += [near for near, _ in outs if near not in self._entered]
        own = (bool(ins) + bool(outs)) * PATIENCE ** self._open_sides[state[0]]
        return own + sum(PATIENCE ** (self._open_sides[near] - 1) for near in served)


def _middle_labels(graph: StateGraph) -> dict[int, int]:
    """For each region between parts of the route, the median index of the route around it.

    With that label the region is one large loop that half of its shore leads into, and that leads
    out to the other half, so a walker from either end gets lost in it.
    """
    labels: dict[int, int] = {}
    for region in graph.groups(graph.free):
        steps = sorted(graph.index[n] for c in region for n in graph.near[c] if n in graph.index)
        labels.update(dict.fromkeys(region, steps[len(steps) // 2] if steps else 0))
    return labels

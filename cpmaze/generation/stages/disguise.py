"""Give up a little of a finished maze's score, so that its looks tell a solver nothing.

Fillers are needed only beside the route, where they block shortcuts, and so would mark it. And a
pattern such as AAB is easiest to walk in a slab of one tile.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import product
from random import Random

from cpmaze.generation.clock import GRACE_SECONDS, Clock, TimeUp
from cpmaze.generation.graph import WAYS, Coloring, State, StateGraph
from cpmaze.generation.job import Job
from cpmaze.generation.loop import Allowance, Step, Steps
from cpmaze.generation.scoring.current import CurrentMaze

MOST_LOST = 0.08  # of the cells that a walker reaches
# What one change may cost, in reached cells. For a filler, the cheap places are tried first.
SWAP_LOSS, FILLER_LOSSES = 1.5, (3, 12)
AREA = 30  # cells around a change, within which a large grid is scored
SLAB = 3  # neighbours of its own colour, with which a cell lies in one
SLACK = 1.5  # fillers that open ground may have too many, for the sake of a slab


def disguise(job: Job, start: Coloring, allowance: Allowance) -> Steps:
    """Under a time limit, it does as much as it can."""
    graph, rng, clock = job.graph, Random(job.seed), job.clock.part(1, GRACE_SECONDS)
    job = replace(job, target=-1)
    room = int(MOST_LOST * (reached := _reached(graph, start)))
    painter = _Painter(job, start, rng)
    with suppress(TimeUp):
        painter.swap_tiles(room, clock.part(0.4))
    if (lost := reached - _reached(graph, painter.coloring)) > room:
        painter, lost = _Painter(job, start, rng), 0
    with suppress(TimeUp):
        painter.scatter_fillers(room - lost, clock)
    yield Step(painter.coloring)


def _reached(graph: StateGraph, coloring: Coloring) -> int:
    cells = ({cell for cell, _ in graph.origins(coloring, way)} for way in WAYS)
    return min(len(some - graph.index.keys()) for some in cells)


class _Painter:
    """It changes one cell at a time, where the maze stays unique and loses little."""

    def __init__(self, job: Job, coloring: Coloring, rng: Random) -> None:
        self._graph = graph = job.graph
        self._maze = CurrentMaze(job, coloring, AREA)
        self._rng, self._unit = rng, max(1.0, job.aims.reached)
        self._cells, self._fillers = rng.sample(graph.free, len(graph.free)), graph.rule.fillers
        self._shore = graph.within(graph.route, 1) - graph.index.keys()

    @property
    def coloring(self) -> Coloring:
        return self._maze.now.coloring

    def swap_tiles(self, room: int, clock: Clock) -> None:
        """Put other tiles of the sequence into slabs. If `room` cells would hardly balance the
        fillers beside the route, put them in the place of needless ones too."""
        for cell in self._cells:
            clock.check()
            if self.coloring[cell] not in self._fillers and self._twins(cell) >= SLAB:
                self._swap(cell, 1, SWAP_LOSS)
        lacking = self._lacking()
        for most_twins, enough in (SLAB - 1, room / 2), (4, room):  # slabs are the lesser evil
            for cell in self._cells:
                clock.check()
                if (
                    lacking > enough
                    and cell in self._shore
                    and self.coloring[cell] in self._fillers
                ):
                    lacking += self._swap(cell, most_twins, 0) * self._worth(cell)

    def scatter_fillers(self, room: int, clock: Clock) -> None:
        """Make them as common in open ground as beside the route, and then break slabs with them.
        No more than `room` cells go out of a walker's reach."""
        reach, lacking = _Reach(self._graph, self.coloring), self._lacking()
        cells = sorted(self._cells, key=lambda cell: (cell in reach, -self._twins(cell)))
        for for_slabs, loss in product((False, True), FILLER_LOSSES):
            for cell in cells:
                clock.check()
                after = lacking - self._worth(cell)
                if for_slabs:
                    is_wanted = self._twins(cell) >= SLAB and -SLACK <= after <= 0.5
                else:
                    is_alone = all(
                        self.coloring[n] not in self._fillers for n in self._graph.near[cell]
                    )
                    is_wanted = abs(after) < abs(lacking) and (
                        is_alone or loss == FILLER_LOSSES[-1]
                    )
                can_go = is_wanted and room >= (cell in reach) and reach.can_spare(cell)
                if can_go and self._fill(cell, loss):
                    lacking, room = after, room - (cell in reach)
                    reach.remove(cell)

    def _swap(self, cell: int, most_twins: int, loss: float) -> bool:
        walked = (color for color in self._graph.domain(cell) if color not in self._fillers)
        colors = sorted((self._twins(cell, color), color) for color in walked)
        return self._try(cell, (color for twins, color in colors if twins <= most_twins), loss)

    def _lacking(self) -> float:
        """The fillers that open ground would need to have them as often as the route's shore."""
        return -sum(self._worth(c) for c in self._cells if self.coloring[c] in self._fillers)

    def _worth(self, cell: int) -> float:
        return 1 - len(self._cells) / len(self._shore) if cell in self._shore else 1

    def _fill(self, cell: int, loss: float) -> bool:
        colors = [color for color in self._graph.domain(cell) if color in self._fillers]
        if not colors or self.coloring[cell] in self._fillers:
            return False
        return self._try(cell, [self._rng.choice(colors)], loss)

    def _try(self, cell: int, colors: Iterable[int], loss: float) -> bool:
        for color in colors:
            self._maze.offer({cell: color}, loss * self._unit)
            if self.coloring[cell] == color:
                return True
        return False

    def _twins(self, cell: int, color: int | None = None) -> int:
        wanted = self.coloring[cell] if color is None else color
        return sum(self.coloring[near] == wanted for near in self._graph.near[cell])


class _Reach:
    """The states that walkers from either end reach, each with the earlier ones that lead to it."""

    def __init__(self, graph: StateGraph, coloring: Coloring) -> None:
        self._sources: dict[tuple[int, State], set[int]] = {}  # the cells that lead to a state
        self._leads: defaultdict[int, list[tuple[int, State]]] = defaultdict(list)
        for way in WAYS:
            order = {state: i for i, state in enumerate(graph.origins(coloring, way))}
            for state, i in order.items():
                before = graph.moves(coloring, state, -way)
                earlier = [s for s in before if s in graph.step or order.get(s, i) < i]
                self._sources[way, state] = {cell for cell, _ in earlier}
                for cell, _ in earlier:
                    self._leads[cell].append((way, state))
        self._cells = {state[0] for _, state in self._sources}

    def __contains__(self, cell: int) -> bool:
        return cell in self._cells

    def can_spare(self, cell: int) -> bool:
        """Whether all other cells stay within reach without it."""
        onward = (key for key in self._leads[cell] if key[1][0] in self._cells)
        return all(self._sources[key] - {cell} for key in onward)

    def remove(self, cell: int) -> None:
        self._cells.discard(cell)
        for key in self._leads[cell]:
            self._sources[key].discard(cell)

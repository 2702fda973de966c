"""Rate a route with rough colours around it. Uniqueness is exact; the measures are estimates."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, partial
from itertools import accumulate
from operator import add, eq, itemgetter, sub
from typing import NamedTuple

from cpmaze.generation.aims import WORSE_SHARE
from cpmaze.generation.graph import WAYS, StateGraph
from cpmaze.puzzle.grid import Grid
from cpmaze.routes.bitboards import Around, Cells, Target, as_bits

# For each cell; a trap counts as the same share of the cells as it is of the steps.
REACHED, TRAP, EFFORT, PINCER, MEETING, NEAREST_FIRST = 3.0, 3.5, 1.5, 3.4, 1.0, 1.1
FROM_START = 0.5  # more for the nearest-first walker who sets out where people do
# The measures alone would straighten a route and push it to the edge, where people soon find it.
STRAIGHT_SHARE, EDGE_SHARE, EXCESS_COST = 0.5, 0.36, 4.0


class Track(NamedTuple):
    """A route, and what is known of it whatever the other colours are."""

    route: list[int]
    cells: Cells
    by_place: list[Cells]
    cost: float  # of too many straight steps, and of too many cells on the edge


class Bypass(NamedTuple):
    ends: Cells  # its first and last cells off the route, among others like them


class Walker(NamedTuple):
    route: list[int]  # from the walker's own end
    turns: list[tuple[int, int, Cells]]  # a step, the next place, and the wrong turns there
    reached: int
    traps: int


class Reach(NamedTuple):
    score: float  # of coverage, traps and the route's shape
    views: list[Walker]
    decoys: list[Cells]  # by place: its cells, but for the route's own
    spare: Cells


class Rater:
    """For all routes of one length. The score comes in two parts, since most changes fail on
    `reach`, which is the cheaper."""

    def __init__(self, graph: StateGraph) -> None:
        size, self._last, self._cycle = graph.size, graph.last, graph.rule.cycle
        self.target = cache(partial(Target, graph.grid))
        self._around, self._everywhere = Around(graph.near), (1 << size.area) - 1
        bare = Grid(size, geometry=(geometry := graph.grid.geometry))
        self._edge = as_bits(c for c in range(size.area) if len(bare.near(c)) < len(geometry.names))
        # Equal steps add the same to these.
        self._spots = [complex(*geometry.slanted(cell)) for cell in size.cells()]
        self._digits = [bytes(b"01"[k == color] for k in range(256)) for color in self._cycle]
        self._onward = [graph.onward[way] for way in WAYS]
        self._places = [[place for _, place in graph.route_states[::way]] for way in WAYS]
        self._trap = TRAP * len(graph.free) / graph.last

    def track(self, route: list[int]) -> Track:
        period, length = len(self._cycle), len(route)
        by_place = [as_bits(route[place::period]) for place in range(period)]
        cells = sum(by_place)
        spots = itemgetter(*route)(self._spots)
        steps = list(map(sub, spots[1:], spots))
        straight = sum(map(eq, steps, steps[1:]))
        excess = max(0, straight - STRAIGHT_SHARE * (length - 2))
        excess += max(0, (cells & self._edge).bit_count() - EDGE_SHARE * length)
        return Track(route, cells, by_place, EXCESS_COST * excess)

    def reach(self, track: Track, coloring: bytearray) -> Reach | Bypass:
        backwards, spare = coloring[::-1], self._everywhere ^ track.cells
        painted = [int(backwards.translate(digits), 2) for digits in self._digits]
        decoys = [cells ^ own for cells, own in zip(painted, track.by_place, strict=True)]
        views = []
        for view in range(2):
            if isinstance(found := self._view(view, track, decoys, spare), Bypass):
                return found
            views.append(found)
        out, back = views
        score = REACHED * _blend(out.reached, back.reached)
        score += self._trap * _blend(out.traps, back.traps)
        return Reach(score - track.cost, views, decoys, spare)

    def waste(self, reach: Reach) -> float:
        """The score of what three walkers enter in vain."""
        (random, seeking, nearest), (random_back, seeking_back, nearest_back) = (
            self._walk(view, reach) for view in range(2)
        )
        efforts = random[-1], seeking[-1], random_back[-1], seeking_back[-1]
        both = map(add, random, random_back[::-1]), map(add, seeking, seeking_back[::-1])
        meetings: list[float] = list(map(min, *both))
        return (
            EFFORT * (WORSE_SHARE * min(efforts) + (1 - WORSE_SHARE) * sum(efforts) / 4)
            + PINCER * min(meetings)
            + MEETING * sum(meetings) / len(meetings)
            + NEAREST_FIRST * _blend(nearest, nearest_back)
            + FROM_START * nearest
        )

    def _view(self, view: int, track: Track, decoys: list[Cells], spare: Cells) -> Walker | Bypass:
        """Flood from each step in turn. One view is enough to find any bypass."""
        around, onward, places = self._around, self._onward[view], self._places[view]
        route, beside = track.route[:: WAYS[view]], around.one
        # By place: the cells not yet entered, and those that would end a bypass.
        left = decoys.copy()
        ahead = [0 if view else own for own in track.by_place]
        for place, cells in enumerate(() if view else decoys):
            ahead[place] |= cells & 1 << route[-1]
        reached, traps, turns = 0, 0, []
        for step in range(self._last):
            near, first = beside[route[step]], places[step + 1]
            if not view:
                ahead[places[step]] ^= 1 << route[step]
                if near & ahead[first] != 1 << route[step + 1]:
                    return Bypass(0)
            if not (wrong := near & decoys[first]):
                continue
            turns.append((step, first, wrong))
            front, place = wrong & left[first], first
            while front:
                left[place] ^= front
                reached |= front
                near, place = around[front], onward[place]
                if near & ahead[place]:
                    return Bypass(wrong | front & around[near & ahead[place]])
                front = near & left[place]
            traps += bool(
                (front := around[wrong & spare] & decoys[place := onward[first]] & spare)
                and (front := around[front] & decoys[place := onward[place]] & spare)
                and around[front] & decoys[onward[place]] & spare
            )
        return Walker(route, turns, (reached & spare).bit_count(), traps)

    def _walk(self, view: int, reach: Reach) -> tuple[Sequence[float], Sequence[float], int]:
        """The waste of the random and the goal-seeking walker up to each step, and the whole waste
        of the nearest-first walker.

        Each turn that leads to a cell halves the chance that it is missed, and after a few the cell
        is settled. The nearest-first walker enters a cell if a way to it stays nearer the goal than
        the route has yet to go.
        """
        around, onward, decoys, spare = self._around, self._onward[view], reach.decoys, reach.spare

        def flood(front: Cells, place: int, room: Cells) -> Cells:
            left = room
            while front:
                left ^= front
                place = onward[place]
                front = around[front] & decoys[place] & left
            return (room ^ left) & spare

        route, turns, *_ = reach.views[view]
        goal = self.target(route[-1])
        nearer, gaps = goal.nearer, [goal.gap[cell] for cell in route[1:]]
        furthest = list(accumulate(reversed(gaps), max))[::-1]
        random, seeking = [0.0] * len(route), [0.0] * len(route)
        unsettled = unsought = unentered = self._everywhere
        once = twice = tempted = 0
        for step, place, wrong in turns:
            if front := wrong & unsettled:
                cells = flood(front, place, unsettled)
                again, third = cells & once, cells & twice
                random[step + 1] = (
                    0.5 * cells.bit_count() - 0.25 * again.bit_count() - 0.05 * third.bit_count()
                )
                once, twice, unsettled = once | cells, twice | again, unsettled ^ third
            if front := wrong & unsought & nearer[gaps[step] + 1]:
                again = (cells := flood(front, place, unsought)) & tempted
                if front & nearer[gaps[step]]:
                    seeking[step + 1] = cells.bit_count() - 0.5 * again.bit_count()
                    unsought ^= cells
                else:
                    seeking[step + 1] = 0.5 * cells.bit_count() - 0.15 * again.bit_count()
                    tempted, unsought = tempted | cells, unsought ^ again
            if front := wrong & (room := unentered & nearer[furthest[step]]):
                unentered ^= flood(front, place, room)
        nearest = (self._everywhere ^ unentered).bit_count()
        return list(accumulate(random)), list(accumulate(seeking)), nearest


def _blend(one: float, other: float) -> float:
    return WORSE_SHARE * min(one, other) + (1 - WORSE_SHARE) * (one + other) / 2

"""Traps, and the limits on dead ends that make a maze easier.

The colour of a cell that lies n moves behind a wrong turn is known beforehand, so these
conditions need only the colours' literals.
"""

from __future__ import annotations

from itertools import combinations

from cpmaze.generation.aims import Aims
from cpmaze.generation.cpsat.literals import Condition, negated
from cpmaze.generation.cpsat.model import MazeModel
from cpmaze.generation.graph import VIEW_NAMES, WAYS, State

NOWHERE = -1
Behind = tuple[int, int]  # the last two cells, the latest first, if it could come back to them
Walk = tuple[State, Behind, int]  # where it is, where it was, and its length
OUTSET = NOWHERE, NOWHERE


class WrongTurns:
    """The walks behind the wrong turns of one view, at the steps that the window can change."""

    def __init__(self, model: MazeModel, aims: Aims, view: int) -> None:
        self._logic, self._alive, self._graph = model.logic, model.colors.alive, model.window.graph
        self._aims, self._view, self._way = aims, view, WAYS[view]
        self._onward = self._graph.onward[self._way]
        route = self._graph.route_states[:: WAYS[view]]
        self._steps = {step: route[step] for step in model.window.steps[view]}
        self._runs: dict[Walk, Condition] = {}
        self._ends: dict[Walk, Condition] = {}

    def traps(self) -> dict[int, Condition]:
        """For each step, a literal that implies a trap."""
        depth = self._aims.trap_depth
        return {step: self._goes_on((state, OUTSET, depth)) for step, state in self._steps.items()}

    def within_limit(self) -> list[Condition]:
        """For each step, a literal that implies wrong turns that end in time, off the route."""
        limit = self._aims.dead_end_limit
        return [
            self._logic.all_of(
                f"limited_{VIEW_NAMES[self._view]}_step{step}",
                [
                    self._ends_in_time((turn, self._way_back(state), limit))
                    for turn in self._moves(state, OUTSET)
                    if turn[0] not in self._graph.index
                ],
            )
            for step, state in self._steps.items()
            if limit
        ]

    def _goes_on(self, walk: Walk) -> Condition:
        """So many more cells off the route can follow this state."""
        state, before, length = walk
        back = self._trail(state, before)
        onward = (s for s in self._moves(state, before) if s[0] not in self._graph.index)
        runs = (self._runs_for((ahead, back, length)) for ahead in onward)
        return self._logic.any_of(self._name("goes_on", walk), runs)

    def _runs_for(self, walk: Walk) -> Condition:
        """The state is alive, and the first of so many cells."""
        state, before, length = walk
        if length == 1:
            return self._alive(state)
        if walk not in self._runs:
            parts = self._alive(state), self._goes_on((state, before, length - 1))
            self._runs[walk] = self._logic.all_of(self._name("runs", walk), parts)
        return self._runs[walk]

    def _ends_in_time(self, walk: Walk) -> Condition:
        """The state is not alive, or all ways on from it end within so many cells."""
        state, before, room = walk
        dead = negated(self._alive(state))
        if not room or state[0] in self._graph.index:
            return dead
        if walk not in self._ends:
            name, onward = self._name("ends", walk), self._moves(state, before)
            back = self._way_back(state)
            parts = [self._ends_in_time((ahead, back, room - 1)) for ahead in onward]
            if not self._aims.forks:
                pairs = combinations([negated(self._alive(ahead)) for ahead in onward], 2)
                parts += [
                    self._logic.any_of(f"{name}_no_fork{i}", pair) for i, pair in enumerate(pairs)
                ]
            self._ends[walk] = self._logic.any_of(
                name, [dead, self._logic.all_of(f"{name}_all", parts)]
            )
        return self._ends[walk]

    def _moves(self, state: State, before: Behind) -> list[State]:
        place = self._onward[state[1]]
        near = [n for n in self._graph.near[state[0]] if n not in before]
        return [(n, place) for n in near if self._alive((n, place)) is not False]

    def _way_back(self, state: State) -> Behind:
        """The cell needs remembering only where its colour comes again two moves on."""
        return (state[0] if self._recurs(state[1], 2) else NOWHERE), NOWHERE

    def _trail(self, state: State, before: Behind) -> Behind:
        """A trap must not close a triangle either, as it could if a colour recurs after three."""
        if self._graph.grid.geometry.is_chequered:
            return self._way_back(state)
        cell, place = state
        latest = cell if self._recurs(place, 2) or self._recurs(place, 3) else NOWHERE
        return latest, before[0] if self._recurs(place - self._way, 3) else NOWHERE

    def _recurs(self, place: int, moves: int) -> bool:
        rule = self._graph.rule
        return rule.color(place) == rule.color(place + moves * self._way)

    def _name(self, what: str, walk: Walk) -> str:
        (cell, place), before, length = walk
        came = "".join(f"_from_{self._graph.name(cell)}" for cell in before if cell != NOWHERE)
        where = f"{self._graph.name(cell)}_place{place}{came}"
        return f"{what}_{VIEW_NAMES[self._view]}_{where}_length{length}"

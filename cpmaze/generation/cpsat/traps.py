"""Traps, and the limits on dead ends that make a maze easier.

The colour of a cell that lies n moves behind a wrong turn is known beforehand, so these
conditions need only the colours' literals.
"""

from __future__ import annotations

from functools import cache
from itertools import combinations

from cpmaze.generation.cpsat.decoys import WAYS
from cpmaze.generation.cpsat.logic import FALSE, TRUE, Literal
from cpmaze.generation.cpsat.model import WindowModel
from cpmaze.generation.graph import State


class Steps:
    """The steps of one view whose wrong turns the window can change."""

    def __init__(self, model: WindowModel, view: int) -> None:
        self._colors, self._logic, self._graph = model.colors, model.logic, model.graph
        self._aims, self._view, way = model.snapshot.aims, view, 1 - 2 * view
        self._onward, route = model.graph.onward[way], model.graph.route_states[::way]
        items = sorted(set(model.snapshot.patch.steps.items.tolist()))
        self._states = {item >> 1: route[item >> 1] for item in items if item & 1 == view}
        self._runs, self._ends = cache(self._find_run), cache(self._find_end)

    def traps(self) -> dict[int, Literal]:
        """For each step, a literal that implies a trap."""
        depth = self._aims.trap_depth
        return {step: self._goes_on(state, -1, depth) for step, state in self._states.items()}

    def within_limit(self) -> list[Literal]:
        """For each step, a literal that implies wrong turns that end in time, off the route."""
        return [
            self._logic.all_of(
                f"limited_{WAYS[self._view]}_step{step}",
                [
                    self._ends(turn, self._way_back(state), self._aims.dead_end_limit)
                    for turn in self._moves(state, -1)
                    if turn[0] not in self._graph.index
                ],
            )
            for step, state in self._states.items()
            if self._aims.dead_end_limit
        ]

    def _goes_on(self, state: State, before: int, length: int) -> Literal:
        runs = [
            self._runs(ahead, self._way_back(state), length)
            for ahead in self._moves(state, before)
            if ahead[0] not in self._graph.index
        ]
        return self._logic.any_of(self._name("goes_on", state, before, length), runs)

    def _find_run(self, state: State, before: int, length: int) -> Literal:
        parts = [self._colors.alive(state)]
        if length > 1:
            parts.append(self._goes_on(state, before, length - 1))
        return self._logic.all_of(self._name("runs", state, before, length), parts)

    def _find_end(self, state: State, before: int, room: int) -> Literal:
        """The state is not alive, or all ways on from it end in time."""
        dead, logic = ~self._colors.alive(state), self._logic
        if dead == TRUE or not room or state[0] in self._graph.index:
            return dead
        name, onward = self._name("ends", state, before, room), self._moves(state, before)
        parts = [self._ends(ahead, self._way_back(state), room - 1) for ahead in onward]
        if not self._aims.forks:
            pairs = combinations([~self._colors.alive(ahead) for ahead in onward], 2)
            parts += [logic.any_of(f"{name}_no_fork{i}", pair) for i, pair in enumerate(pairs)]
        return logic.any_of(name, [dead, logic.all_of(f"{name}_all", parts)])

    def _moves(self, state: State, before: int) -> list[State]:
        place, alive = self._onward[state[1]], self._colors.alive
        near = self._graph.near[state[0]]
        return [(n, place) for n in near if n != before and alive((n, place)) != FALSE]

    def _way_back(self, state: State) -> int:
        """The cell needs remembering only where its colour comes again two moves on."""
        sequence, (cell, place) = self._graph.rule.sequence, state
        return cell if sequence[self._onward[self._onward[place]]] == sequence[place] else -1

    def _name(self, what: str, state: State, before: int, length: int) -> str:
        came = f"_from_{self._colors.name(before)}" if before >= 0 else ""
        where = f"{self._colors.name(state[0])}_place{state[1]}{came}"
        return f"{what}_{WAYS[self._view]}_{where}_length{length}"

"""What a search is asked to do, and what its stages have settled so far."""

from __future__ import annotations

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from cpmaze.generation.aims import Aims, as_difficulty, make_aims
from cpmaze.generation.clock import GRACE_SECONDS, Clock
from cpmaze.generation.feasibility.proofs import blank_coloring
from cpmaze.generation.graph import Coloring, StateGraph
from cpmaze.generation.options.difficulty import DIFFICULTIES, Difficulty
from cpmaze.generation.options.puzzle import PuzzleOptions
from cpmaze.generation.options.search import SearchOptions
from cpmaze.generation.options.weights import Weights
from cpmaze.puzzle.route import Route

if TYPE_CHECKING:
    from cpmaze.generation.cpsat.additions import Additions


class Sketch(NamedTuple):
    """A route that was made, and what the search for it leaves behind."""

    route: Route
    coloring: Coloring | None = None  # under which it is unique
    hurried: bool = False  # a time limit cut that search short


@dataclass(frozen=True)
class Job:
    route: Route  # as it was drawn
    puzzle: PuzzleOptions
    options: SearchOptions
    seed: int
    rng: Random
    clock: Clock
    threads: int = 1
    title: str | None = None
    given: Coloring | None = None  # in a fix, the grid to change as little as possible
    own: Additions | None = None  # to a `Model`
    hint: Coloring | None = None  # a maze to start from
    sketch: Sketch | None = None  # if the route was made for this build

    # A stage sets these for the stages after it.
    prepared: StateGraph | None = None  # with the route's fences, or with the route mended
    needed: int = 0  # of the new fences, those that the route needs
    anneals: bool = False  # the annealer is loaded
    target: float = -1  # the cells that a walker should enter in vain, if the level says
    focus: Sequence[int] | None = None  # the cells to work on, if not the usual ones
    least: int = 0  # in a fix, a bound on the changes

    @cached_property
    def graph(self) -> StateGraph:
        """It may limit the colours beside spare fences, and beside the start of a pattern."""
        return self.prepared or StateGraph(self.puzzle.problem(self.route))

    @cached_property
    def open_graph(self) -> StateGraph:
        """With only the pins that were asked for."""
        problem = self.graph.problem
        pins = self.puzzle.problem(problem.route).pins
        return self.graph if pins == problem.pins else StateGraph(replace(problem, pins=pins))

    @cached_property
    def blank(self) -> Coloring:
        """It may pass a time limit a little, since without it there would be no maze at all."""
        return blank_coloring(self.graph, self.clock.part(1, GRACE_SECONDS))

    @cached_property
    def cells(self) -> Sequence[int]:
        """The off-route cells whose colours can matter."""
        graph, limit = self.graph, self.level.dead_end_limit
        if self.focus is not None:
            return self.focus
        if limit is None or graph.problem.side:
            return graph.free
        nearby = graph.within(graph.route, limit + 1)
        return [cell for cell in graph.free if cell in nearby]

    @property
    def weights(self) -> Weights | None:
        """Of one model over the whole grid, if the level has any."""
        level = DIFFICULTIES[self.options.difficulty]
        return self.options.weights or (level.exact if self.options.exact else level.whole)

    @cached_property
    def level(self) -> Difficulty:
        level = DIFFICULTIES[self.options.difficulty]
        if self.options.exact and self.weights:
            return as_difficulty(self.weights, level, self.graph)
        return level

    @cached_property
    def aims(self) -> Aims:
        return make_aims(self.graph, self.level, self.target)

    @property
    def is_searched(self) -> bool:
        """Whether the method looks for a maze of the level."""
        return self.given is None and self.options.heeds("difficulty")

    @property
    def watched(self) -> Container[int]:
        return self.own.watched if self.own else ()

    def allows(self, coloring: Coloring) -> bool:
        """Whether a unique colouring meets all other constraints too."""
        return not self.graph.violation(coloring) and (not self.own or self.own.allows(coloring))

"""What a search aims at: a level's weights for one grid, and the score that they give, in cells.

The annealer compiles the two scoring functions, so they keep to numbers and arrays.
"""

from __future__ import annotations

import math
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from cpmaze.generation.graph import StateGraph
from cpmaze.generation.options.difficulty import Difficulty
from cpmaze.generation.options.weights import Weights

if TYPE_CHECKING:
    from numpy.typing import NDArray

# The columns of a view's counts: reached cells, steps with a trap, runs of `stretch` steps that
# hold a trap, how many steps before step `stretch` the first trap comes, and steps with a fault.
REACHED, TRAPS, STRETCHES, OPENING, FAULTS = range(5)
# What a goal-seeking walker thinks of a wrong turn, compared with the true move.
SHUNNED, TIED, LURE = 0, 1, 2
KEPT_TURNS = 5  # a walker misses a cell behind so many wrong turns only once in 32 times
SMALL_GRID_CELLS = 100  # off the route
SOLVER_ALONE_CELLS = 150  # on a board with no more, such as 12x12, the hint `auto` is `greedy`

# The measures take the worse direction, but a score of minima alone would refuse every gain in
# the better one, and so the trades between the two.
WORSE_SHARE = 0.4
FLOOR_COST = 5.0  # for each cell below the floor of coverage
SHORTFALL_COST = 10.0  # for each trap below the quota
FAULT_COST = 100.0  # a dead end past its limit outweighs any gain in one window


class Aims(NamedTuple):
    """A `Difficulty` for one grid, in numbers alone."""

    reached: float
    trap: float
    spread: float
    opening: float
    effort: float
    pincer: float
    meeting: float
    floor: float  # in cells
    quota: float  # in steps
    target: float  # in cells; negative if there is none
    miss: float  # the cost of each cell by which a walker's waste is off the target
    trap_depth: int
    stretch: int
    dead_end_limit: int  # 0 if there is none
    forks: bool


class Waste(NamedTuple):
    """The cells that the random and the goal-seeking walker are expected to enter in vain."""

    effort: float  # from end to end, for the best walker and view
    mean_effort: float
    pincer: float  # from both ends to the best meeting, for the better walker
    meeting: float  # the same, on average over all meetings
    mean_meeting: float
    miss: float  # the mean distance of the four efforts from the target


def make_aims(graph: StateGraph, level: Difficulty, target: float = -1) -> Aims:
    """`target` is the number of cells that a walker should enter in vain."""
    # An early trap costs a few cells of coverage, which a larger grid can better afford.
    opening = level.opening * math.sqrt(graph.size.area) / 10
    # Larger grids give up less of their coverage and traps for effort and pincer.
    boost = 1 if len(graph.free) <= SMALL_GRID_CELLS else 1.4
    floor = level.floor * len(graph.free)
    trap = level.trap * cells_per_step(graph)
    weights = (
        level.reached,
        trap,
        level.spread,
        opening,
        boost * level.effort,
        boost * level.pincer,
    )
    # The solver's windows do not count waste, so it takes more to hold them to a low target.
    miss = 4 if graph.problem.grid.area <= SOLVER_ALONE_CELLS else 2
    numbers = (*weights, level.meeting, floor, math.ceil(level.quota * graph.last), target, miss)
    limits = (level.trap_depth, level.stretch, level.dead_end_limit or 0, level.forks)
    return Aims._make((*map(float, numbers), *limits))


def as_difficulty(weights: Weights, level: Difficulty, graph: StateGraph) -> Difficulty:
    """The hint of a whole model aims at the same weights, and breaks ties by effort and pincer."""
    unit = 3 / max(weights.coverage, weights.traps / 2, weights.lures)
    trap = (unit * weights.traps + 0.3) / cells_per_step(graph)
    return replace(
        level, reached=unit * weights.coverage, trap=trap, spread=0, opening=0,
        effort=unit * weights.lures + 0.1, pincer=0.1, meeting=0, floor=0, effort_share=None,
    )  # fmt: skip


def cells_per_step(graph: StateGraph) -> float:
    """The measures are shares, so a step is worth as many cells as there are for each."""
    return min(4, max(1.5, len(graph.free) / graph.last))


def fall(lure: bool, same_step: bool) -> float:
    """The share of the chance of missing a cell that one more turn towards it takes away."""
    return 1.0 if lure else 1 / 3 if same_step else 0.5


def score_counts(aims: Aims, counts: NDArray[Any]) -> float:
    """The part of the score that counts cells and steps, given as [view, column]."""

    def blend(column: int) -> Any:
        first, second = counts[0, column], counts[1, column]
        return WORSE_SHARE * min(first, second) + (1 - WORSE_SHARE) * (first + second) / 2

    shortfall = max(0.0, aims.quota - counts[0, TRAPS]) + max(0.0, aims.quota - counts[1, TRAPS])
    value: float = (
        aims.reached * blend(REACHED)
        + aims.trap * blend(TRAPS)
        + aims.spread * blend(STRETCHES)
        + aims.opening * blend(OPENING)
        - FLOOR_COST * max(0.0, aims.floor - min(counts[0, REACHED], counts[1, REACHED]))
        - SHORTFALL_COST * shortfall
        - FAULT_COST * (counts[0, FAULTS] + counts[1, FAULTS])
    )
    return value


def score_waste(aims: Aims, waste: Waste) -> float:
    """The part that follows effort and pincer. Pincer alone would reward only what helps at the
    one best meeting, so the mean over all meetings counts too."""
    value = aims.effort * (0.7 * waste.effort + 0.3 * waste.mean_effort)
    value += aims.pincer * waste.pincer
    value += aims.meeting * (0.7 * waste.meeting + 0.3 * waste.mean_meeting)
    if aims.target >= 0:
        value -= aims.miss * (abs(waste.effort - aims.target) + waste.miss)
    return value

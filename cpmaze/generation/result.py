"""How a build ended, and what happened on the way."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from cpmaze.errors import Message
from cpmaze.puzzle.grid import Cell, Size
from cpmaze.puzzle.maze import Maze, Measures
from cpmaze.puzzle.route import Route

Status = Literal["optimal", "feasible", "stopped", "impossible", "gave-up"]
# What makes a route impossible. A pin may clash with the route's own colour, or open a shortcut.
Obstacle = Literal["fence", "shortcut", "echo", "clash", "pins", "pocket", "constraints"]


@dataclass(frozen=True)
class Round:
    """One solve or one repair, and the look for rivals after it; or a spell of annealing.

    Rounds with the same `attempt` worked on the same window, or on the same random colouring.
    `measures` belong to the best maze so far; `progress` is the share of the budget spent, `work`
    this round's own, and `seconds` the time since the build began. One model over the whole grid
    has the `objective` of its best maze, and a `bound` on that of any.
    """

    number: int = 0
    attempt: int = 1
    rivals: int = 0
    cuts: int = 0
    measures: Measures | None = None
    progress: float = 0.0
    stage: str = "solve"  # or anneal, greedy, repair, own
    work: float = 0.0
    objective: float | None = None
    bound: float | None = None
    seconds: float = field(default=0.0, compare=False)


OnRound = Callable[[Round], None]


@dataclass(frozen=True)
class BuildResult:
    """A verified maze, or the reason why there is none.

    For an impossible route, `obstacle` is the kind of fault, `cells` are to blame,
    `possible_colors` are the counts that work, and `fences_needed` is None if no fences do. Mending
    `added` and `dropped` cells to give `route`, and a fix `changed` the colours of some.
    `advice` holds sentences for a person, such as why a puzzle came out easy.
    """

    status: Status
    route: Route = field(repr=False)
    size: Size
    seed: int
    maze: Maze | None = None
    reason: str | None = None
    cells: tuple[Cell, ...] = ()
    possible_colors: tuple[int, ...] = ()
    advice: tuple[str, ...] = ()
    trace: tuple[Round, ...] = field(default=(), repr=False)
    fences_needed: int | None = None
    added: tuple[Cell, ...] = ()
    dropped: tuple[Cell, ...] = ()
    changed: tuple[Cell, ...] = ()
    obstacle: Obstacle | None = None


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a build. `result` holds the best maze so far, if there was one."""

    def __init__(self, result: BuildResult) -> None:
        super().__init__()
        self.result = result


def gap(objective: float, bound: float) -> float:
    """As a share of the greater: the bound where it is maximised, and the objective in a fix."""
    return round(abs(bound - objective) / max(1, abs(max(objective, bound))), 4)


class GaveUp(Exception):
    """A method ran out of its bounds. This says nothing about the route."""

    def __init__(self, *parts: object) -> None:
        super().__init__(Message(*parts))


class Impossible(Exception):
    """A proof that no colouring makes the route the only solution. It has its own `cure` if
    fences and other colours are none."""

    def __init__(
        self,
        reason: str,
        cells: tuple[Cell, ...] = (),
        cure: str | None = None,
        obstacle: Obstacle = "constraints",
    ) -> None:
        super().__init__(reason)
        self.cells, self.cure, self.obstacle = cells, cure, obstacle

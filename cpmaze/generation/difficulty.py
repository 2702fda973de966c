"""What each difficulty asks of a maze."""

from __future__ import annotations

from dataclasses import dataclass

from cpmaze.analysis.measures import TRAP_DEPTH


@dataclass(frozen=True)
class Difficulty:
    """The weights of the objective, and the limits on dead ends."""

    reached: float  # for each off-route cell that a walker can reach
    wasted: float  # for each cell that a walker is expected to enter in vain
    trap: float  # for each step with a wrong turn that runs `trap_depth` cells
    trap_depth: int
    spread: float  # for each run of `stretch` steps with a trap in it
    stretch: int
    opening: float = 0  # added for each forced step, up to `stretch`, saved at a walker's outset
    quota: float = 0  # up to this share of the steps, a trap comes before all other wishes
    # With a limit, no wrong turn may run further than this, nor lead back to the route.
    dead_end_limit: int | None = None
    forks: bool = True  # whether a dead end may branch
    work: float = 1.0  # its share of the full amount of search

    @property
    def reach(self) -> int:
        """How many moves beyond a wrong turn's first cell can matter to its step."""
        return max(self.trap_depth - 1, self.dead_end_limit or 0)


DIFFICULTIES = {
    "easy": Difficulty(
        reached=0, wasted=0, trap=1, trap_depth=1, spread=0.5, stretch=3, quota=1 / 3,
        dead_end_limit=3, forks=False, work=0.6,
    ),
    "medium": Difficulty(
        reached=2, wasted=4, trap=3, trap_depth=TRAP_DEPTH, spread=0.5, stretch=6,
        opening=1, dead_end_limit=8, work=0.7,
    ),
    "hard": Difficulty(
        reached=3, wasted=1.1, trap=6.3, trap_depth=TRAP_DEPTH, spread=0.6, stretch=6, opening=1.8,
    ),
}  # fmt: skip

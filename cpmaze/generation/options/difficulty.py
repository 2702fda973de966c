"""What each of the ten levels asks of a maze."""

from __future__ import annotations

from dataclasses import dataclass, replace

from cpmaze.analysis.measures import TRAP_DEPTH
from cpmaze.errors import CpmazeError, check_choice, quote
from cpmaze.generation.options.weights import Weights
from cpmaze.puzzle.levels import LEVELS

BALANCED, COVERAGE = Weights(coverage=1, traps=2, lures=1), Weights(coverage=1)


@dataclass(frozen=True)
class Difficulty:
    """The weights of the score, and the limits on dead ends."""

    reached: float  # for each off-route cell that a walker can reach
    trap: float  # for the same share of the steps with a wrong turn that runs `trap_depth` cells
    spread: float  # for each run of `stretch` steps with a trap in it
    opening: float = 0  # added for each forced step, up to `stretch`, saved at a walker's outset
    effort: float = 0  # for each cell that a walker from one end is expected to enter in vain
    pincer: float = 0  # the same for two walkers who meet where it suits them best
    meeting: float = 0  # and for two who meet anywhere
    floor: float = 0  # below this coverage, a reached cell counts for much more
    trap_depth: int = TRAP_DEPTH
    stretch: int = 6
    quota: float = 0  # up to this share of the steps, a trap comes before all other wishes
    # With a limit, no wrong turn may run further than this, nor lead back to the route.
    dead_end_limit: int | None = None
    forks: bool = True  # whether a dead end may branch
    effort_share: float | None = None  # aim at this share of the effort that hard would have
    # For one model over the whole grid: on tiny grids and in exports, and with `exact`.
    whole: Weights | None = BALANCED
    exact: Weights = COVERAGE

    def whole_weights(self) -> Weights:
        if self.whole is None:
            raise CpmazeError(
                "levels 4 to 9 aim at a share of effort, which one whole model cannot count; "
                "choose easy, 2, medium or hard"
            )
        return self.whole


EASY = Difficulty(
    reached=0, trap=2, spread=1.5, trap_depth=1, stretch=3, quota=1 / 3, dead_end_limit=3,
    forks=False, whole=Weights(traps=1), exact=Weights(traps=1),
)  # fmt: skip
MEDIUM = Difficulty(
    reached=2, trap=1.5, spread=0.5, opening=1, pincer=0.5, dead_end_limit=8, effort_share=0.3
)
HARD = Difficulty(
    reached=3, trap=5.2, spread=0.3, opening=0.6, effort=1.8, pincer=3.3, meeting=0.2, floor=0.88
)

DIFFICULTIES = {
    "easy": EASY,
    "2": replace(MEDIUM, trap_depth=3, dead_end_limit=4, effort_share=0.2),
    "medium": MEDIUM,
    **{
        str(level): replace(
            HARD, effort=0, pincer=1, meeting=0.3, effort_share=level / 10, whole=None
        )
        for level in range(4, 10)
    },
    "hard": HARD,
}


def as_level(value: object) -> str:
    """The key in DIFFICULTIES of a level that is given by its name or its number."""
    text = str(value).strip().lower()
    if not text.lstrip("-").replace(".", "").isdigit():
        check_choice("difficulty", text, ("easy", "medium", "hard", "1 to 10"))
    numbers = {str(number): level for number, level in enumerate(LEVELS, 1)}
    if numbers.get(text, text) not in LEVELS:
        raise CpmazeError(f"the difficulty goes from 1 to 10, so it cannot be {quote(value)}")
    return numbers.get(text, text)

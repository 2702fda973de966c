"""The seed of a build, and those of a batch."""

from __future__ import annotations

import secrets
from random import Random

from cpmaze.errors import check_whole

MAX_SEED = 2**63 - 1


def pick_seed(seed: int | None) -> int:
    if seed is None:
        return secrets.randbelow(10**6)
    check_whole("the seed", seed, 0, MAX_SEED)
    return seed


def derived_seed(seed: int, number: int) -> int:
    """The seed of one maze in a batch. Batches with nearby seeds share no mazes."""
    return Random(f"{seed} {number}").randrange(2**48)

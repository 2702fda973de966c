"""The checked options of a build."""

from __future__ import annotations

import os
import secrets
from dataclasses import dataclass
from random import Random
from typing import Any

from cpmaze.errors import CpmazeError, check_choice, check_positive, check_whole
from cpmaze.generation.difficulty import DIFFICULTIES
from cpmaze.generation.methods import METHODS

BLOCKING_MODES = ("lazy", "eager", "paths")
MAX_SEED = 2**63 - 1
MAX_JOBS = 1024


@dataclass(frozen=True)
class Settings:
    method: str = "cpsat"
    difficulty: str = "hard"
    blocking: str = "lazy"
    budget: float = 1.0
    time_limit: float | None = None

    def __post_init__(self) -> None:
        check_choice("method", self.method, METHODS)
        check_choice("difficulty", self.difficulty, DIFFICULTIES)
        check_choice("blocking mode", self.blocking, BLOCKING_MODES)
        check_positive("the budget", self.budget)
        object.__setattr__(self, "budget", float(self.budget))
        if self.time_limit is not None:
            check_positive("the time limit", self.time_limit, 10**9)
        for name in ("difficulty", "blocking"):
            if name not in self.options() and getattr(self, name) != getattr(Settings, name):
                raise CpmazeError(f"the method {self.method} has no option {name}")

    def options(self) -> dict[str, Any]:
        """The settings that the method declares."""
        return {name: getattr(self, name) for name in METHODS[self.method].options}


def pick_seed(seed: int | None) -> int:
    if seed is None:
        return secrets.randbelow(10**6)
    check_whole("the seed", seed, 0, MAX_SEED)
    return seed


def derived_seed(seed: int, number: int) -> int:
    """The seed of one maze in a batch. Batches with nearby seeds share no mazes."""
    return Random(f"{seed} {number}").randrange(2**48)


def pick_jobs(jobs: int | None) -> int:
    """The given number of jobs, or one for each core that this process may use."""
    if jobs is not None:
        check_whole("the number of jobs", jobs, 1, MAX_JOBS)
        return jobs
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1

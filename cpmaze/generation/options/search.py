"""The checked options of a build."""

from __future__ import annotations

import math
import os
import secrets
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from cpmaze.errors import CpmazeError, check_choice, check_positive, check_whole, quote
from cpmaze.generation.methods import METHODS, MethodLike, find_method
from cpmaze.generation.options.difficulty import DIFFICULTIES, as_level
from cpmaze.generation.options.weights import Weights, as_weights

BLOCKING_MODES = ("lazy", "eager", "paths")
HINTS = ("auto", "anneal", "greedy", "none")
MAX_SEED = 2**63 - 1
MAX_JOBS = 1024
CGROUP = Path("/sys/fs/cgroup")


@dataclass(frozen=True)
class Settings:
    """`difficulty` may be given as a number, and `weights` as text or a mapping."""

    method: MethodLike = "cpsat"
    difficulty: str = "hard"
    blocking: str = "lazy"
    budget: float = 1.0
    time_limit: float | None = None
    hint: str = "auto"
    exact: bool = False
    weights: Weights | None = None

    def __post_init__(self) -> None:
        declared = find_method(self.method).options
        check_choice("blocking mode", self.blocking, BLOCKING_MODES)
        check_choice("hint", self.hint, HINTS)
        check_positive("the budget", self.budget)
        if self.time_limit is not None:
            check_positive("the time limit", self.time_limit, 10**9)
        if not isinstance(self.exact, bool):
            raise CpmazeError(f"exact must be true or false, not {quote(self.exact)}")
        object.__setattr__(self, "budget", float(self.budget))
        object.__setattr__(self, "difficulty", as_level(self.difficulty))
        if self.weights is not None:
            object.__setattr__(self, "weights", as_weights(self.weights))
        for name in METHODS["cpsat"].options:
            harmless = getattr(Settings, name), stored_default(name)
            if name not in declared and getattr(self, name) not in harmless:
                users = " and ".join(key for key, m in METHODS.items() if name in m.options)
                raise CpmazeError(f"{name} is an option of {users}, and not of {self.method_name}")
        if self.weights and not self.exact:
            raise CpmazeError("--weights are those of one whole model; add --exact")
        if self.exact:
            DIFFICULTIES[self.difficulty].whole_weights()

    @property
    def method_name(self) -> str:
        if isinstance(self.method, str):
            return self.method
        named: Any = self.method if hasattr(self.method, "__qualname__") else type(self.method)
        return f"{named.__module__}:{named.__qualname__}"

    def options(self) -> dict[str, Any]:
        """The settings that the method declares, as JSON values."""
        values = vars(self) | {"weights": self.weights and str(self.weights)}
        return {name: values[name] for name in find_method(self.method).options}


def stored_default(name: str) -> Any:
    """The value that an option has in stored work that does not name it, and in older programs."""
    return "anneal" if name == "hint" else getattr(Settings, name, None)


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
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(1, math.ceil(min(cores or 1, _quota())))


def _quota() -> float:
    """A container's share of the cores. Loky knows it too, but is slow to import."""
    for names in (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]):
        with suppress(OSError, ValueError):  # with no quota, the first is "max" or -1
            quota, period = map(int, " ".join((CGROUP / n).read_text() for n in names).split())
            if quota > 0:
                return quota / period
    return math.inf

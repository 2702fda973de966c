"""How many cores to use."""

from __future__ import annotations

import math
import os
from contextlib import suppress
from pathlib import Path

from cpmaze.errors import check_whole

MAX_JOBS = 1024
CGROUP = Path("/sys/fs/cgroup")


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

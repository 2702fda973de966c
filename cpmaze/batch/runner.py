"""One runner for every batch of builds: in this process, in local workers, or on Dask."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Generator, Iterable
from itertools import islice
from typing import Any, TypeVar

from cpmaze.batch.pools.pool import Crashed, Pool
from cpmaze.errors import CpmazeError
from cpmaze.generation.threads import pick_jobs

T = TypeVar("T")
R = TypeVar("R")
OnProgress = Callable[[int, int], None]  # called with the count done, and the total

AHEAD = 4  # tasks under way for each worker


def pick_workers(jobs: int | None, scheduler: str | None) -> int:
    if jobs is not None and scheduler is not None:
        raise CpmazeError("a cluster has its own workers, so --jobs cannot go with --scheduler")
    return pick_jobs(jobs)


def run_in_order(
    work: Callable[[T], R],
    items: Iterable[T],
    jobs: int | None,
    scheduler: str | None,
    on_crash: Callable[[T], R] | None = None,
) -> Generator[R, None, None]:
    """Yield `work(item)` for each item, in order, so that output never depends on the workers.

    An item whose worker dies is run again. If that dies too, `on_crash` gives its result.
    """
    count, items = pick_jobs(jobs), iter(items)
    if scheduler is None and count == 1:
        yield from map(work, items)
        return
    from cpmaze.batch.pools.cluster import DaskPool
    from cpmaze.batch.pools.local import LocalPool

    pool: Pool = LocalPool(count) if scheduler is None else DaskPool(scheduler)
    try:
        under_way: deque[tuple[T, Callable[[], Any]]] = deque()
        while True:
            for item in islice(items, max(0, AHEAD * pool.workers - len(under_way))):
                under_way.append((item, pool.submit(work, item)))
            if not under_way:
                return
            item, wait = under_way.popleft()
            try:
                result = wait()
            except Crashed:
                if on_crash is None:
                    raise CpmazeError(
                        "a worker died twice on the same maze; is memory short?"
                    ) from None
                result = on_crash(item)
            yield result
    finally:
        pool.close()

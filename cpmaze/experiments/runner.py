"""One runner for every batch of builds: in this process, in local workers, or on Dask."""

from __future__ import annotations

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from itertools import islice
from typing import Any, Protocol, TypeVar

from cpmaze.errors import CpmazeError
from cpmaze.generation.settings import pick_jobs

T = TypeVar("T")
R = TypeVar("R")
OnProgress = Callable[[int, int], None]  # called with the count done, and the total

AHEAD = 4  # tasks under way for each worker
CONNECT_SECONDS, WORKER_SECONDS = 10, 60


class Pool(Protocol):
    crash: type[BaseException]  # what a future raises when its worker has died

    @property
    def workers(self) -> int: ...

    def submit(self, work: Callable[[Any], Any], item: object) -> Any: ...

    def close(self) -> None: ...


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
    pool: Pool = LocalPool(count) if scheduler is None else DaskPool(scheduler)
    try:
        under_way: deque[tuple[T, Any]] = deque()
        while True:
            for item in islice(items, max(0, AHEAD * pool.workers - len(under_way))):
                under_way.append((item, pool.submit(work, item)))
            if not under_way:
                return
            item, future = under_way.popleft()
            try:
                result = future.result()
            except pool.crash:
                result = _retry(pool, work, item, on_crash)
            yield result
    finally:
        pool.close()


def _retry(pool: Pool, work: Callable[[T], R], item: T, on_crash: Callable[[T], R] | None) -> R:
    """Run one item in a worker of its own, where no other item can be to blame for a crash."""
    alone = LocalPool(1) if isinstance(pool, LocalPool) else pool
    try:
        result: R = alone.submit(work, item).result()
    except pool.crash:
        if on_crash is None:
            raise CpmazeError("a worker died twice on the same maze; is memory short?") from None
        return on_crash(item)
    finally:
        if alone is not pool:
            alone.close()
    return result


class LocalPool:
    """Loky's workers, unlike the standard library's, do not run the caller's script again."""

    def __init__(self, workers: int) -> None:
        from loky import BrokenProcessPool

        self.workers = workers
        self.crash: type[BaseException] = BrokenProcessPool
        self._executor = self._start()

    def submit(self, work: Callable[[Any], Any], item: object) -> Any:
        try:
            return self._executor.submit(work, item)
        except self.crash:
            self._executor = self._start()
            return self._executor.submit(work, item)

    def close(self) -> None:
        self._executor.shutdown(kill_workers=True)

    def _start(self) -> Any:
        from loky import ProcessPoolExecutor

        return ProcessPoolExecutor(self.workers, initializer=_serve, initargs=(os.getpid(),))


def _serve(parent: int) -> None:
    """A worker leaves Ctrl-C to its parent, and ends if the parent is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()


class DaskPool:
    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise CpmazeError(
                '--scheduler needs the extra "dask": run pip install ".[dask]" in the checkout'
            ) from None
        self.crash: type[BaseException] = distributed.KilledWorker
        try:
            self._client: Any = distributed.Client(  # type: ignore[no-untyped-call]
                address, timeout=CONNECT_SECONDS, set_as_default=False
            )
        except (OSError, ValueError) as error:
            raise CpmazeError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        try:
            self._client.wait_for_workers(1, timeout=WORKER_SECONDS)
        except TimeoutError:
            self.close()
            raise CpmazeError(f"the Dask scheduler at {address} has no workers") from None

    @property
    def workers(self) -> int:
        return max(1, sum(self._client.nthreads().values()))

    def submit(self, work: Callable[[Any], Any], item: object) -> Any:
        return self._client.submit(work, item, pure=False)

    def close(self) -> None:
        self._client.close()

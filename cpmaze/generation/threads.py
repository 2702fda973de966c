"""Threads for work that releases the GIL, with results that do not depend on their number."""

from __future__ import annotations

import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import islice
from typing import Self, TypeVar

from cpmaze.errors import check_whole
from cpmaze.generation.clock import Clock

T = TypeVar("T")
POLL_SECONDS = 0.05
MAX_JOBS = 1024


def pick_jobs(jobs: int | None) -> int:
    """The given number of jobs, or one for each core that this process may use."""
    if jobs is None:
        from loky import cpu_count

        return int(cpu_count())
    check_whole("the number of jobs", jobs, 1, MAX_JOBS)
    return jobs


class Threads:
    def __init__(self, threads: int, clock: Clock) -> None:
        self._pool = ThreadPoolExecutor(threads)
        self._threads, self._clock = threads, clock

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.shutdown(cancel_futures=True)

    def run(self, task: Callable[[], T]) -> T:
        return self._result(self._pool.submit(task))

    def in_order(self, tasks: Iterable[Callable[[], T]], at_once: int) -> Iterator[T]:
        """Tasks are dealt out and taken back in a fixed order, with a fixed number under way. So
        each is made from the same state whatever the number of threads."""
        waiting = iter(tasks)
        under_way = deque(map(self._begin, islice(waiting, at_once)))
        while under_way:
            yield under_way.popleft()()
            under_way.extend(map(self._begin, islice(waiting, 1)))

    def _begin(self, task: Callable[[], T]) -> Callable[[], T]:
        """One thread means one core, so it then waits for the caller, and the caller for it."""
        if self._threads == 1:
            return partial(self.run, task)
        return partial(self._result, self._pool.submit(task))

    def _result(self, future: Future[T]) -> T:
        """Wait in short spells, so that the clock and Ctrl-C get their turn."""
        while True:
            self._clock.check()
            with suppress(TimeoutError):
                future.exception(POLL_SECONDS)
                return future.result()


@contextmanager
def signals_held() -> Iterator[None]:
    """Let Ctrl-C wait until the end. Numba crashes the process if a handler raises while a kernel
    hands back arrays. Calling the kernel from another thread would cost a tenth of the speed."""
    caught: list[int] = []
    try:
        with ExitStack() as stack:
            for number in (signal.SIGINT, signal.SIGTERM):
                if callable(handler := signal.getsignal(number)):
                    with suppress(ValueError):  # only the main thread gets signals
                        signal.signal(number, lambda number, _: caught.append(number))
                        stack.callback(signal.signal, number, handler)
            yield
    finally:
        for held in caught:
            signal.raise_signal(held)

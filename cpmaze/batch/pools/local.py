"""Workers on this machine. Loky's, unlike the standard library's, do not rerun the main script."""

from __future__ import annotations

import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import suppress
from multiprocessing import resource_tracker
from typing import Any

from loky.backend import get_context
from loky.backend import resource_tracker as loky_tracker

from cpmaze.batch.pools.pool import Crashed, Work
from cpmaze.batch.pools.worker import Worker


class LocalPool:
    """A thread for each worker hands it one item at a time, so a crash has one item to blame."""

    def __init__(self, workers: int) -> None:
        self.workers, self._threads = workers, ThreadPoolExecutor(workers)
        self._lock, self._is_closed = threading.Lock(), False
        self._started: dict[int, Worker] = {}  # by thread

    def submit(self, work: Work, item: object) -> Callable[[], Any]:
        def run() -> Any:
            with suppress(Crashed):
                return self._run(work, item)
            return self._run(work, item)

        return self._threads.submit(run).result

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            for worker in self._started.values():
                worker.kill()
        self._threads.shutdown(cancel_futures=True)

    def _run(self, work: Work, item: object) -> Any:
        with self._lock:
            if self._is_closed:
                raise CancelledError
            if (thread := threading.get_ident()) not in self._started:
                self._started[thread] = _deaf_worker()
            worker = self._started[thread]
        worker.begin(lambda _: work(item))
        try:
            return worker.receive()
        except Crashed:
            with self._lock:
                self._started.pop(thread).kill()
            raise


def _deaf_worker() -> Worker:
    """It inherits this thread's block on Ctrl-C, and so does not hear one while it starts."""
    if os.name == "posix":
        resource_tracker.ensure_running()  # each would lift the block as it starts
        loky_tracker.ensure_running()
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    return Worker(get_context("loky"))

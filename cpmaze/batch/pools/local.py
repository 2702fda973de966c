"""Workers on this machine. Loky's, unlike the standard library's, do not rerun the main script."""

from __future__ import annotations

import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from typing import Any

from cpmaze.batch.pools.pool import Crashed, Work

FEEDER_SECONDS = 2  # the longest wait for a thread that may be stuck on a dead worker's pipe


class LocalPool:
    """A crash breaks every task in an executor, so a thread for each worker hands over one at a
    time. After a crash each thread reruns its own item, alone, where no other can be to blame.
    """

    def __init__(self, workers: int) -> None:
        self.workers = workers
        self._lock = threading.RLock()
        self._executors: list[Any] = []
        self._is_closed = False
        self._other_threads = set(threading.enumerate())
        self._shared = self._start(workers)
        self._threads = ThreadPoolExecutor(workers)

    def submit(self, work: Work, item: object) -> Callable[[], Any]:
        return self._threads.submit(self._run, work, item).result

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
        self._threads.shutdown(wait=False, cancel_futures=True)
        for executor in list(self._executors):
            self._end(executor)
        self._threads.shutdown()
        # Loky does not wait for the thread that feeds its queue. If the program ends while that
        # thread frees the queue, the user is warned of a leaked semaphore.
        for thread in set(threading.enumerate()) - self._other_threads:
            if thread.name == "QueueFeederThread":
                thread.join(FEEDER_SECONDS)

    def _run(self, work: Work, item: object) -> Any:
        from loky import BrokenProcessPool

        shared = self._shared
        try:
            return self._send(shared, work, item).result()
        except BrokenProcessPool:
            with self._lock:
                if self._shared is shared:
                    self._shared = self._start(self.workers)
                alone = self._start(1)
        try:
            return self._send(alone, work, item).result()
        except BrokenProcessPool:
            raise Crashed from None
        finally:
            self._end(alone)

    def _send(self, executor: Any, work: Work, item: object) -> Any:
        with self._lock:
            if self._is_closed:
                raise CancelledError
            if os.name == "posix":
                # A worker inherits this, and is then deaf to Ctrl-C while it starts.
                from multiprocessing.resource_tracker import ensure_running

                ensure_running()  # it would lift the block as it starts
                signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            return executor.submit(work, item)

    def _start(self, workers: int) -> Any:
        from loky import ProcessPoolExecutor

        if self._is_closed:
            raise CancelledError
        executor = ProcessPoolExecutor(workers, initializer=_serve, initargs=(os.getpid(),))
        self._executors.append(executor)
        return executor

    def _end(self, executor: Any) -> None:
        with self._lock:
            if executor not in self._executors:
                return
            self._executors.remove(executor)
        executor.shutdown(kill_workers=True)


def _serve(parent: int) -> None:
    """A worker leaves Ctrl-C to its parent, and ends if the parent is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()

"""Run jobs in processes of their own, which keep the engine loaded.

A solver inside a thread cannot always be stopped. A process can: to cancel a job is to kill it.
"""

from __future__ import annotations

import asyncio
import multiprocessing
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from cpmaze.batch.pools.pool import Crashed
from cpmaze.batch.pools.worker import Worker

Message = dict[str, Any]  # any number with "progress", and then one with "result" or "error"
Emit = Callable[[Message], Awaitable[None]]

MAX_JOBS = 4
LOST = "The engine stopped before it was done: the studio was closed, or memory ran out."


class JobProcesses:
    def __init__(self) -> None:
        # A fork server has the engine loaded, so a killed worker is replaced at no cost.
        forks = "forkserver" in multiprocessing.get_all_start_methods()
        self._context: Any = multiprocessing.get_context("forkserver" if forks else "spawn")
        if forks:
            self._context.set_forkserver_preload(["cpmaze.studio.preload"])
        self._idle: list[Worker] = []
        self._busy: set[Worker] = set()
        self._turns = asyncio.Semaphore(MAX_JOBS)
        self._warming: asyncio.Task[None] | None = None

    async def run(self, job: str, body: bytes, emit: Emit) -> None:
        """Pass each of the job's messages to `emit`. Cancelling this ends the job's process."""
        async with self._turns:
            self._idle = [worker for worker in self._idle if worker.process.is_alive()]
            worker = self._idle.pop() if self._idle else await self._start()
            self._busy.add(worker)
            with TemporaryDirectory(prefix="cpmaze-", ignore_cleanup_errors=True) as folder:
                try:
                    await asyncio.to_thread(worker.begin, partial(_answer, job, body, Path(folder)))
                    while "progress" in (message := await asyncio.to_thread(worker.receive)):
                        await emit(message)
                    self._idle.append(worker)
                except Crashed:
                    message = {"error": LOST}
                finally:
                    self._busy.remove(worker)
                    if worker not in self._idle:
                        worker.kill()
        await emit(message)

    def warm_up(self) -> None:
        """Load the engine now, so that the first build need not wait for it."""

        async def ignore(_: Message) -> None:
            pass

        self._warming = asyncio.create_task(self.run("warm", b"{}", ignore))

    def close(self) -> None:
        for worker in (*self._idle, *self._busy):
            worker.kill()

    async def _start(self) -> Worker:
        return await asyncio.to_thread(Worker, self._context)


def _answer(job: str, body: bytes, folder: Path, report: Callable[[Message], None]) -> Message:
    """The server itself never loads the engine."""
    from cpmaze.studio.jobs import answer

    return answer(job, body, folder, report)

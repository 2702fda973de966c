"""Run jobs in processes of their own, which keep the engine loaded.

A solver inside a thread cannot always be stopped. A process can: to cancel a job is to kill it.
"""

from __future__ import annotations

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Awaitable, Callable
from multiprocessing.connection import Connection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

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
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()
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
                    await asyncio.to_thread(worker.pipe.send, (job, body, Path(folder)))
                    while "progress" in (message := await asyncio.to_thread(worker.pipe.recv)):
                        await emit(message)
                    self._idle.append(worker)
                except (EOFError, OSError):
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

    async def _start(self) -> _Worker:
        return await asyncio.to_thread(_Worker, self._context)


class _Worker:
    def __init__(self, context: Any) -> None:
        self.pipe, far_end = context.Pipe()
        self.process = context.Process(target=_work, args=(far_end,), daemon=True)
        self.process.start()
        far_end.close()

    def kill(self) -> None:
        self.process.kill()
        self.process.join()


def _work(pipe: Connection) -> None:
    from cpmaze.studio.jobs import answer

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which ends us
    threading.Thread(target=_die_with_server, daemon=True).start()
    try:
        while True:
            job, body, folder = pipe.recv()
            pipe.send(answer(job, body, folder, pipe.send))
    except (EOFError, BrokenPipeError):
        return


def _die_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)

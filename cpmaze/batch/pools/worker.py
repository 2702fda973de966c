"""A process that does one task after another, for a batch or for the studio."""

from __future__ import annotations

import multiprocessing
import os
import pickle
import signal
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

import cloudpickle
import psutil

from cpmaze.batch.pools.pool import Crashed

Task = Callable[[Callable[[Any], None]], Any]  # it is given a function by which to send news


class Worker:
    """It leaves Ctrl-C to its owner, and ends if the owner is killed."""

    def __init__(self, context: Any) -> None:
        self._pipe, far_end = context.Pipe()
        lifeline, self._held = context.Pipe(duplex=False)
        self.process = context.Process(target=_serve, args=(far_end, lifeline), daemon=True)
        self.process.start()
        far_end.close()
        lifeline.close()

    def begin(self, task: Task) -> None:
        data = cloudpickle.dumps(task)
        with suppress(OSError):  # `receive` then says that it crashed
            self._pipe.send_bytes(data)

    def receive(self) -> Any:
        """The task's next news, and at last its result or its error."""
        try:
            data = self._pipe.recv_bytes()
        except (EOFError, OSError):
            raise Crashed from None
        value, error = pickle.loads(data)
        if error is not None:
            raise error
        return value

    def kill(self) -> None:
        """With any processes that its task has started."""
        with suppress(psutil.NoSuchProcess):
            own = psutil.Process(self.process.pid)
            for process in [own, *own.children(recursive=True)] if self.process.is_alive() else ():
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        self.process.join()


def _serve(pipe: Connection, lifeline: Connection) -> None:
    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(1)

    def send(value: Any, error: BaseException | None = None) -> None:
        pipe.send_bytes(cloudpickle.dumps((value, error)))

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
    multiprocessing.current_process().daemon = False  # or a task could start no process
    with suppress(EOFError, OSError):
        while data := pipe.recv_bytes():
            try:
                send(pickle.loads(data)(send))
            except BaseException as error:
                error.add_note(traceback.format_exc())
                send(None, error)

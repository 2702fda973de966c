"""Workers on a Dask cluster, which may lose its scheduler or its workers, or have other code."""

from __future__ import annotations

import asyncio
import logging
import secrets
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from typing import Any

from cpmaze.batch.pools.pool import Crashed, Work
from cpmaze.errors import CpmazeError

CONNECT_SECONDS = 10
FIRST_WORKER_SECONDS, NO_WORKER_SECONDS = 60, 20  # a nanny restarts a dead worker well within this
LOGS = ("distributed", "distributed.client")
RESUME = "what is finished is kept, and the same command resumes a data set or an experiment"

Versions = dict[str, str]


class DaskPool:
    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise CpmazeError(
                '--scheduler needs the extra "dask": run pip install ".[dask]" in the checkout'
            ) from None
        self._dask: Any = distributed
        self._address = address
        self._versions, self._run = _remote_functions()
        self._ours = self._versions()
        try:
            self._client = self._dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise CpmazeError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        # Dask logs a lost connection with tracebacks; we report it once, in words.
        self._levels = {log: log.level for log in map(logging.getLogger, LOGS)}
        for log in self._levels:
            log.setLevel(logging.CRITICAL + 1)
        try:
            self._await_a_worker(FIRST_WORKER_SECONDS)
            with self._connected():
                found = self._client.run(self._versions, on_error="ignore")
            for theirs in found.values():
                self._check(theirs)
        except BaseException:
            self.close()
            raise

    @property
    def workers(self) -> int:
        return max(1, self._threads())

    def submit(self, work: Work, item: object) -> Callable[[], Any]:
        first = self._send(work, item)

        def wait() -> Any:
            with suppress(Crashed):
                return self._result(first)
            return self._result(self._send(work, item))

        return wait

    def close(self) -> None:
        with suppress(OSError, CancelledError, asyncio.CancelledError):
            self._client.close()
        for log, level in self._levels.items():
            log.setLevel(level)

    def _send(self, work: Work, item: object) -> Any:
        import cloudpickle

        task, key = cloudpickle.dumps((work, item)), getattr(work, "__name__", "work")
        with self._connected():
            return self._client.submit(
                self._run, task, self._ours, key=f"{key}-{secrets.token_hex(8)}"
            )

    def _result(self, future: Any) -> Any:
        while True:
            try:
                theirs, result = future.result(timeout=1)
            except self._dask.KilledWorker:
                raise Crashed from None
            except (CancelledError, self._dask.comm.CommClosedError):
                raise self._lost() from None
            except TimeoutError:
                if future.status == "error":
                    raise
                self._await_a_worker(NO_WORKER_SECONDS)
            else:
                self._check(theirs)  # a worker may have joined since the start
                return result

    def _await_a_worker(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while not self._threads():
            if time.monotonic() > deadline:
                raise CpmazeError(f"the Dask scheduler at {self._address} has no workers; {RESUME}")
            time.sleep(0.1)

    def _threads(self) -> int:
        with self._connected():
            return sum(self._client.nthreads().values())

    def _check(self, theirs: Versions) -> None:
        for name, ours in self._ours.items():
            if theirs[name] != ours:
                raise CpmazeError(
                    f"a Dask worker has {name} {theirs[name]}, but this is {ours}, and their mazes "
                    f"would differ. Install the same on every worker; {RESUME}"
                )

    @contextmanager
    def _connected(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # a client with no scheduler fails in many ways
            if self._client.status == "running" and not isinstance(error, OSError | CancelledError):
                raise
            raise self._lost() from None

    def _lost(self) -> CpmazeError:
        return CpmazeError(f"the Dask scheduler at {self._address} is gone; {RESUME}")


def _remote_functions() -> tuple[Callable[[], Versions], Callable[[bytes, Versions], Any]]:
    """Inner functions travel whole, so they also run on a worker with other code, or none."""

    def versions() -> Versions:
        import hashlib
        from importlib import metadata, util
        from pathlib import Path

        found = {}
        for name, package in (("cpmaze", "cpmaze"), ("OR-Tools", "ortools")):
            found[name] = next((d.version for d in metadata.distributions(name=package)), "(none)")
        # Two checkouts may differ and have one version number.
        spec, digest = util.find_spec("cpmaze"), hashlib.sha256()
        files = Path(spec.origin).parent.rglob("*.py") if spec and spec.origin else ()
        for source in sorted(path.read_bytes().replace(b"\r", b"") for path in files):
            digest.update(source)
        found["cpmaze"] += f" (source {digest.hexdigest()[:8]})"
        return found

    def run(task: bytes, wanted: Versions) -> tuple[Versions, Any]:
        import pickle

        if (found := versions()) != wanted:
            return found, None
        work, item = pickle.loads(task)
        return found, work(item)

    return versions, run

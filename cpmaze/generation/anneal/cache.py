"""Load the kernels from Numba's cache, or compile them if there is time, and say so.

Numba trusts its files, and misses changes to helpers in other modules. So a seal beside the files
holds a checksum of them and of our sources, and files that do not match it are thrown away.
"""

from __future__ import annotations

import gc
import logging
import os
import subprocess
import sys
import zlib
from contextlib import ExitStack, suppress
from pathlib import Path

from numba.core.event import Event, Listener, install_listener

from cpmaze.generation import aims
from cpmaze.generation.anneal import kernels
from cpmaze.generation.clock import Clock
from cpmaze.generation.threads import POLL_SECONDS, pick_jobs

COMPILING_SECONDS = 45  # with less time left, it is not begun
SOURCES = [Path(aims.__file__), *sorted(Path(__file__).parent.glob("*.py"))]


class NoTimeToCompile(Exception):
    """Stops Numba before it begins."""


def load_kernels(clock: Clock) -> bool:
    """False if the kernels would have to be compiled, and that does not fit in the time."""
    own, other = kernels.halves()
    if all(kernel.signatures for kernel in own | other):
        return True
    folder = Path(path) if (path := next(iter(own)).stats.cache_path) else None
    if folder:
        _drop_unless_sealed(folder)
    watcher = _Watcher(clock, kept=folder is not None)
    try:
        with install_listener("numba:compile", watcher), watcher.ending:
            kernels.compile_half(own)
            watcher.wait()
            kernels.compile_half(other)
    except NoTimeToCompile:
        return False
    finally:
        if folder and watcher.compiling:
            with suppress(OSError):
                (folder / "seal").write_bytes(_checksum(folder))
    return True


class _Watcher(Listener):
    """Numba tells it of each function that it compiles, which it does only if the cache fails.
    A second process then fills the cache with the other half, since Numba uses one core."""

    def __init__(self, clock: Clock, kept: bool) -> None:
        self._clock, self._kept, self.compiling = clock, kept, False
        self._shares, self.ending = kept, ExitStack()
        self._second: subprocess.Popen[bytes] | None = None

    def on_start(self, event: Event) -> None:
        if not event.data["dispatcher"].py_func.__module__.startswith("cpmaze."):
            return
        self._clock.check()
        if self.compiling:
            return
        if self._clock.remaining < COMPILING_SECONDS:
            raise NoTimeToCompile
        self.compiling = True
        if gc.isenabled():  # compiling makes millions of objects, and frees few that way
            gc.disable()
            self.ending.callback(gc.enable)
        logging.getLogger("cpmaze").warning(
            "Compiling the annealer, for about 20 seconds. %s",
            "This happens only once."
            if self._kept
            else "To do that only once, set NUMBA_CACHE_DIR to a folder that you can write to.",
        )
        if self._shares and pick_jobs(None) > 1:
            with suppress(OSError):
                self._second = self.ending.enter_context(_second_process())
                self.ending.callback(self._second.kill)

    def on_end(self, event: Event) -> None:
        pass

    def wait(self) -> None:
        """If the second process failed, its half is still to be compiled here."""
        self._shares = False
        while self._second and self._second.returncode is None:
            self._clock.check()
            with suppress(subprocess.TimeoutExpired):
                self._second.wait(POLL_SECONDS)


def _second_process() -> subprocess.Popen[bytes]:
    quiet, env = subprocess.DEVNULL, os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-P", "-m", kernels.__name__]
    return subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, env=env)


def _drop_unless_sealed(folder: Path) -> None:
    with suppress(OSError):
        if (folder / "seal").read_bytes() == _checksum(folder):
            return
    for file in _files(folder):
        with suppress(OSError):
            file.unlink()


def _checksum(folder: Path) -> bytes:
    return b" ".join(b"%x" % zlib.crc32(file.read_bytes()) for file in SOURCES + _files(folder))


def _files(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.nb[ic]"))

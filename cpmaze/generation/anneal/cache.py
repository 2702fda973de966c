"""Load the kernels from Numba's cache, or compile them if there is time, and say so.

Numba trusts its files, and misses changes to helpers in other modules. So a seal beside the files
holds a checksum of them and of our sources, and files that do not match it are thrown away.
"""

from __future__ import annotations

import logging
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from numba.core.event import Event, Listener, install_listener

from cpmaze.generation import aims
from cpmaze.generation.anneal.chain import anneal
from cpmaze.generation.anneal.current import AnnealedMaze
from cpmaze.generation.clock import Clock
from cpmaze.generation.graph import StateGraph
from cpmaze.generation.options.difficulty import HARD
from cpmaze.puzzle import grid
from cpmaze.puzzle.grid import Grid, Size
from cpmaze.puzzle.problem import Problem
from cpmaze.puzzle.route import Route
from cpmaze.puzzle.rules import Rule

COMPILING_SECONDS = 60  # with less time left, it is not begun
KERNELS = 3
SOURCES = [Path(aims.__file__), Path(grid.__file__), *sorted(Path(__file__).parent.glob("*.py"))]
_kernel: Any = anneal


class NoTimeToCompile(Exception):
    """Stops Numba before it begins."""


def load_kernels(clock: Clock) -> bool:
    """False if the kernels would have to be compiled, and that does not fit in the time."""
    if _kernel.signatures:
        return True
    folder = Path(path) if (path := _kernel.stats.cache_path) else None
    if folder:
        _drop_unless_sealed(folder)
    watcher = _Watcher(clock, kept=folder is not None)
    try:
        with install_listener("numba:compile", watcher):
            _call_each_kernel()
    except NoTimeToCompile:
        return False
    finally:
        if folder and watcher.compiling:
            with suppress(OSError):
                (folder / "seal").write_bytes(_checksum(folder))
    return True


class _Watcher(Listener):
    """Numba tells it of each function that it compiles, which it does only if the cache fails."""

    def __init__(self, clock: Clock, kept: bool) -> None:
        self._clock, self._kept, self.compiling = clock, kept, False

    def on_start(self, event: Event) -> None:
        if not event.data["dispatcher"].py_func.__module__.startswith("cpmaze."):
            return
        self._clock.check()
        if not self.compiling:
            if self._clock.remaining < COMPILING_SECONDS:
                raise NoTimeToCompile
            self.compiling = True
            logging.getLogger("cpmaze").warning(
                "Compiling the annealer, for about half a minute. %s",
                "This happens only once."
                if self._kept
                else "To do that only once, set NUMBA_CACHE_DIR to a folder that you can write to.",
            )

    def on_end(self, event: Event) -> None:
        pass


def _call_each_kernel() -> None:
    problem = Problem(Grid(Size(2, 2)), Rule.plain(("a", "b")), Route([(0, 0), (0, 1)]))
    graph = StateGraph(problem)
    for _ in range(KERNELS):
        with suppress(OSError):  # one that cannot be saved, as on a full disk, works the next time
            maze = AnnealedMaze(graph, aims.make_aims(graph, HARD), [0, 1, 0, 1])
            maze.snapshot(graph.free).anneal(1, (1.0, 1.0), 0)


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

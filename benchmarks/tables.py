"""Run the command, and print Markdown tables."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from dataclasses import astuple
from pathlib import Path
from statistics import fmean

import cpmaze
from cpmaze.generation.options.puzzle import PuzzleOptions
from cpmaze.puzzle.maze import Measures

HERE = Path(__file__).parent
SCRATCH = tempfile.TemporaryDirectory()


def command(*arguments: object) -> tuple[float, float]:
    """Run cpmaze as a user would, and give its wall time and peak memory."""
    began = time.perf_counter()
    words = [sys.executable, "-m", "cpmaze", *map(str, arguments)]
    process = subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {' '.join(words)}")
    return time.perf_counter() - began, usage.ru_maxrss / (
        2**20 if sys.platform == "darwin" else 2**10
    )


def stored_routes(size: int) -> list[cpmaze.Route]:
    return [cpmaze.read_route(path, size=size) for path in sorted(HERE.glob(f"routes/{size}-*"))]


def maze_of(coloring: Sequence[int], route: cpmaze.Route) -> cpmaze.Maze:
    """With four colours, given row by row."""
    return PuzzleOptions().problem(route).maze(coloring)


def means(measures: Iterable[Measures]) -> str:
    return " / ".join(
        f"{fmean(column):.3f}" for column in zip(*map(astuple, measures), strict=True)
    )


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header(*cells: str) -> None:
    print()
    row(*cells)
    print("|---" * len(cells) + "|")

"""Paths and small helpers that several test files use."""

import sys
import time
from pathlib import Path

import pytest

import cpmaze
from cpmaze.frontend.inputs import job_for, puzzle_options
from cpmaze.generation.options.search import SearchOptions
from cpmaze.writing.graphics.fonts import system_fonts

ROOT = Path(__file__).parent.parent
INPUTS = ROOT / "tests/inputs"
SAMPLE = ROOT / "tests/samples/maze-v1.json"
EXAMPLE = ROOT / "examples/r.txt"
COMMAND = [sys.executable, "-m", "cpmaze"]
CLASSIC = ((1, 0), (1, 1), (1, 2), (1, 3), (1, 4), (2, 4), (3, 4), (3, 3), (3, 2), (3, 1))


def stored_route(name):
    return cpmaze.read_route(ROOT / f"benchmarks/routes/{name}.txt", size=name.split("-")[0])


def make_maze(grid, colors, start, goal, route=None):
    return cpmaze.Maze(tuple("abcdefgh"[:colors]), grid, start, goal, route)


def needs_noto():
    """The paths of the system's fonts, by their names."""
    paths = {path.name: path for path in system_fonts()}
    if not {"NotoSansArabic-Bold.ttf", "NotoSansCJK-Bold.ttc"} <= paths.keys():
        pytest.skip("the Noto fonts are not installed")
    return paths


def wait_until(condition):
    """The limit is only there so that a broken test ends."""
    for _ in range(12_000):
        if condition():
            return
        time.sleep(0.01)
    raise AssertionError("the condition never came true")


def timeless(records):
    def without_seconds(record):
        return {key: value for key, value in record.items() if key != "seconds"}

    return [without_seconds(r) | {"trace": list(map(without_seconds, r["trace"]))} for r in records]


def job_of(route, **options):
    return job_for(route, puzzle_options(options), SearchOptions.of(options), 1, 1, None)


def no_stage(*_):
    yield from ()

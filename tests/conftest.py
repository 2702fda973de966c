import gc
import json
import os
from contextlib import contextmanager
from itertools import count
from random import Random
from types import SimpleNamespace
from typing import NamedTuple
from unittest.mock import patch

import pytest
from hypothesis import settings
from support import ROOT

import cpmaze
from cpmaze.cli.main import main
from cpmaze.generation import clock
from cpmaze.writing.graphics import fonts, runs

# Compiled code checks every index. Numba's cache ignores that setting, so tests keep their own.
os.environ.update(NUMBA_BOUNDSCHECK="1", NUMBA_CACHE_DIR=str(ROOT / ".numba_cache"))
gc.set_threshold(200_000)  # as the command does
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CPMAZE_NO_SKIPS"):
        report.outcome = "failed"
    return report


@pytest.fixture(autouse=True)
def drawn_seeds(request):
    """A call with no seed draws the same ones in every run, unless CPMAZE_TEST_SEED changes."""
    rng = Random(f"{os.environ.get('CPMAZE_TEST_SEED', '')} {request.node.originalname}")
    with patch("secrets.randbelow", rng.randrange):
        yield


@pytest.fixture
def ticking(monkeypatch):
    """A clock on which each look takes a hundredth of a second."""
    ticks = count()
    monkeypatch.setattr(clock, "time", SimpleNamespace(perf_counter=lambda: next(ticks) / 100))
    return ticks


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Run the command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        code = main([str(argument) for argument in arguments])
        return Ran(code, *capsys.readouterr())

    return run


@pytest.fixture
def write(tmp_path):
    def write(content, name="input.txt"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def only_fonts():
    """A context in which the system has just these font files."""

    @contextmanager
    def only_fonts(*paths):
        try:
            forget()
            with patch.object(fonts, "system_fonts", lambda: list(paths)):
                yield
        finally:
            forget()

    def forget():
        fonts.text_fonts.cache_clear()
        runs.runs_of.cache_clear()

    return only_fonts


@pytest.fixture(scope="session")
def maze():
    return cpmaze.load(ROOT / "tests/samples/maze-v1.json")

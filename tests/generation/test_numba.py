"""Small grids do without Numba, large ones can, and its cache is never trusted blindly."""

import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT

import cpmaze
from cpmaze.frontend.inputs import puzzle_options
from cpmaze.generation.aims import make_aims
from cpmaze.generation.anneal import current, kernels
from cpmaze.generation.anneal.current import AnnealedMaze
from cpmaze.generation.clock import Clock
from cpmaze.generation.graph import StateGraph
from cpmaze.generation.options.difficulty import HARD
from cpmaze.generation.options.search import SearchOptions
from cpmaze.generation.stages import loading
from cpmaze.generation.threads import pick_jobs

SMALL_JOBS = """
import sys
from pathlib import Path
from cpmaze.cli.main import main
from cpmaze.studio.jobs import answer
for line in (
    "build --size 12 --budget 0.01", "build --size 6 --exact --difficulty easy --budget 0.01",
    "build --size 8 --difficulty 6 --budget 0.01", "build --method repair", "route --size 20",
    "model --size 6", "dataset --count 1 --size 5 --jobs 1 --budget 0.01 -o set.jsonl",
    "compare --size 5 --methods cpsat,repair --trials 1 --jobs 1 --budget 0.01",
):
    assert main(line.split()) == 0, line
assert "result" in answer("warm", b"{}", Path(), print)
assert "numba" not in sys.modules
"""
# It stands in for the annealer's kernels, which are slow to compile.
PROBE = """
from cpmaze.generation.anneal import cache, kernels
from cpmaze.generation.anneal.compiler import kernel
from cpmaze.generation.clock import Clock

@kernel
def double(x):
    return 2 * x

@kernel
def less(x):
    return x - 2

def load(limit=None):
    kernels.halves, kernels.__name__ = lambda: ({double: (1,)}, {less: (1,)}), __name__
    print(cache.load_kernels(Clock(limit)) and less(double(22)), len(less.stats.cache_hits))

if __name__ == "__main__":
    kernels.compile_half({less: (1,)})
"""


def test_the_kernels_run_with_their_indices_checked():
    assert loading.load_annealer(SearchOptions(method="anneal"), Clock())
    graph = StateGraph(puzzle_options({"size": 4}).problem([(0, 0), (0, 1)]))
    maze = AnnealedMaze(graph, make_aims(graph, HARD), [0, 1, *[0] * 14])
    with pytest.raises(IndexError):
        maze.snapshot([16]).anneal(1, (1.0, 1.0), 0)


def test_builds_call_the_kernels_with_the_types_that_were_compiled():
    for size, options in ((5, {}), (13, {"difficulty": 2}), (13, {"pattern": "AAB"})):
        cpmaze.build(size=size, method="anneal", budget=0.02, seed=1, **options)
    assert [len(kernel.signatures) for half in kernels.halves() for kernel in half] == [1] * 4


@pytest.mark.parametrize("kernel_name", ["explore", "make_window_graph"])
@pytest.mark.parametrize("size", [5, 13])
def test_ctrl_c_waits_for_a_kernel_that_hands_back_arrays(monkeypatch, size, kernel_name):
    def interrupted(*arguments):
        signal.raise_signal(signal.SIGINT)
        finished.append(kernel(*arguments))
        return finished[-1]

    finished, kernel = [], getattr(current, kernel_name)
    assert loading.load_annealer(SearchOptions(method="anneal"), Clock())
    monkeypatch.setattr(current, kernel_name, interrupted)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt) as caught:
        cpmaze.build(size=size, method="anneal", budget=0.02, seed=1, jobs=1)
    assert signal.signal(signal.SIGINT, before) is signal.default_int_handler
    assert 0 < len(finished) < 16  # at most the windows of one sweep
    assert cpmaze.verify(caught.value.result.maze).ok


def test_nothing_loads_numba_on_a_small_grid(tmp_path):
    ran = subprocess.run([sys.executable, "-c", SMALL_JOBS], cwd=tmp_path, capture_output=True)
    assert ran.returncode == 0, ran.stderr


def test_without_numba_the_solver_builds_a_large_grid_and_says_so(run, monkeypatch, caplog):
    monkeypatch.setitem(sys.modules, "cpmaze.generation.anneal.compiler", None)
    loading._say_slower.cache_clear()
    maze = run("build", "--size=14", "--budget=0.05", "--seed=1", "--json").json
    assert (maze["build"]["hint"], maze["build"]["status"]) == ("greedy", "feasible")
    assert maze["measures"]["coverage"] > 0.8
    assert "slower" in caplog.text
    for option in ("--hint=anneal", "--method=anneal"):
        ran = run("build", option)
        assert (ran.code, "needs Numba" in ran.err) == (2, True)
    arms = cpmaze.compare(size=4, trials=1, budget=0.05, jobs=1).pooled
    assert [arm.name for arm in arms] == ["cpsat", "repair", "repair-best", "greedy"]


def test_a_time_limit_that_leaves_no_room_to_compile_still_gives_a_maze(tmp_path):
    words = [sys.executable, "-m", "cpmaze", "build", "--size=13", "--budget=0.02", "--json"]
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    ran = subprocess.run([*words, "--time-limit=40"], env=env, capture_output=True, text=True)
    assert ("no room to compile" in ran.stderr, "Compiling" in ran.stderr) == (True, False)
    record = json.loads(ran.stdout)["build"]
    assert (record["hint"], record["status"], record["rounds"] > 0) == ("greedy", "stopped", True)


@pytest.fixture
def site(tmp_path):
    """A copy of the package, with a file in place of a cache folder, which stops even root."""
    package = tmp_path / "site/cpmaze"
    shutil.copytree(ROOT / "cpmaze", package, ignore=shutil.ignore_patterns("*.nb?", "seal"))
    shutil.rmtree(package / "generation/anneal/__pycache__", ignore_errors=True)
    (package / "generation/anneal/__pycache__").touch()
    (package / "generation/anneal/probe.py").write_text(PROBE)
    return package


def load(site, home, limit=None, shares=True):
    """`shares` says that the second half comes from the cache, where another process put it."""
    env = os.environ | dict.fromkeys(("HOME", "XDG_CACHE_HOME"), str(home))
    env |= {"PYTHONPATH": str(site.parent), "NUMBA_CACHE_DIR": ""}
    command = [sys.executable, "-c", f"from cpmaze.generation.anneal.probe import *; load({limit})"]
    ran = subprocess.run(command, cwd=site.parent, env=env, capture_output=True, text=True)
    assert ran.stdout == f"42 {int(shares)}\n", ran.stderr
    return ran.stderr


def test_an_install_with_nowhere_to_write_compiles_and_says_so(site, tmp_path):
    (tmp_path / "blocked").touch()
    assert "NUMBA_CACHE_DIR" in load(site, tmp_path / "blocked", shares=False)


@pytest.mark.slow
def test_a_cache_that_is_damaged_or_out_of_date_is_compiled_again(site, tmp_path):
    def change(pattern, edit):
        (file,) = Path(tmp_path).rglob(pattern)
        file.write_bytes(edit(file.read_bytes()))

    home = tmp_path / "home"
    shares = pick_jobs(None) > 1
    assert "only once" in load(site, home, shares=shares)
    for pattern, edit in (
        ("*double*.nbi", lambda _: b""),
        ("*less*.nbc", lambda data: data[:500] + bytes(500) + data[1000:]),
        ("steps.py", lambda data: data + b"\n"),
    ):
        change(f"anneal*/{pattern}", edit)
        assert "only once" in load(site, home, shares=shares)
    assert load(site, home, limit=30) == ""


def test_what_the_second_process_fails_to_compile_is_compiled_by_the_first(site, tmp_path):
    probe = site / "generation/anneal/probe.py"
    probe.write_text(PROBE.replace("kernels.compile_half({less: (1,)})", "raise SystemExit(1)"))
    assert "only once" in load(site, tmp_path / "home", shares=False)

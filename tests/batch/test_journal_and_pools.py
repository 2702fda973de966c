"""The journal's lock, crashes of local workers, and clusters that fail."""

import os
import stat
import subprocess
import sys
import time
import warnings
from importlib.metadata import requires
from pathlib import Path

import dask
import pytest
from distributed import LocalCluster
from support import COMMAND, wait_until

import cpmaze
from cpmaze.batch.runner import run_in_order

OPTIONS = {"size": 5, "seed": 3, "method": "repair"}


def test_reading_a_data_set_does_not_let_a_second_run_in(tmp_path):
    path, second = tmp_path / "set.jsonl", []

    def peek(*_):
        assert list(cpmaze.load_all(path))
        options = ["--count=2", "--size=5", "--method=repair", "--jobs=1", "-o", path]
        second.append(
            subprocess.run([*COMMAND, "dataset", *options], capture_output=True, check=False)
        )

    cpmaze.write_dataset(path, 1, jobs=1, on_progress=peek, **OPTIONS)
    assert (second[0].returncode, b"another run" in second[0].stderr) == (2, True)
    assert cpmaze.write_dataset(path, 2, jobs=1, **OPTIONS) == 2
    assert list(tmp_path.iterdir()) == [path]


def test_the_folder_is_synced_after_a_rename(tmp_path, maze, monkeypatch):
    synced = []

    def note(handle):
        synced.append((stat.S_ISDIR(os.fstat(handle).st_mode), (tmp_path / "m.json").exists()))

    monkeypatch.setattr(os, "fsync", note)
    cpmaze.save(maze, tmp_path / "m.json")
    assert synced == [(False, False), (True, True)]


def test_workers_are_stopped_on_a_system_without_pgrep(monkeypatch):
    assert any(need.startswith("psutil") and "extra" not in need for need in requires("cpmaze"))
    monkeypatch.setenv("PATH", "")
    with warnings.catch_warnings(record=True) as caught:
        assert list(run_in_order(abs, [-1, -2], 2, None)) == [1, 2]
    assert not caught


LATE_THREADS = """
import threading, time
from cpmaze.batch.runner import run_in_order

usual = threading.Thread.run
threading.Thread.run = lambda thread: (usual(thread), time.sleep(0.3 * thread.daemon))
print(list(run_in_order(abs, [-1, -2], 2, None)), threading.active_count())
"""


def test_a_batch_leaves_no_thread_behind():
    """A daemon thread that is late to end could be cut off as it frees a semaphore."""
    assert subprocess.check_output([sys.executable, "-c", LATE_THREADS], text=True) == "[1, 2] 1\n"


def test_after_a_crash_the_other_items_still_run_side_by_side(tmp_path):
    """Items 1 and 2 each finish only if they meet the other, after item 0 has crashed twice."""

    def work(number):
        if number == 0:
            with (tmp_path / "crashes").open("a") as crashes:
                crashes.write("x")
            os._exit(1)
        for _ in range(3000):
            if (tmp_path / "crashes").exists() and (tmp_path / "crashes").read_text() == "xx":
                (tmp_path / str(number)).touch()
                if (tmp_path / str(3 - number)).exists():
                    return "met"
            time.sleep(0.01)
        return "alone"

    assert list(run_in_order(work, range(3), 2, None, on_crash=str)) == ["0", "met", "met"]


@pytest.fixture
def cluster(tmp_path):
    """A scheduler and one worker on loopback, in this process."""
    with dask.config.set({"distributed.comm.timeouts.connect": "1s"}), LocalCluster(
        n_workers=1, threads_per_worker=1, processes=False, protocol="tcp", host="127.0.0.1",
        dashboard_address="127.0.0.1:0", scheduler_kwargs={"dashboard": False},
        local_directory=str(tmp_path),
    ) as local:  # fmt: skip
        yield local


@pytest.mark.parametrize(
    ("lost", "message"), [("worker", "has no workers"), ("scheduler", "is gone")]
)
def test_a_cluster_that_fails_stops_a_run_which_can_resume(
    cluster, tmp_path, monkeypatch, lost, message
):
    monkeypatch.setattr("cpmaze.batch.pools.cluster.NO_WORKER_SECONDS", 0.2)
    monkeypatch.setattr("cpmaze.batch.pools.cluster.CONNECT_SECONDS", 2)
    path, calm = tmp_path / "set.jsonl", tmp_path / "calm.jsonl"

    def fail(done, _):
        if done == 1:
            cluster.sync((cluster.workers[0] if lost == "worker" else cluster.scheduler).close)

    with pytest.raises(cpmaze.CpmazeError, match=f"{message}.*resumes"):
        cpmaze.write_dataset(
            path, 12, scheduler=cluster.scheduler_address, on_progress=fail, **OPTIONS
        )
    assert 0 < len(list(cpmaze.load_all(path))) < 12
    for target in (path, calm):
        cpmaze.write_dataset(target, 12, jobs=1, **OPTIONS)
    assert path.read_bytes() == calm.read_bytes()


@pytest.mark.parametrize(("package", "name"), [("cpmaze", "cpmaze"), ("ortools", "OR-Tools")])
def test_a_worker_with_another_version_is_refused(cluster, tmp_path, package, name):
    record = tmp_path / f"other/{package}-0.0.1.dist-info/METADATA"
    record.parent.mkdir(parents=True)
    record.write_text(f"Name: {package}\nVersion: 0.0.1\n")
    folders = [record.parent.parent, Path(cpmaze.__file__).parent.parent]
    command = [sys.executable, "-m", "dask", "worker", cluster.scheduler_address, "--no-nanny"]
    command += ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, folders))}
    with subprocess.Popen(command, env=environment, cwd=tmp_path) as worker:
        try:
            wait_until(lambda: len(cluster.scheduler.workers) == 2)
            with pytest.raises(cpmaze.CpmazeError, match=rf"worker has {name} 0\.0\.1"):
                cpmaze.write_dataset(
                    tmp_path / "s.jsonl", 2, scheduler=cluster.scheduler_address, **OPTIONS
                )
        finally:
            worker.kill()

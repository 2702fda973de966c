import json
import os
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from distributed import Client
from support import ROOT, timeless, wait_until

import cpmaze

OPTIONS = {"size": 7, "seed": 3, "budget": 0.1}


@pytest.fixture(scope="module")
def reference(tmp_path_factory):
    path = tmp_path_factory.mktemp("dataset") / "set.jsonl"
    cpmaze.write_dataset(path, 6, jobs=1, **OPTIONS)
    return path


@pytest.fixture
def cluster(tmp_path):
    """A real scheduler and two workers on loopback, each in a process of its own."""
    dask, contact = [sys.executable, "-m", "dask"], tmp_path / "scheduler.json"
    shared = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
    shared.append(f"--scheduler-file={contact}")
    worker = [*dask, "worker", "--no-nanny", "--nthreads=1", f"--local-directory={tmp_path}"]
    commands = [[*dask, "scheduler", "--port=0"], worker, worker]
    processes = [subprocess.Popen([*command, *shared]) for command in commands]
    try:
        wait_until(lambda: contact.exists() and contact.read_text().endswith("}"))
        with Client(json.loads(contact.read_text())["address"], set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
            yield client
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_jobs_and_dask_give_the_same_bytes_and_a_worker_may_die(
    reference, cluster, tmp_path, write
):
    address = cluster.scheduler.address
    cpmaze.write_dataset(tmp_path / "two.jsonl", 6, jobs=2, **OPTIONS)
    cpmaze.write_dataset(tmp_path / "dask.jsonl", 6, scheduler=address, **OPTIONS)
    assert (tmp_path / "two.jsonl").read_bytes() == reference.read_bytes()
    assert (tmp_path / "dask.jsonl").read_bytes() == reference.read_bytes()

    def executing():
        return cluster.run(lambda dask_worker: [task.key for task in dask_worker.state.executing])

    plan, pids = write("sizes = 8\nseeds = 4\nbudget = 0.4", "plan.toml"), cluster.run(os.getpid)
    victim = min(pids)
    with ThreadPoolExecutor() as pool:
        disturbed = pool.submit(cpmaze.run_experiment, plan, tmp_path / "a", scheduler=address)
        wait_until(lambda: any("run_trial" in key for key in executing()[victim]))
        os.kill(pids[victim], signal.SIGKILL)
    calm = cpmaze.run_experiment(plan, tmp_path / "b", jobs=1)
    assert len(cluster.nthreads()) == 1
    assert timeless(disturbed.result().records) == timeless(calm.records)


def test_each_line_is_a_maze_whose_answer_is_right(reference):
    records = list(map(json.loads, reference.read_text().splitlines()))
    for record, maze in zip(records, cpmaze.load_all(reference), strict=True):
        assert cpmaze.check_answer(maze, record["answer"]).correct
        assert not cpmaze.check_answer(maze, record["answer"][:-1]).correct
        rows = record["prompt"].splitlines()[1:8]
        assert [["RYBG".index(key) for key in row.split()] for row in rows] == record["grid"]


def test_a_torn_file_resumes_to_the_same_bytes_with_pictures(reference, write, tmp_path):
    path = write(reference.read_bytes()[: reference.stat().st_size // 2 + 99], "set.jsonl")
    cpmaze.write_dataset(path, 6, size=7, budget=0.1, jobs=1, pictures=tmp_path / "png")
    assert path.read_bytes() == reference.read_bytes()
    assert sorted(p.name for p in (tmp_path / "png").iterdir()) == [
        f"00000{n}.png" for n in range(6)
    ]


def test_a_last_line_without_its_line_end_is_kept(reference, write):
    path = write(reference.read_bytes().rstrip(), "set.jsonl")
    assert cpmaze.write_dataset(path, 2, jobs=1, **OPTIONS) == 6
    assert path.read_bytes() == reference.read_bytes()


@pytest.mark.parametrize(
    "content", [None, "my notes", '{"format":"cpmaze","version":1}', '{"format": "other"}\n']
)
def test_other_files_and_other_settings_are_left_alone(run, reference, write, content):
    path = write(content or reference.read_text(), "set.jsonl")
    before = path.read_bytes()
    assert run("dataset", "--count", 9, "--size", 8, "-o", path).code == 2
    assert path.read_bytes() == before


def test_a_tiny_grid_runs_out_of_different_mazes(run):
    ran = run(
        "dataset", "--count=5", "--size=1x2", "--method=repair", "--jobs=1", "-o", "set.jsonl"
    )
    assert (ran.code, len(Path("set.jsonl").read_text().splitlines())) == (3, 2)


def test_a_version_1_data_set_opens_and_can_grow(tmp_path):
    path = Path(shutil.copy(ROOT / "tests/samples/dataset-v1.jsonl", tmp_path))
    before = path.read_bytes()
    assert cpmaze.write_dataset(path, 3, size=5, jobs=1) == 3
    assert path.read_bytes().startswith(before)
    assert [cpmaze.verify(maze).ok for maze in cpmaze.load_all(path)] == [True] * 3

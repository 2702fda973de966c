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
QUICK = {"method": "greedy", "seed": 1, "jobs": 1}
OWN_METHOD = """
import cpmaze
from own_helper import METHOD

def paint(problem, seed):
    return cpmaze.build(problem.route, size=problem.grid.size, method=METHOD, seed=seed).maze.grid
"""


def lines(path):
    return list(map(json.loads, Path(path).read_text().splitlines()))


@pytest.fixture(scope="module")
def reference(tmp_path_factory):
    path = tmp_path_factory.mktemp("dataset") / "set.jsonl"
    cpmaze.write_dataset(path, 6, jobs=1, **OPTIONS)
    return path


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """A real scheduler and two workers on loopback, each in a process of its own."""
    tmp_path = tmp_path_factory.mktemp("cluster")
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


@pytest.mark.slow
def test_a_method_from_outside_runs_on_workers_that_lack_its_module(cluster, tmp_path, write):
    write(OWN_METHOD, "own_painter.py")
    write("METHOD = 'greedy'", "own_helper.py")
    plan = write('sizes = 6\nseeds = 2\nmethods = "own_painter:paint"', "plan.toml")
    local = cpmaze.run_experiment(plan, tmp_path / "local", jobs=2).records
    assert [record["status"] for record in local] == ["feasible"] * 2
    address = cluster.scheduler.address
    remote = cpmaze.run_experiment(plan, tmp_path / "dask", scheduler=address).records
    assert timeless(remote) == timeless(local)
    paint = sys.modules["own_painter"].paint
    results = cpmaze.compare(methods=[paint, "greedy"], size=6, trials=2, scheduler=address)
    assert results.summary[0].name == "own_painter:paint"
    assert results.summary[1].differences["coverage"].mean == 0


@pytest.mark.slow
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

    plan, pids = write("sizes = 8\nseeds = 4\nbudget = 0.2", "plan.toml"), cluster.run(os.getpid)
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
        assert [list(map(record["colors"].index, row.split())) for row in rows] == record["grid"]
        assert rows[0] not in record["picture_prompt"]
        assert all("<answer>" in record[key] for key in ("prompt", "picture_prompt"))


def test_a_torn_file_resumes_to_the_same_mazes_with_pictures(reference, write, tmp_path):
    path = write(reference.read_bytes()[: reference.stat().st_size // 2 + 99], "set.jsonl")
    cpmaze.write_dataset(path, 6, size=7, budget=0.1, jobs=1, pictures=tmp_path / "png")
    assert lines(path)[-1]["picture"] == "png/000005.png"
    assert [line | {"picture": ""} for line in lines(path)] == lines(reference)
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


def test_a_half_done_data_set_of_the_first_release_resumes_and_is_scored(tmp_path):
    path = Path(shutil.copy(ROOT / "tests/samples/dataset-v1-half.jsonl", tmp_path))
    before, options = path.read_bytes(), {"size": 6, "budget": 0.05, "difficulty": "medium"}
    with pytest.raises(cpmaze.CpmazeError, match="the hint anneal, not none"):
        cpmaze.write_dataset(path, 6, hint="none", **options)
    assert cpmaze.write_dataset(path, 6, jobs=1, **options) == 6
    assert path.read_bytes().startswith(before)
    assert [line["dataset"]["draw"] for line in lines(path)] == list(range(6))
    assert {line["build"]["hint"] for line in lines(path)[3:]} == {"anneal"}
    assert cpmaze.score(path, dict(enumerate(line["answer"] for line in lines(path)))).correct == 6


@pytest.mark.parametrize(
    ("hint", "used"), [("anneal",) * 2, ("none",) * 2, ("auto", "route-search")]
)
def test_a_data_set_goes_on_with_the_hint_that_it_began_with(tmp_path, hint, used):
    path, options = tmp_path / "set.jsonl", {"size": 5, "budget": 0.05, "jobs": 1, "seed": 1}
    cpmaze.write_dataset(path, 1, hint=hint, **options)
    cpmaze.write_dataset(path, 2, **options)
    assert [(n["dataset"]["hint"], n["build"]["hint"]) for n in lines(path)] == [(hint, used)] * 2


def test_a_data_set_of_the_second_release_resumes(tmp_path):
    path = Path(shutil.copy(ROOT / "tests/samples/dataset-v2-half.jsonl", tmp_path))
    assert cpmaze.write_dataset(path, 2, size=5, budget=0.05, jobs=1) == 2
    assert [line["build"]["hint"] for line in lines(path)] == ["anneal"] * 2


@pytest.mark.slow
def test_sets_of_any_settings_load_as_splits(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HOME", str(tmp_path))
    import datasets

    kinds = {
        "plain": {"size": 6, "method": "repair"},
        "exact": {"size": 7, "method": "cpsat", "exact": True, "pictures": tmp_path / "png"},
        "heart": {"size": 12, "board": "heart", "method": "anneal", "difficulty": 5},
        "fenced": {"size": 14, "pattern": "AAB", "colors": 2, "fences": True, "tiles": "fruit"},
    }
    files = {name: str(tmp_path / f"{name}.jsonl") for name in kinds}
    for name, options in kinds.items():
        cpmaze.write_dataset(files[name], 2, budget=0.05, **QUICK | options)
        assert all(cpmaze.verify(maze).ok for maze in cpmaze.load_all(files[name]))
    splits = datasets.load_dataset("json", data_files=files, cache_dir=str(tmp_path / "cache"))
    assert {name: list(splits[name]) for name in files} == {n: lines(f) for n, f in files.items()}
    plain, heart = splits["plain"][0], splits["heart"][0]
    fenced = next(line for line in splits["fenced"] if line["fences"])
    assert (plain["level"], heart["level"], "hard" in json.dumps(plain)) == (0, 5, False)
    assert "is a hole" in heart["prompt"] and "A fence stops" in fenced["prompt"]
    with pytest.raises(cpmaze.CpmazeError, match="holds the pictures of"):
        cpmaze.write_dataset(tmp_path / "other.jsonl", 1, pictures=tmp_path / "png")


def test_ranges_are_dealt_evenly(run):
    ranges = ["--size=7-9", "--length=14-19", "--difficulty=easy-3", "--method=anneal"]
    run("dataset", "--count=6", "--seed=1", "--budget=.05", "--jobs=1", *ranges, "-o", "s.jsonl")
    made = lines("s.jsonl")
    assert sorted(len(line["grid"]) for line in made) == [7, 7, 8, 8, 9, 9]
    assert sorted(len(line["route"]) for line in made) == list(range(14, 20))
    assert sorted(line["level"] for line in made) == [1, 1, 2, 2, 3, 3]
    assert len({line["id"] for line in made}) == 6


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("--size=7-", "the size must be"),
        ("--length=500", "from 2 to 100"),
        ("--length=long", "whole number"),
        ("--difficulty=1-11", "from 1 to 10"),
        ("--exclude=gone.jsonl", "gone.jsonl: cannot read"),
    ],
)
def test_bad_options_name_their_cause(run, option, cause):
    ran = run("dataset", "--count=1", "--jobs=1", option, "-o", "s.jsonl")
    assert (ran.code, cause in ran.err, Path("s.jsonl").exists()) == (2, True, False)


def test_exclude_keeps_out_the_routes_of_another_set(tmp_path):
    """The grid is so small that a set without it does share some."""
    answers = {}
    for name, exclude, seed in (("a", None, 1), ("b", None, 2), ("c", tmp_path / "a.jsonl", 1)):
        path = tmp_path / f"{name}.jsonl"
        cpmaze.write_dataset(path, 40, size=4, exclude=exclude, **QUICK | {"seed": seed})
        answers[name] = {line["answer"] for line in lines(path)}
    assert answers["a"] & answers["b"] and answers["c"] and not answers["a"] & answers["c"]
    with pytest.raises(cpmaze.CpmazeError, match="another --exclude"):
        cpmaze.write_dataset(path, 41, size=4, **QUICK)


def test_decisions_are_the_steps_with_a_choice(reference):
    for line in lines(reference):
        grid, route, choices = line["grid"], line["route"], []
        for step, (row, col) in enumerate(route[:-1]):
            near = [[row + 1, col], [row - 1, col], [row, col + 1], [row, col - 1]]
            new = [
                (r, c) for r, c in near if 0 <= r < 7 and 0 <= c < 7 and [r, c] not in route[:step]
            ]
            choices.append(sum(grid[r][c] == (step + 1) % 4 for r, c in new))
        assert line["decisions"] == sum(count > 1 for count in choices) > 0


def test_no_cell_of_a_prompt_is_written_as_a_move(tmp_path):
    cpmaze.write_dataset(tmp_path / "s.jsonl", 1, size=6, tiles="D,L,R", pattern="ABAB", **QUICK)
    (line,) = lines(tmp_path / "s.jsonl")
    assert set(" ".join(line["prompt"].splitlines()[1:7]).split()) <= set("123")
    assert "repeats: 1 (D), 2 (L)." in line["prompt"]

import json
import os
import shutil
import subprocess
from pathlib import Path

import pandas as pd
import pytest
from support import COMMAND, EXAMPLE, INPUTS, ROOT, timeless, wait_until

import cpmaze
from cpmaze.batch.runner import run_in_order
from cpmaze.experiments import trial
from cpmaze.experiments.plan import read_experiment_plan

PLAN = 'sizes = 7\nseeds = 6\nmethods = ["cpsat", "repair"]\nbudget = 0.1\n'


@pytest.fixture(autouse=True)
def without_plots(monkeypatch):
    """They are slow to draw, and test_reports.py covers them."""
    monkeypatch.setattr("cpmaze.experiments.plots.can_plot", lambda: False)


@pytest.mark.slow
def test_an_experiment_killed_in_a_write_resumes_with_nothing_lost_or_repeated(write, tmp_path):
    plan, journal = write(PLAN, "plan.toml"), tmp_path / "killed/results.jsonl"
    calm = cpmaze.run_experiment(plan, tmp_path / "calm", jobs=1)
    # The kernel cuts the write short at the file size limit, and kills the process on the rest.
    limit = (tmp_path / "calm/results.jsonl").stat().st_size // 2 + 300
    script = (
        "import resource, signal, sys, cpmaze; signal.signal(signal.SIGXFSZ, signal.SIG_DFL);"
        "resource.setrlimit(resource.RLIMIT_CORE, (0, 0));"
        f"resource.setrlimit(resource.RLIMIT_FSIZE, ({limit}, {limit}));"
        "cpmaze.run_experiment(*sys.argv[1:], jobs=2)"
    )
    killed = subprocess.run([COMMAND[0], "-B", "-c", script, plan, journal.parent], check=False)
    assert killed.returncode < 0
    whole, _, torn = journal.read_bytes().rpartition(b"\n")
    assert whole and torn
    cpmaze.run_experiment(plan, journal.parent, jobs=1)
    assert journal.read_bytes().startswith(whole)
    assert timeless(map(json.loads, journal.read_text().splitlines())) == timeless(calm.records)


def test_two_runs_cannot_share_a_folder(write, tmp_path):
    plan = write("seeds = 1000\nsizes = 6\nbudget = 0.2", "plan.toml")
    journal = tmp_path / "out/results.jsonl"
    with subprocess.Popen(
        [*COMMAND, "experiment", plan, "-o", journal.parent, "--jobs=1"]
    ) as first:
        try:
            wait_until(lambda: journal.exists() and journal.stat().st_size)
            with pytest.raises(cpmaze.CpmazeError, match="another run"):
                cpmaze.run_experiment(plan, journal.parent)
        finally:
            first.kill()


def test_results_keep_impossible_and_failed_trials_and_refuse_another_plan(run, write, monkeypatch):
    shutil.copy(INPUTS / "impossible/shortcut-4-colors.txt", "=bad.txt")
    text = 'routes = ["winding", "=bad.txt"]\nmethods = "repair"\nseeds = 3\ntitle = "<b>"\n'
    build = trial.build
    monkeypatch.setattr(trial, "build", lambda r, **k: 1 / 0 if k["seed"] == 2 else build(r, **k))
    ran = run("experiment", write(text, "plan.toml"), "-o", "out", "--jobs", 1, "--json")
    table = pd.read_csv("out/results.csv")
    assert list(table.status) == [
        "feasible",
        "failed",
        "feasible",
        "impossible",
        "failed",
        "impossible",
    ]
    assert set(table.route) == {"winding", "'=bad.txt"}
    assert "ZeroDivisionError" in table.reason[1]
    assert ran.json["summary"][0]["estimates"]["success"]["mean"] == pytest.approx(2 / 3)
    assert "<b>" not in Path("out/report.html").read_text()
    before = Path("out/results.jsonl").read_bytes()
    assert run("experiment", write("# a remark\n" + text, "plan.toml"), "-o", "out").code == 0
    ran = run("experiment", write(text + "colors = 5", "plan.toml"), "-o", "out")
    assert (ran.code, "different plan" in ran.err) == (2, True)
    assert Path("out/results.jsonl").read_bytes() == before


def test_all_mistakes_in_a_plan_are_named_before_any_work(run, write):
    text = 'size = 9\ncolors = [4, 9]\nmethods = ["sat"]\nbudget = -1\nseeds = [1, 1]'
    ran = run("experiment", write(text, "plan.toml"), "-o", "out")
    assert (ran.code, Path("out").exists()) == (2, False)
    assert all(word in ran.err for word in ("'sizes'?", "not 9", "'sat'", "not -1", "twice"))
    ran = run("experiment", write('routes = ["gone.txt", "shape:star"]', "plan.toml"), "-o", "out")
    assert "gone.txt" in ran.err and "too small" in ran.err


def test_repairs_are_not_repeated_for_options_that_they_lack(write):
    text = (
        'methods = ["cpsat", "repair"]\nblocking = ["lazy", "eager"]\ndifficulty = ["easy", "hard"]'
    )
    assert [t.search.method for t in read_experiment_plan(write(text)).trials] == ["cpsat"] * 4 + [
        "repair"
    ]


@pytest.mark.parametrize("plan", sorted(ROOT.glob("models/plans/*.toml")), ids=lambda p: p.name)
def test_the_ready_plans_are_valid(plan):
    assert len(read_experiment_plan(plan).trials) > 1


def holds(new, old):
    """All that the old value has, and maybe more keys."""
    if isinstance(old, dict):
        return all(holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_version_1_results_open_and_are_not_run_again(tmp_path, monkeypatch):
    folder = shutil.copytree(ROOT / "tests/samples/experiment-v1", tmp_path / "old")
    stored = list(map(json.loads, (folder / "results.jsonl").read_text().splitlines()))
    monkeypatch.setattr(trial, "build", None)
    assert holds(cpmaze.run_experiment(folder / "plan.toml", folder, jobs=1).records, stored)


def test_a_half_done_experiment_of_the_first_release_resumes(run, tmp_path):
    folder = shutil.copytree(ROOT / "tests/samples/experiment-v1-half", tmp_path / "old")
    before = (folder / "results.jsonl").read_bytes()
    ran = run("experiment", folder / "plan.toml", "-o", folder, "--jobs=1")
    after = (folder / "results.jsonl").read_bytes()
    records = list(map(json.loads, after.splitlines()))
    assert (ran.code, before.count(b"\n"), after.startswith(before)) == (0, 5, True)
    assert [record["trial"] for record in records] == list(range(12))
    assert records[5]["maze"]["route"] == records[4]["maze"]["route"]  # a new trial, an old partner
    assert "mix versions" in ran.err and "mix versions" in (folder / "report.html").read_text()
    table = pd.read_csv(folder / "results.csv")
    assert set(table.arm) == {"cpsat lazy", "cpsat eager", "repair"}
    assert table.pincer.notna().all()
    assert set(table.hint.dropna()) == {"anneal"}


def test_an_experiment_goes_on_with_the_hint_that_it_began_with(tmp_path):
    def hints(folder):
        records = cpmaze.run_experiment(old / "plan.toml", folder, jobs=1).records
        return [(r["settings"]["hint"], r["maze"]["build"]["hint"]) for r in records]

    old = shutil.copytree(ROOT / "tests/samples/experiment-v1-hinted", tmp_path / "old")
    assert hints(old) == hints(old) == [("anneal", "anneal")] * 2
    assert hints(tmp_path / "new") == hints(tmp_path / "new") == [("auto", "greedy")] * 2


def test_a_plan_takes_every_option(write, tmp_path):
    write("......\n" * 5 + "....##\n", "room.txt")
    text = """
        board = "room.txt"
        pattern = "AAB"
        tiles = "fruit"
        pins = ["0,0=🍎"]
        fences = true
        length = 10
        difficulty = 2
        hint = "greedy"
        exact = [false, true]
        weights = ["coverage=1", { traps = 1 }]
        budget = 0.05
    """
    plan = write(text, "plan.toml")
    records = cpmaze.run_experiment(plan, tmp_path / "out", jobs=1).records
    for maze in (record["maze"] for record in records):
        assert (maze["sequence"], maze["grid"][5][5], maze["grid"][0][0]) == ([0, 0, 1], None, 0)
        assert (len(maze["route"]), maze["build"]["hint"]) == (10, "greedy")
        assert maze["tiles"] and maze["build"]["difficulty"] == "2"
    table, rounds = (pd.read_csv(tmp_path / f"out/{name}.csv") for name in ("results", "rounds"))
    assert list(table.arm) == ["cpsat", "cpsat exact coverage=1", "cpsat exact traps=1"]
    assert (table.objective[1:] <= table.bound[1:]).all() and (table.work > 0).all()
    assert (rounds.groupby("trial").seconds.max() <= table.seconds).all()
    for old, new in (("greedy", "none"), ("AAB", "ABB"), ("0,0=", "0,1="), ("10", "12")):
        with pytest.raises(cpmaze.CpmazeError, match="different plan"):
            cpmaze.run_experiment(write(text.replace(old, new), "plan.toml"), tmp_path / "out")


def test_compare_pairs_the_methods_and_gives_the_open_ended_ones_equal_time(run):
    options = ["--trials=2", "--budget=.1", "--seed=1", "--jobs=1", "--json"]
    ran = run("compare", "--route", EXAMPLE, *options)
    arms = {arm["name"]: arm for arm in ran.json["summary"]}
    assert list(arms) == ["cpsat", "repair", "repair-best", "anneal", "greedy"]
    for match in (ran.json["trials"][:5], ran.json["trials"][5:]):
        assert len({record["settings"]["seed"] for record in match}) == 1
        time = match[0]["seconds"]
        assert [r["settings"]["time_limit"] for r in match] == [None, None, time, time, None]
    effort = {name: arm["estimates"]["effort"]["mean"] for name, arm in arms.items()}
    gap = arms["repair"]["differences"]["effort"]["mean"]
    assert gap == pytest.approx(effort["repair"] - effort["cpsat"]) and gap < 0


def test_compare_takes_a_choice_of_methods_and_the_options_of_build(run):
    options = ["--size=7", "--pattern=AAB", "--trials=1", "--budget=.1", "--jobs=1", "--json"]
    ran = run("compare", "--methods=greedy,anneal", "--difficulty=2", *options)
    settings = [record["settings"] for record in ran.json["trials"]]
    assert [(s["method"], s["pattern"], s["difficulty"], s["time_limit"]) for s in settings] == [
        ("greedy", "AAB", None, None),
        ("anneal", "AAB", "2", None),
    ]
    ran = run("compare", "--methods=greedy,anneal", "--exact", *options)
    assert (ran.code, "exact is an option of cpsat" in ran.err) == (2, True)


def test_a_wrong_colouring_is_a_failed_trial(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples")

    def blank(problem, seed):
        return [[0] * 6] * 6

    results = cpmaze.compare(methods=["own_method:climb", blank], size=6, trials=1, seed=1, jobs=1)
    good, bad = results.records
    assert (good["status"], bad["status"]) == ("feasible", "failed")
    assert "wrong colouring" in bad["reason"] and good["measures"]["coverage"] > 0


def test_time_outs_stay_in_the_data(write, tmp_path):
    results = cpmaze.run_experiment(write("time_limit = 1e-9\nseeds = 2"), tmp_path / "o", jobs=1)
    (arm,) = results.summary
    assert arm.statuses == {"stopped": 2}
    assert arm.estimates["success"].mean == arm.estimates["effort"].mean == 0


def test_a_crash_costs_only_its_own_item():
    def work(number):
        return os._exit(1) if number == 2 else number * 10

    assert list(run_in_order(work, range(4), 2, None, on_crash=str)) == [0, 10, "2", 30]

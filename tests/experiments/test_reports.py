"""A report's numbers, recomputed from its CSV by the recipe in docs/research.md."""

import base64
import io
import re
from html import unescape
from statistics import NormalDist

import numpy as np
import pandas as pd
import pytest
from support import ROOT

import cpmaze

# One worker runs the experiment for all.
pytestmark = [pytest.mark.xdist_group("reports"), pytest.mark.slow]
T = {2: 12.706, 3: 4.303, 4: 3.182, 5: 2.776, 8: 2.3646, 48: 2.0117}  # Student's, by routes
PLAN = f"""
sizes = 8
colors = [3, 4]
routes = ["winding", '{ROOT / "models/routes/knot.txt"}']
methods = ["cpsat", "repair"]
hint = "greedy"
exact = true
seeds = 4
budget = 0.01
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    (folder / "plan.toml").write_text(PLAN)
    cpmaze.run_experiment(folder / "plan.toml", folder, jobs=1)
    return folder


def tables(html):
    for table in re.findall(r"(?s)<table>(.*?)</table>", html):
        rows = [re.findall(r"<t[hd][^>]*>(.*?)</t[hd]>", row) for row in table.split("</tr>")[:-1]]
        yield [[unescape(re.sub("<.*?>", "", cell)) for cell in row] for row in rows]


def estimate(rows, column):
    rows = rows.dropna(subset=column)
    if rows.empty:
        return []
    unit = "route_id" if rows.route_id.nunique() > 1 else "seed"
    sums, counts = rows.groupby(unit, sort=False)[column].agg(["sum", "count"]).to_numpy().T
    mean, n = rows[column].mean(), len(sums)
    if column in ("success", "proven"):
        k = 1.96**2 / n
        return [mean, *sorted(np.roots([1 + k, -2 * mean - k, mean**2]))]
    if n == 1:
        return [mean]
    drawn = np.random.RandomState(0).randint(n, size=(2000, n))
    tail = NormalDist().cdf(-T[n] * (n / (n - 1)) ** 0.5)
    return [mean, *np.quantile(sums[drawn].sum(1) / counts[drawn].sum(1), [tail, 1 - tail])]


def recomputed(frame, arm, name):
    own = frame[frame.arm == arm]
    counts = {
        "trials": own.trial.notna(),
        "with a maze": own.success == 1,
        "impossible route": ~own.counted,
        "gave up": own.counted & (own.status == "gave-up"),
    }
    if name in counts:
        return [counts[name].sum()]
    metric, _, paired = name.partition(", ")
    own, first = own[own.counted], frame[frame.arm == frame.arm.iloc[0]]
    if not paired:
        return estimate(own, metric)
    pairs = own.merge(first, on=["group", "route", "seed"], suffixes=("", "_first"))
    pairs["difference"] = pairs[metric] - pairs[f"{metric}_first"]
    return estimate(pairs[pairs.arm != pairs.arm_first], "difference")


def check_numbers(html, frame):
    checked = 0
    for (group, *arms), *rows in tables(html):
        part = frame if group == "all groups" else frame[frame.group == group]
        for name, *cells in rows:
            for arm, cell in zip(arms, cells, strict=True):
                shown = re.findall(r"[-+]?\d+\.?\d*", cell)
                for text, value in zip(shown, recomputed(part, arm, name), strict=True):
                    half_digit = 0.501 * 10 ** -len(text.partition(".")[2])
                    assert float(text) == pytest.approx(value, abs=half_digit), (group, name, arm)
                    checked += 1
    for trial, caption in re.findall(r"<figcaption>Trial (\d+): (.*?)<", html):
        shares = {key: float(value) for key, value in map(str.split, caption.split(", "))}
        assert shares == frame.set_index("trial").loc[int(trial), list(shares)].to_dict()
    return checked


def test_every_number_of_an_experiment_comes_from_its_csv(folder):
    frame = pd.read_csv(folder / "results.csv")
    assert {"gave-up", "impossible", "feasible"} <= set(frame.status)
    assert frame[frame.counted].route_id.nunique() == 4  # and not one for each colour count
    assert check_numbers((folder / "report.html").read_text(), frame) > 200


def test_shares_stay_in_range(folder):
    for table in tables((folder / "report.html").read_text()):
        cells = [c for row in table if row[0] in ("success", "coverage", "effort") for c in row[1:]]
        numbers = list(map(float, re.findall(r"-?\d+\.\d+", " ".join(cells))))
        assert 0 <= min(numbers) <= max(numbers) <= 1


def test_a_report_stands_alone(folder):
    html = unescape((folder / "report.html").read_text())
    proof = cpmaze.build(cpmaze.read_route(ROOT / "models/routes/knot.txt"), size=8).reason
    for words in ("1, 2, 3, 4", "0.01 (1 is", "4 random winding", "ortools 9.", proof):
        assert words in html
    for words in ("<dt>pincer", "<dt>repair", "effort against time", "gap against"):
        assert words in html
    assert "mix versions" not in html


def test_a_comparison_on_one_route_holds_its_csv(tmp_path):
    route, report = cpmaze.read_route(ROOT / "examples/r.txt"), tmp_path / "r.html"
    options = {"trials": 3, "seed": 77, "budget": 0.1, "jobs": 1, "csv": tmp_path / "r.csv"}
    cpmaze.compare([route], methods="cpsat,repair-best", report=report, **options)
    html = report.read_text()
    held = base64.b64decode(re.search('text/csv;base64,(.*?)"', html)[1])
    assert held == (tmp_path / "r.csv").read_bytes()
    assert check_numbers(html, pd.read_csv(io.BytesIO(held))) > 60
    assert "77, from which" in html and "for that route alone" in html
    assert "stopped" not in str(list(tables(html)))
    assert html.count("data:image/svg+xml") == 2


def test_the_tables_in_the_docs_come_from_the_stored_data():
    page = (ROOT / "docs/research.md").read_text(encoding="utf-8")
    study, methods = (
        pd.read_csv(ROOT / f"models/results/{n}.csv") for n in ("study", "comparison")
    )
    study["by_all"] = study.groupby(["group", "seed"]).proven.transform("min") == 1
    for (size, mode), own in study.groupby(["size", "blocking"]):
        times = own.seconds[own.by_all]
        cells = [f"{own.solves.mean():.1f}", f"{own.cuts.mean():.1f}", str(own.proven.sum())]
        cells += [f"{times.mean():.2f} ({len(times)})", f"{own.gap.mean():.3f}"]
        assert f"| {size} | `{mode}` | {' | '.join(cells)} |" in page
    for frame, arm, metrics in (
        (study, "cpsat eager", ("gap", "seconds")),
        (study, "cpsat paths", ("gap", "seconds")),
        (methods, "anneal", ("coverage", "traps", "effort", "pincer")),
    ):
        found = [recomputed(frame, arm, f"{metric}, paired") for metric in metrics]
        assert " | ".join("{:+z.3f} [{:+z.3f}, {:+z.3f}]".format(*each) for each in found) in page

"""The plots of a report. They need the extra `plots`."""

from __future__ import annotations

import io
import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from importlib.util import find_spec
from statistics import fmean
from typing import Any, NamedTuple

from cpmaze.experiments.csv_rows import MEASURES, round_rows
from cpmaze.experiments.intervals import Estimate
from cpmaze.experiments.summary import Results, split
from cpmaze.files.text import plain_text

MARKERS = "os^DvP*X"
COLORS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
WIDTH, HEIGHT = 4.4, 3.3  # of a panel, in inches
NO_PLOTS = 'The report has no plots. For those, run pip install ".[plots]" in the checkout.'


class Panel(NamedTuple):
    """A report shows each as a picture of its own, so that they can stack on a phone."""

    title: str
    draw: Callable[[Any], None]
    height: float = HEIGHT


def can_plot() -> bool:
    return find_spec("matplotlib") is not None


def panels_of(results: Results) -> list[Panel]:
    """None without the extra, or with nothing to show."""
    if not can_plot() or not any("seconds" in arm.estimates for arm in results.pooled):
        return []
    is_fix = all(row["grid"] for row in results.rows)
    panels = [
        Panel(f"{metric} against time", partial(_against_time, results, metric))
        for metric in (*["changed"] * is_fix, *MEASURES[:-1])
    ]
    by_group = ["effort", "seconds"]
    if gaps := _gaps(results):
        panels.append(Panel("gap against CP-SAT's rounds", partial(_against_rounds, results, gaps)))
        by_group = ["gap", "solves", "seconds"]
    if (groups := len(split(results.rows, "group"))) > 1:
        height = min(20, max(HEIGHT, 1 + groups * (0.15 + 0.1 * len(results.pooled))))
        panels += [Panel(f"{m} by group", partial(_by_group, results, m), height) for m in by_group]
    return panels


def sheet_png(panels: Sequence[Panel]) -> bytes:
    """The panels two abreast, over one legend."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    columns = min(2, len(panels))
    heights = [max(p.height for p in panels[i : i + columns]) for i in range(0, len(panels), 2)]
    with rc_context({"text.parse_math": False, "axes.formatter.use_mathtext": False}):
        figure = Figure(layout="constrained")
        grid = figure.add_gridspec(len(heights), columns, height_ratios=heights)
        legend: dict[str, Any] = {}
        for place, panel in enumerate(panels):
            axes = figure.add_subplot(grid[place], title=panel.title, axisbelow=True)
            axes.grid(color="#e4e4e4")
            panel.draw(axes)
            handles, labels = axes.get_legend_handles_labels()
            legend = dict(zip(labels, handles, strict=True)) | legend
        across = max(1, 44 * columns // (8 + max(map(len, legend), default=0)))
        figure.set_size_inches(WIDTH * columns, sum(heights) + 0.22 * -(-len(legend) // across))
        figure.legend(
            legend.values(), legend, loc="outside lower center", ncols=across, frameon=False
        )
        buffer = io.BytesIO()
        figure.savefig(buffer, format="png", dpi=130, metadata={"Software": None})
    return buffer.getvalue()


def _look(results: Results, name: str) -> dict[str, Any]:
    rank = [arm.name for arm in results.pooled].index(name)
    marker, color = MARKERS[rank % len(MARKERS)], COLORS[rank % len(COLORS)]
    return {"marker": marker, "color": color, "label": " " + plain_text(name)}


def _whiskers(estimates: Sequence[Estimate]) -> list[list[float]]:
    return [
        [0 if e.low is None else e.mean - e.low for e in estimates],
        [0 if e.high is None else e.high - e.mean for e in estimates],
    ]


def _log_x(axes: Any, label: str) -> None:
    axes.set(xscale="log", xlabel=label)
    low, high = axes.get_xlim()
    axes.set_xlim(min(low, 10 ** math.floor(math.log10(high / 10))), high)  # two ticks at least
    axes.xaxis.set_major_formatter("{x:g}")
    axes.xaxis.set_minor_formatter("")


def _against_time(results: Results, metric: str, axes: Any) -> None:
    """A faint dot for each trial, and each arm's mean with its intervals."""
    timed = (row for row in results.rows if row["counted"] and row["seconds"])
    members = split((row for row in timed if row[metric] is not None), "arm")
    for arm in results.pooled:
        if own := members.get(arm.name):
            look, x, y = _look(results, arm.name), arm.estimates["seconds"], arm.estimates[metric]
            dots = [row["seconds"] for row in own], [row[metric] for row in own]
            axes.scatter(*dots, s=8, color=look["color"], alpha=0.25, linewidths=0)
            axes.errorbar([x.mean], [y.mean], _whiskers([y]), _whiskers([x]), ls="", **look)
    axes.set(ylim=(-0.03, 1.03) if metric in MEASURES else (0, None), ylabel=metric)
    _log_x(axes, "seconds")


def _gaps(results: Results) -> dict[str, list[list[float]]]:
    """For each arm with a whole model, each trial's gap after each round."""
    rounds, arms = defaultdict(list), defaultdict(list)
    for row in round_rows(results.records):
        if row["gap"] is not None:
            rounds[row["trial"]].append(row["gap"])
    for row in results.rows:
        if row["trial"] in rounds:
            arms[row["arm"]].append(rounds[row["trial"]])
    return arms


def _against_rounds(results: Results, gaps: dict[str, list[list[float]]], axes: Any) -> None:
    """A trial that has ended keeps its last gap."""
    for name, trials in gaps.items():
        rounds = range(1, max(map(len, trials)) + 1)
        means = [fmean(trial[min(n, len(trial)) - 1] for trial in trials) for n in rounds]
        axes.plot(rounds, means, markevery=[-1], clip_on=False, **_look(results, name))
    axes.set(ylim=(0, None), ylabel="mean gap", xscale="log")
    axes.set_xlim(0.9, max(11, axes.get_xlim()[1]))
    axes.set_xlabel("rounds")
    axes.xaxis.set_major_formatter("{x:g}")
    axes.xaxis.set_minor_formatter("")


def _by_group(results: Results, metric: str, axes: Any) -> None:
    groups, names = list(split(results.rows, "group")), [arm.name for arm in results.pooled]
    for rank, name in enumerate(names):
        own = [arm for arm in results.summary if arm.name == name and metric in arm.estimates]
        estimates, shift = [a.estimates[metric] for a in own], 0.8 * (rank + 0.5) / len(names) - 0.4
        if own:
            places = [e.mean for e in estimates], [groups.index(a.group) + shift for a in own]
            axes.errorbar(*places, xerr=_whiskers(estimates), ls="", ms=4, **_look(results, name))
    for band in range(1, len(groups), 2):
        axes.axhspan(band - 0.5, band + 0.5, color="#f0f0f0", zorder=0)
    labels = [plain_text(group)[:60].replace(", ", "\n") for group in groups]
    axes.set_yticks(range(len(groups)), labels, fontsize=8)
    axes.set(ylim=(len(groups) - 0.5, -0.5), xlabel=metric)
    axes.grid(axis="y", visible=False)
    if metric == "seconds":
        _log_x(axes, metric)

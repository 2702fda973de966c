"""The plots of a report. They need the extra `plots`."""

from __future__ import annotations

import io
from collections.abc import Sequence
from importlib.util import find_spec

from cpmaze.experiments.summary import Arm

PLOTTED = ("coverage", "traps", "effort", "seconds")
MARKERS = "os^DvP*X"
COLORS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
NO_PLOTS = 'The report has no plots. For those, run pip install ".[plots]" in the checkout.'


def can_plot() -> bool:
    return find_spec("matplotlib") is not None


def plot_png(arms: Sequence[Arm]) -> bytes | None:
    """A panel for each metric, a band for each group, and a point and interval for each arm.

    None without the extra.
    """
    if not can_plot():
        return None
    from matplotlib.figure import Figure

    groups = list(dict.fromkeys(arm.group for arm in arms))
    names = list(dict.fromkeys(arm.name for arm in arms))
    height = min(40, 1.4 + len(groups) * (0.25 + 0.13 * len(names)))
    figure = Figure(figsize=(10, height), layout="constrained")
    for axes, metric in zip(figure.subplots(1, len(PLOTTED), sharey=True), PLOTTED, strict=True):
        for rank, name in enumerate(names):
            own = [
                (a.group, a.estimates[metric])
                for a in arms
                if a.name == name and metric in a.estimates
            ]
            below = [min(e.mean - (e.low or e.mean), 0.9 * e.mean) for _, e in own]
            axes.errorbar(
                [e.mean for _, e in own],
                [groups.index(group) + 0.8 * ((rank + 0.5) / len(names) - 0.5) for group, _ in own],
                xerr=[below, [(e.high or e.mean) - e.mean for _, e in own]] if own else None,
                fmt=MARKERS[rank % len(MARKERS)],
                color=COLORS[rank % len(COLORS)],
                markersize=5,
                label=name if metric == PLOTTED[0] else None,
            )
        for band in range(1, len(groups), 2):
            axes.axhspan(band - 0.5, band + 0.5, color="#f0f0f0", zorder=0)
        axes.set(title=metric, ylim=(len(groups) - 0.5, -0.5))
        axes.set_yticks(range(len(groups)), groups)
        axes.grid(axis="x", color="#dddddd")
        if metric != "seconds":
            axes.set_xlim(-0.02, 1.02)
        elif any(metric in arm.estimates for arm in arms):
            axes.set_xscale("log")
            axes.tick_params(which="minor", labelbottom=False)
    figure.legend(loc="outside lower center", ncols=min(5, len(names)), frameon=False)
    buffer = io.BytesIO()
    figure.savefig(buffer, format="png", dpi=130, metadata={"Software": None})
    return buffer.getvalue()

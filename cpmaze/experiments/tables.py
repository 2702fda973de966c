"""Results in words, table cells and CSV."""

from __future__ import annotations

import csv
import io
from collections.abc import Sequence

from cpmaze.experiments.journal import Record
from cpmaze.experiments.summary import MEASURES, METRICS, Arm, Estimate
from cpmaze.rendering.scene import plain_text

Table = list[list[str]]  # the first row is the header

READING_NOTE = (
    "Means with 95% intervals, over the possible routes. A trial with no maze counts with its "
    "time and with measures of 0. Balance is the rarest colour's share of its fair share."
)


def estimate_table(arms: Sequence[Arm]) -> Table:
    rows = [
        [metric, *(_cell(metric, arm.estimates.get(metric)) for arm in arms)] for metric in METRICS
    ]
    statuses = dict.fromkeys(status for arm in arms for status in arm.statuses)
    rows += [[f"trials {s}", *(str(arm.statuses.get(s, 0)) for arm in arms)] for s in statuses]
    return [[arms[0].group, *(arm.name for arm in arms)], *rows]


def difference_table(arms: Sequence[Arm]) -> Table:
    others = [arm for arm in arms if arm.name != arm.baseline]
    rows = [[m, *(_cell(m, arm.differences.get(m), "+") for arm in others)] for m in METRICS]
    return [[f"paired, minus {arms[0].baseline}", *(arm.name for arm in others)], *rows]


def findings(arms: Sequence[Arm]) -> list[str]:
    """Who wins on time and on each measure, where the paired interval leaves no doubt."""
    sentences = []
    base = arms[0]
    for arm in arms[1:]:
        for metric in ("seconds", *MEASURES):
            gap = arm.differences.get(metric)
            if gap is None or gap.low is None or gap.high is None or gap.low <= 0 <= gap.high:
                continue
            low, high = sorted((base, arm), key=lambda side: side.estimates[metric].mean)
            small, large = (side.estimates[metric].mean for side in (low, high))
            ratio = large / small if small else None
            if ratio is not None and ratio < 1.1:
                continue
            times = "" if ratio is None else f" ({_number(ratio, 1)} times)"
            if metric == "seconds":
                what = "a merely unique maze" if low.name == "repair" else "its result"
                sentences.append(
                    f"{low.name} wins on time: it is quicker than {high.name} to {what}{times}."
                )
            else:
                sentences.append(f"{high.name} wins on {metric} against {low.name}{times}.")
    return sentences


def results_csv(records: Sequence[Record]) -> str:
    rows = [
        {
            "trial": record["trial"],
            **record["settings"],
            **{key: record[key] for key in ("status", "possible", "seconds", "rounds", "cuts")},
            **(record["measures"] or dict.fromkeys(MEASURES)),
            "reason": record["reason"],
        }
        for record in records
    ]
    buffer = io.StringIO()
    writer = csv.DictWriter(buffer, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows({key: _inert(value) for key, value in row.items()} for row in rows)
    return buffer.getvalue()


def _inert(value: object) -> object:
    """A spreadsheet would run text that begins like a formula."""
    if not isinstance(value, str):
        return value
    text = plain_text(value)
    return "'" + text if text.startswith(("=", "+", "-", "@")) else text


def _cell(metric: str, estimate: Estimate | None, sign: str = "") -> str:
    if estimate is None:
        return "-"
    if metric == "success" and not sign:
        return f"{estimate.mean:.0%} ({estimate.low:.0%}-{estimate.high:.0%})"
    digits = 1 if metric in ("rounds", "cuts") else 3
    if metric == "seconds":
        digits = 4 if abs(estimate.mean) < 0.1 else 2
    mean = _number(estimate.mean, digits, sign)
    if estimate.high is None:
        return mean
    return f"{mean} \u00b1 {_number(estimate.high - estimate.mean, digits)}"


def _number(value: float, digits: int, sign: str = "") -> str:
    return f"{value:{sign}.{digits if abs(value) < 100 else 0}f}"

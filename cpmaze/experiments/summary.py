"""Means, 95% intervals and paired differences over trial records."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, stdev

from cpmaze.experiments.journal import Record

MEASURES = ("coverage", "traps", "effort", "balance")
METRICS = ("success", "seconds", "rounds", "cuts", *MEASURES)
Z = 1.959964
SMALL_T = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776}


@dataclass(frozen=True)
class Estimate:
    """A mean with its 95% interval, which a single trial does not have."""

    mean: float
    low: float | None
    high: float | None


@dataclass(frozen=True)
class Arm:
    """One method with its options, on one size and colour count.

    `differences` are this arm minus `baseline`, the group's first arm, on equal routes and seeds.
    """

    group: str
    name: str
    statuses: dict[str, int]
    estimates: dict[str, Estimate]
    baseline: str
    differences: dict[str, Estimate]


def summarize(records: Sequence[Record]) -> list[Arm]:
    """Estimates cover the possible routes. A trial that ended with no maze stays in them, with
    its time and with measures of 0. Trials of impossible routes are only counted."""
    arms = []
    for group, members in grouped(records).items():
        baseline = next(iter(members))
        paired = {_pair(record): values(record) for record in _on_possible(members[baseline])}
        for name, own in members.items():
            rows = {_pair(record): values(record) for record in _on_possible(own)}
            estimates, differences = {}, {}
            for metric in METRICS:
                sample = {pair: row[metric] for pair, row in rows.items() if metric in row}
                gaps = [
                    v - paired[p][metric] for p, v in sample.items() if metric in paired.get(p, {})
                ]
                if sample:
                    estimate = proportion if metric == "success" else mean_interval
                    estimates[metric] = estimate(list(sample.values()))
                if gaps and name != baseline:
                    differences[metric] = mean_interval(gaps)
            statuses = dict(Counter(record["status"] for record in own))
            arms.append(Arm(group, name, statuses, estimates, baseline, differences))
    return arms


def grouped(records: Sequence[Record]) -> dict[str, dict[str, list[Record]]]:
    """Records by size and colour count, and then by arm. A name has only the options that vary."""
    solver = [record["settings"] for record in records if record["settings"]["method"] == "cpsat"]
    varying = [key for key in ("blocking", "difficulty") if len({s[key] for s in solver}) > 1]
    budgets = {(record["settings"]["method"], record["settings"]["budget"]) for record in records}
    several_budgets = len(budgets) > len(dict(budgets))
    groups: dict[str, dict[str, list[Record]]] = defaultdict(lambda: defaultdict(list))
    for record in records:
        settings = record["settings"]
        words = [settings["method"], *(settings[key] for key in varying if settings[key])]
        words += [f"x{settings['budget']:g}"] * several_budgets
        groups[f"{settings['size']}, {settings['colors']} colours"][" ".join(words)].append(record)
    return groups


def values(record: Record) -> dict[str, float]:
    costs = {key: record[key] for key in ("seconds", "rounds", "cuts") if record[key] is not None}
    measures = record["measures"] or dict.fromkeys(MEASURES, 0.0)
    return {"success": float(record["maze"] is not None), **costs, **measures}


def mean_interval(sample: Sequence[float]) -> Estimate:
    """Student's t interval."""
    mean, freedom = fmean(sample), len(sample) - 1
    if not freedom:
        return Estimate(mean, None, None)
    # The quantile's series in 1 / freedom is good to three digits from five degrees on.
    series = Z + 2.372272 / freedom + 2.822499 / freedom**2 + 2.55585 / freedom**3
    half = SMALL_T.get(freedom, series) * stdev(sample) / math.sqrt(len(sample))
    return Estimate(mean, mean - half, mean + half)


def proportion(sample: Sequence[float]) -> Estimate:
    """Wilson's interval, which stays honest when every trial succeeds."""
    count, share = len(sample), fmean(sample)
    centre = (share + Z**2 / (2 * count)) / (1 + Z**2 / count)
    half = Z * math.sqrt(share * (1 - share) / count + Z**2 / (4 * count**2)) / (1 + Z**2 / count)
    return Estimate(share, max(0.0, centre - half), min(1.0, centre + half))


def _on_possible(records: Sequence[Record]) -> list[Record]:
    return [record for record in records if record["possible"] is not False]


def _pair(record: Record) -> tuple[str, int]:
    return record["settings"]["route"], record["settings"]["seed"]

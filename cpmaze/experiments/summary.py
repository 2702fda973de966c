"""Estimates and paired differences for each method, by group and pooled."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from cpmaze.batch.journal import Record
from cpmaze.experiments.csv_rows import MEASURES, CsvRow, trial_rows
from cpmaze.experiments.intervals import Clusters, Estimate, mean_interval, proportion

COSTS = ("seconds", "rounds", "solves", "cuts", "work")
METRICS = ("success", "changed", *MEASURES, *COSTS, "proven", "proof_seconds", "gap")
SHARES = ("success", "proven")  # of trials
POOLED = "all"


@dataclass(frozen=True)
class Arm:
    """One method with its options, on one kind of puzzle or on all.

    `differences` are this arm minus `baseline`, the group's first arm, on equal routes and seeds.
    """

    group: str
    name: str
    statuses: dict[str, int]
    estimates: dict[str, Estimate]
    baseline: str
    differences: dict[str, Estimate]


@dataclass(frozen=True)
class Results:
    """A record and a row of the CSV for each trial; and the arms, by group and `pooled`."""

    records: list[Record] = field(repr=False)
    summary: list[Arm]
    pooled: list[Arm] = field(default_factory=list, repr=False)
    rows: list[CsvRow] = field(default_factory=list, repr=False)


def results_of(records: list[Record]) -> Results:
    rows = trial_rows(records)
    summary = [arm for group, own in split(rows, "group").items() for arm in _arms(group, own)]
    return Results(records, summary, _arms(POOLED, rows), rows)


def split(rows: Iterable[CsvRow], key: str) -> dict[str, list[CsvRow]]:
    parts = defaultdict(list)
    for row in rows:
        parts[row[key]].append(row)
    return dict(parts)


def pair_of(row: CsvRow) -> tuple[str, str, int]:
    return row["group"], row["route"], row["seed"]


def _arms(group: str, rows: Sequence[CsvRow]) -> list[Arm]:
    """Trials of impossible routes are in `statuses` alone."""
    arms, members = [], split(rows, "arm")
    baseline = next(iter(members))
    partners = {pair_of(row): row for row in members[baseline] if row["counted"]}
    for name, own in members.items():
        counted = [row for row in own if row["counted"]]
        estimates, differences = {}, {}
        for metric in METRICS:
            sample = [(row, row[metric]) for row in counted if row[metric] is not None]
            gaps = [
                (row, value - other)
                for row, value in sample
                if (other := partners.get(pair_of(row), {}).get(metric)) is not None
            ]
            if sample:
                estimate = proportion if metric in SHARES else mean_interval
                estimates[metric] = estimate(_clusters(sample))
            if gaps and name != baseline:
                differences[metric] = mean_interval(_clusters(gaps))
        statuses = dict(Counter(row["status"] for row in own))
        arms.append(Arm(group, name, statuses, estimates, baseline, differences))
    return arms


def _clusters(sample: Sequence[tuple[CsvRow, float]]) -> Clusters:
    """By route. On a single route, only the seed varies, and the interval is for that route."""
    key = "route_id" if len({row["route_id"] for row, _ in sample}) > 1 else "seed"
    clusters = defaultdict(list)
    for row, value in sample:
        clusters[row[key]].append(value)
    return list(clusters.values())

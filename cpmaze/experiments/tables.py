"""Results as table cells and sentences, for the terminal and the report alike."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from cpmaze.batch.journal import Record
from cpmaze.experiments.csv_rows import ENDLESS_BUDGET, MEASURES, CsvRow
from cpmaze.experiments.intervals import Estimate
from cpmaze.experiments.summary import METRICS, SHARES, Arm, Results, split

Table = list[list[str]]  # the first row is the header

COMPARED = ("changed", *MEASURES[:-1], "seconds")
COMPARED_IF_WHOLE = ("solves", "cuts", "gap")
OUTCOMES: dict[str, Callable[[CsvRow], bool]] = {
    "with a maze": lambda row: bool(row["success"]),
    "impossible route": lambda row: not row["counted"],
    "gave up": lambda row: row["success"] == 0 and row["status"] == "gave-up",
    "no maze in time": lambda row: row["success"] == 0 and row["status"] == "stopped",
    "failed": lambda row: row["success"] == 0 and row["status"] == "failed",
}


def group_tables(results: Results) -> dict[str, Table]:
    """None for a single group, which the pooled table shows."""
    groups = split(results.rows, "group")
    return {
        group: _table(group, [arm for arm in results.summary if arm.group == group], rows)
        for group, rows in groups.items()
        if len(groups) > 1
    }


def pooled_table(results: Results) -> Table:
    """The means over all groups, and then the paired differences from the first arm."""
    arms, groups = results.pooled, list(split(results.rows, "group"))
    table = _table(groups[0] if len(groups) == 1 else "all groups", arms, results.rows)
    whole = "gap" in arms[0].estimates
    for metric in (*COMPARED, *(COMPARED_IF_WHOLE if whole else ())):
        if any(metric in arm.differences for arm in arms):
            cells = [_cell(metric, arm.differences.get(metric), "+") for arm in arms]
            table.append([f"{metric}, paired", *cells])
    return table


def reading_note(results: Results) -> str:
    routes = len({row["route_id"] for row in results.rows if row["counted"]})
    sentences = [
        "Means with 95% intervals, over the possible routes. A trial with no maze counts with "
        "measures of 0. Each trial had one core.",
        "With one route, the intervals resample its seeds and hold for that route alone."
        if routes == 1
        else f"The intervals resample the {routes} routes, each with all of its trials.",
    ]
    if 1 < routes < 8:
        sentences.append("With so few routes they are rough, and tend to be too narrow.")
    if len(results.pooled) > 1:
        baseline = results.pooled[0].name
        sentences.append(f"A paired row is a method minus {baseline}, on equal routes and seeds.")
    if paced := dict.fromkeys(row["arm"] for row in results.rows if is_paced(row)):
        sentences.append(f"{' and '.join(paced)} ran for the time that CP-SAT took.")
    hints = {record["maze"]["build"].get("hint") for record in results.records if record["maze"]}
    if "anneal" in hints:
        sentences.append(
            "In some or all trials cpsat started from annealing, which --hint greedy skips."
        )
    elif hints - {None}:
        sentences.append("cpsat is the solver alone, with no annealing.")
    return " ".join(sentences)


def is_paced(row: CsvRow) -> bool:
    return row["budget"] == ENDLESS_BUDGET and row["time_limit"] is not None


def findings(arms: Sequence[Arm]) -> list[str]:
    """For each arm, where the paired interval leaves no doubt that it differs from the baseline."""
    sentences = []
    for arm in arms[1:]:
        gaps = {metric: arm.differences[metric] for metric in COMPARED if metric in arm.differences}
        sides = {
            "more": [metric for metric, gap in gaps.items() if (gap.low or 0) > 0],
            "less": [metric for metric, gap in gaps.items() if (gap.high or 0) < 0],
        }
        if parts := [f"{side} {', '.join(names)}" for side, names in sides.items() if names]:
            words = "; and ".join(parts).replace("seconds", "time").replace("changed", "change")
            sentences.append(f"Against {arm.baseline}, {arm.name} has {words}.")
    return sentences


def version_counts(records: Sequence[Record]) -> dict[str, int]:
    texts = [", ".join(f"{k} {v}" for k, v in record["versions"].items()) for record in records]
    return {text: texts.count(text) for text in dict.fromkeys(texts)}


def version_warning(records: Sequence[Record]) -> str | None:
    if len(counts := version_counts(records)) == 1:
        return None
    listed = "; ".join(f"{count} with {text}" for text, count in counts.items())
    return f"Warning: these trials mix versions, so they may not be comparable: {listed}."


def _table(title: str, arms: Sequence[Arm], rows: Sequence[CsvRow]) -> Table:
    members = list(split(rows, "arm").values())
    table = [[title, *(arm.name for arm in arms)], ["trials", *(str(len(m)) for m in members)]]
    for outcome, applies in OUTCOMES.items():
        if any(counts := [sum(map(applies, own)) for own in members]):
            table.append([outcome, *map(str, counts)])
    for metric in METRICS:
        if any(metric in arm.estimates for arm in arms):
            table.append([metric, *(_cell(metric, arm.estimates.get(metric)) for arm in arms)])
    return table


def _cell(metric: str, estimate: Estimate | None, sign: str = "") -> str:
    if estimate is None:
        return "-"
    digits = (
        1 if metric in ("changed", "rounds", "solves", "cuts") else 2 if metric in SHARES else 3
    )
    if metric.endswith("seconds") and abs(estimate.mean) < 0.01:
        digits = 4
    form = f"{sign}z.{digits if abs(estimate.mean) < 100 else 0}f"
    if estimate.low is None:
        return f"{estimate.mean:{form}}"
    return f"{estimate.mean:{form}} [{estimate.low:{form}}, {estimate.high:{form}}]"

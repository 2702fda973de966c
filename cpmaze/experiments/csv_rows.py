"""Records as flat rows. The CSV holds these, and every statistic is computed from them."""

from __future__ import annotations

import csv
import io
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from cpmaze.batch.journal import Record
from cpmaze.experiments.trial import WINDING
from cpmaze.files.text import plain_text
from cpmaze.generation.options.puzzle import PuzzleOptions
from cpmaze.generation.options.search import METHOD_OPTIONS
from cpmaze.generation.result import gap

CsvRow = dict[str, Any]

MEASURES = ("coverage", "traps", "effort", "pincer", "balance")
ENDLESS_BUDGET = 10**6  # of a method that runs for as long as CP-SAT did
ROUND_KEYS = ("number", "stage", "attempt", "seconds", "work", "rivals", "cuts")


def trial_rows(records: Sequence[Record]) -> list[CsvRow]:
    """A trial with no maze has measures of 0, unless its route is impossible."""
    settings = [record["settings"] for record in records]
    varying = _varying(settings)
    # Where all trials have whole models, other weights are another problem, and not another method.
    by_weights = "weights" in varying and all(own["exact"] for own in settings)
    return [
        {
            "trial": record["trial"],
            **own,
            "group": _group(own) + f", {_weights(own)}" * by_weights,
            "arm": _arm(own, varying - {"weights"} if by_weights else varying),
            "route_id": _route_id(own),
            **{key: record[key] for key in ("status", "possible")},
            "counted": record["possible"] is not False,
            **_costs(record),
            **_quality(record),
            "reason": record["reason"],
            "changed": record["objective"] if own["grid"] else None,
        }
        for record, own in zip(records, settings, strict=True)
    ]


def round_rows(records: Sequence[Record]) -> list[CsvRow]:
    return [
        {
            "trial": record["trial"],
            **{key: entry[key] for key in ROUND_KEYS},
            **_bounds(entry),
            **{key: (entry["measures"] or {}).get(key) for key in MEASURES[:-1]},
        }
        for record in records
        for entry in record["trace"]
    ]


def as_csv(rows: Sequence[CsvRow]) -> bytes:
    buffer = io.StringIO()
    writer = csv.DictWriter(buffer, list(rows[0]) if rows else ["trial"], lineterminator="\n")
    writer.writeheader()
    writer.writerows({key: _inert(value) for key, value in row.items()} for row in rows)
    return buffer.getvalue().encode(errors="replace")


def _varying(settings: Sequence[CsvRow]) -> set[str]:
    """The options that take several values for some method."""
    seen = defaultdict(set)
    for own in settings:
        for key in (*METHOD_OPTIONS, "budget"):
            seen[own["method"], key].add(own[key])
    return {key for (_, key), values in seen.items() if len(values) > 1}


def _arm(own: CsvRow, varying: set[str]) -> str:
    level = own["difficulty"]
    words = {
        "blocking": own["blocking"],
        "difficulty": f"level {level}" if level and level.isdigit() else level,
        **{k: _word(k, own[k], "=") for k in METHOD_OPTIONS if k not in ("blocking", "difficulty")},
        "weights": _weights(own),
        "budget": f"x{own['budget']:g}",
    }
    return " ".join([own["method"], *(word for k, word in words.items() if word and k in varying)])


def _word(key: str, value: object, joint: str) -> str:
    return (
        "" if value is None or value is False else key if value is True else f"{key}{joint}{value}"
    )


def _weights(own: CsvRow) -> str:
    parts = (own["weights"] or "default weights" * bool(own["exact"])).split(",")
    return ",".join(part for part in parts if not part.endswith("=0"))


def _group(own: CsvRow) -> str:
    extras = [
        _word(key, own[key], " ")
        for key, declared in PuzzleOptions.declared().items()
        if key not in ("size", "colors") and own[key] != declared.default
    ]
    extras += [f"fixing a {own['grid']} grid"] * bool(own["grid"])
    return ", ".join([own["size"], f"{own['colors']} colours", *extras])


def _route_id(own: CsvRow) -> str:
    """Winding routes of one size and seed are kin even where the colours make them differ."""
    return f"{WINDING} {own['size']} {own['seed']}" if own["route"] == WINDING else own["route"]


def _costs(record: Record) -> CsvRow:
    solves = [entry for entry in record["trace"] if entry["stage"] == "solve"]
    bounds = _bounds(record)
    proven = None if bounds["gap"] is None else int(record["status"] == "optimal")
    return {
        **{key: record[key] for key in ("seconds", "rounds", "cuts", "work")},
        "solves": None if record["work"] is None else len(solves),
        **bounds,
        "proven": proven,
        "proof_seconds": record["seconds"] if proven else None,
    }


def _bounds(facts: Record) -> CsvRow:
    objective, bound = facts["objective"], facts["bound"]
    if objective is None or bound is None:
        return dict.fromkeys(("objective", "bound", "gap"))
    return {"objective": objective, "bound": bound, "gap": gap(objective, bound)}


def _quality(record: Record) -> CsvRow:
    if record["possible"] is False:
        return dict.fromkeys(("success", *MEASURES))
    if record["maze"] is None:
        return {"success": 0, **dict.fromkeys(MEASURES, 0.0)}
    return {"success": 1, **{key: record["measures"][key] for key in MEASURES}}


def _inert(value: object) -> object:
    """A spreadsheet would run text that begins like a formula."""
    if not isinstance(value, str):
        return value
    text = plain_text(value)
    return "'" + text if text.startswith(("=", "+", "-", "@")) else text

"""What a reader needs in order to understand a report with nothing else at hand."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from cpmaze.experiments.csv_rows import CsvRow
from cpmaze.experiments.summary import Results, split
from cpmaze.experiments.tables import is_paced, version_counts
from cpmaze.experiments.trial import WINDING
from cpmaze.generation.methods import METHODS
from cpmaze.generation.options.search import METHOD_OPTIONS

MOST_LISTED = 24
MEANINGS = {
    "success": "The share of trials that gave a verified maze, whose route is its only solution.",
    "changed": "The cells of the starting grid that were recoloured.",
    "coverage": "The share of off-route cells that a walker can reach.",
    "traps": "The share of the route's steps with a wrong turn that runs four cells or more.",
    "effort": "The share of off-route cells that a depth-first walker enters in vain.",
    "pincer": "The effort of a solver who walks in from both ends, to the meeting cell that suits "
    "it best.",
    "balance": "The rarest colour's share of the cells, as a multiple of its fair share.",
    "seconds": "Real time of the build and its checks, without making the route or loading code.",
    "rounds": "Solves, repairs and spells of annealing.",
    "solves": "The rounds that were CP-SAT's: a solve, and a look for rival solutions after it.",
    "cuts": "Constraints that were added because a solve had left a rival solution.",
    "work": "The solver's and the annealer's work: counted, not timed, in units of about a second.",
    "proven": "The share of whole-grid models that were solved to a proven optimum.",
    "proof_seconds": "The time to the proven optimum, over only the trials that got there.",
    "gap": "How far a whole-grid model ended from its bound, as a share; 0 is a proof.",
}
BLOCKING = {
    "lazy": "posts the blocking constraints beside the route at once, and others as cuts",
    "eager": "posts all blocking constraints at once",
    "paths": "uses plain cuts, each of which forbids one bypass",
}


def setup_facts(results: Results, seed: int | None) -> dict[str, str]:
    rows = results.rows
    own_pace = [row for row in rows if not is_paced(row)]
    routes = [
        f"{len(split(own, 'route_id'))} random winding" if name == WINDING else _route(own, results)
        for name, own in split(rows, "route").items()
    ]
    facts = {
        "Trials": str(len(rows)),
        "Puzzles": _listed((row["group"] for row in rows), "; "),
        "Routes": _listed(routes, "; "),
        "Seed": "" if seed is None else f"{seed}, from which each trial's own derives",
        "Seeds": _listed(str(row["seed"]) for row in rows) if seed is None else "",
        "Budget": _listed(f"{row['budget']:g}" for row in own_pace) + " (1 is the default work)",
        "Time limit": _listed(f"{row['time_limit']:g} s" for row in own_pace if row["time_limit"]),
        "Versions": "; ".join(version_counts(results.records)),
    }
    return {name: text for name, text in facts.items() if text}


def method_meanings(rows: Sequence[CsvRow]) -> dict[str, str]:
    return {name: _method(own) for name, own in split(rows, "arm").items()}


def troubles(rows: Sequence[CsvRow]) -> dict[str, str]:
    """Why routes were impossible, and why methods gave no maze on the others."""
    reasons: dict[str, list[str]] = {}
    # The record of a method that gave up may lack the proof, which its partner's has.
    for row in sorted(rows, key=lambda row: row["status"] != "impossible"):
        if not row["counted"]:
            reasons.setdefault(
                f"{row['route_id']} is impossible at {row['group']}", [row["reason"]]
            )
        elif not row["success"]:
            reasons.setdefault(row["arm"], []).append(row["reason"])
    return {name: _listed(map(str, texts), "; ") for name, texts in reasons.items()}


def _route(rows: Sequence[CsvRow], results: Results) -> str:
    numbers = {row["trial"] for row in rows if row["success"] and not row["mend"]}
    cells = next((r["maze"]["route"] for r in results.records if r["trial"] in numbers), None)
    if cells is None or len(split(rows, "group")) > 1:
        return str(rows[0]["route"])
    ends = " to ".join(f"({row},{col})" for row, col in (cells[0], cells[-1]))
    return f"{rows[0]['route']}: {len(cells)} cells, {ends}"


def _method(rows: Sequence[CsvRow]) -> str:
    row = rows[0]
    known = METHODS.get(row["method"])
    text = f"It {known.summary}." if known else "A method from outside cpmaze, verified by cpmaze."
    if row["grid"]:
        fewest = "It has CP-SAT recolour the fewest cells of the starting grid, and gives a bound."
        text = (
            fewest if row["blocking"] else text + " Here the starting grid is its first colouring."
        )
    if row["exact"]:
        text += " One model covers the whole grid, and gives a bound."
    if row["blocking"]:
        text += f" It {BLOCKING[row['blocking']]}."
    values = {key: _listed((str(r[key]) for r in rows), " or ") for key in METHOD_OPTIONS}
    if options := [
        f"{key} {values[key]}" for key in METHOD_OPTIONS if not isinstance(row[key], bool | None)
    ]:
        text += f" Options: {'; '.join(options)}."
    if is_paced(row):
        text += ' It ran for as long as CP-SAT took, so its status "stopped" is the planned end.'
    return text


def _listed(items: Iterable[str], separator: str = ", ") -> str:
    different = list(dict.fromkeys(items))
    more = len(different) - MOST_LISTED
    return separator.join(different[:MOST_LISTED]) + f", and {more} more" * (more > 0)

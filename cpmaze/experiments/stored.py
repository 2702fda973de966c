"""Read an experiment's stored trials. Only this file knows what earlier releases wrote."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from cpmaze.batch.journal import Record
from cpmaze.errors import CpmazeError
from cpmaze.experiments.trial import Trial, failed_record
from cpmaze.files.maze_json import maze_from_record, tile_record
from cpmaze.generation.options.search import HINTS
from cpmaze.verification import measure

# Every record has these, and every fingerprint those options. The first release knew no others.
FIRST_KEYS = {"trial", "settings", "status", "reason", "possible", "seconds", "rounds", "cuts"}
FIRST_KEYS |= {"measures", "maze", "trace", "versions"}
FIRST_OPTIONS = ("size", "colors", "method", "difficulty", "blocking", "budget", "time_limit")
FIRST_HINT = "anneal"
LATER_ROUND_KEYS = ("stage", "seconds", "work", "objective", "bound")


def read_stored(
    records: Iterable[Record], trials: list[Trial], folder: Path
) -> tuple[list[Trial], str, dict[int, Record]]:
    """The plan's trials as they were begun, their fingerprint, and the stored records by number,
    with today's keys."""
    stored, stamp = dict[int, Record](), fingerprint(trials)
    for record in records:
        if not stored and record.get("plan") != stamp:
            stamp = fingerprint(trials := _as_begun(trials, record.get("plan")))
        _check(record, stamp, trials, folder)
        stored[record["trial"]] = _upgraded(record, trials[record["trial"]])
    return trials, stamp, stored


def fingerprint(trials: Sequence[Trial]) -> str:
    """Equal for plans that give the same trials, whatever their comments, layout or title.

    Stored results carry it, so a new option must stay out of it while it is at its default.
    """
    digest = hashlib.sha256()
    for trial in trials:
        case, puzzle, search = trial.case, trial.case.puzzle, trial.search
        # A shape or a text is known by its name, which outlasts changes to how it is drawn.
        drawn = case.route_name.startswith(("shape:", "text:"))
        cells = None if case.route is None or drawn else case.route.cells
        facts = [
            *(puzzle.size, len(puzzle.rule.colors), case.route_name, cells, trial.seed),
            [search.method_name, search.difficulty, search.blocking, search.budget],
            search.time_limit and float(search.time_limit),
        ]
        options = puzzle.changed() | search.changed() | {
            "hint": search.hint != FIRST_HINT and search.record()["hint"],
            "tiles": [tile.name for tile in puzzle.rule.tiles],
            "holes": sorted(puzzle.holes),
            "pins": puzzle.pin_texts,
            "grid": case.grid,
        }  # fmt: skip
        later = {key: value for key, value in options.items() if value and key not in FIRST_OPTIONS}
        later |= case.winding.changed()
        digest.update(json.dumps(facts + [later] * bool(later), sort_keys=True).encode())
    return digest.hexdigest()[:16]


def _as_begun(trials: list[Trial], stamp: object) -> list[Trial]:
    """A plan that leaves the hint open goes on with the one that its stored trials had."""

    def with_hint(trial: Trial, hint: str) -> Trial:
        is_open = trial.search.record()["hint"] == "auto"
        return replace(trial, search=replace(trial.search, hint=hint)) if is_open else trial

    tries = ([with_hint(trial, hint) for trial in trials] for hint in HINTS)
    return next((own for own in tries if fingerprint(own) == stamp), trials)


def _upgraded(record: Record, trial: Trial) -> Record:
    """The fingerprint has shown that the trial has the settings that the record does not name."""
    blank, measures = failed_record(trial), record["measures"]
    if measures and measures.get("pincer") is None:
        measures = measures | {"pincer": measure(maze_from_record(record["maze"])).pincer}
    return blank | record | {
        "settings": blank["settings"] | record["settings"],
        "measures": measures,
        "trace": [dict.fromkeys(LATER_ROUND_KEYS) | entry for entry in record["trace"]],
    }  # fmt: skip


def _check(record: Record, stamp: str, trials: Sequence[Trial], folder: Path) -> None:
    if record.get("plan") != stamp:
        raise CpmazeError(
            f"{folder}: it holds the results of a different plan; "
            "restore that plan, or choose another folder"
        )
    if record.get("trial") not in range(len(trials)) or not record.keys() >= FIRST_KEYS:
        raise CpmazeError(f"{folder / 'results.jsonl'}: a record is damaged; delete its line")
    # The fingerprint has only the number of colours, and the names of the tiles.
    rule, maze = trials[record["trial"]].case.puzzle.rule, record["maze"]
    asked = list(rule.colors), list(map(tile_record, rule.tiles))
    if maze and (maze.get("colors"), maze.get("tiles", [])) != asked:
        raise CpmazeError(
            f"{folder}: it holds the results of a different plan, with other colours or tiles, or "
            "another order of them; restore that plan, or choose another folder"
        )

"""run_experiment(): a plan's trials, stored so that a run can resume."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from cpmaze.batch.journal import Journal, Record
from cpmaze.batch.portable import compile_first
from cpmaze.batch.runner import OnProgress, pick_workers, run_in_order
from cpmaze.errors import CpmazeError
from cpmaze.experiments.csv_rows import as_csv, round_rows
from cpmaze.experiments.plan import read_experiment_plan
from cpmaze.experiments.plots import panels_of, sheet_png
from cpmaze.experiments.report import report_html
from cpmaze.experiments.summary import Results, results_of
from cpmaze.experiments.trial import FORMAT, KEYS, VERSION, Trial, failed_record, run_trial
from cpmaze.files.disk import PathLike, check_all_writable, make_folder, write_files
from cpmaze.files.ledger import guarding_inputs
from cpmaze.files.maze_json import tile_record
from cpmaze.generation.options.search import HINTS
from cpmaze.puzzle.route import Route

OUTPUTS = ("results.csv", "rounds.csv", "report.html", "plots.png")
# These are in every fingerprint, even at their defaults.
FIRST_OPTIONS = ("size", "colors", "method", "difficulty", "blocking", "budget", "time_limit")


@guarding_inputs()
def run_experiment(
    plan: PathLike,
    folder: PathLike,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    on_progress: OnProgress | None = None,
) -> Results:
    """Run the trials that `folder` does not hold yet, and write its CSVs, plots and report."""
    read, folder, jobs = read_experiment_plan(plan), Path(folder), pick_workers(jobs, scheduler)
    trials, stamp = read.trials, fingerprint(read.trials)
    make_folder(folder)
    check_all_writable(folder / name for name in OUTPUTS)
    with Journal(folder / "results.jsonl", FORMAT, VERSION) as journal:
        stored: dict[int, Record] = {}
        for record in journal.records():
            if not stored and record.get("plan") != stamp:
                trials = _as_begun(trials, record)
                stamp = fingerprint(trials)
            _check_stored(record, stamp, trials, folder)
            stored[record["trial"]] = record
        if missing := list(_missing(trials, stored)):
            if scheduler is None:
                builds = ((t.search, t.case.puzzle) for t in missing if not t.case.grid)
                for search, puzzle in dict.fromkeys(builds):
                    compile_first(search, puzzle)
            with closing(run_in_order(run_trial, missing, jobs, scheduler, failed_record)) as new:
                for record in new:
                    stored[record["trial"]] = record | {"plan": stamp}
                    journal.append(stored[record["trial"]])
                    if on_progress:
                        on_progress(len(stored), len(trials))
    results = results_of([stored[number] for number in sorted(stored)])
    _write(results, read.title, folder)
    return results


def fingerprint(trials: Sequence[Trial]) -> str:
    """Equal for plans that give the same trials, whatever their comments, layout or title.

    Stored results carry it, so a new option must stay out of it while it is at its default.
    """
    digest = hashlib.sha256()
    for trial in trials:
        case, search = trial.case, trial.search
        # A shape or a text is known by its name, which outlasts changes to how it is drawn.
        drawn = case.route_name.startswith(("shape:", "text:"))
        cells = None if case.route is None or drawn else case.route.cells
        facts = [
            *(case.puzzle.size, len(case.puzzle.rule.colors), case.route_name, cells, trial.seed),
            [search.method_name, search.difficulty, search.blocking, search.budget],
            search.time_limit and float(search.time_limit),
        ]
        later = _later_options(trial)
        digest.update(json.dumps(facts + [later] * bool(later), sort_keys=True).encode())
    return digest.hexdigest()[:16]


def _later_options(trial: Trial) -> dict[str, Any]:
    puzzle = trial.case.puzzle
    changed = puzzle.changed(formerly=True) | trial.search.changed(formerly=True)
    listed = {
        "tiles": [tile.name for tile in puzzle.rule.tiles],
        "holes": sorted(puzzle.holes),
        "pins": puzzle.pin_texts,
        "grid": trial.case.grid,
    }
    later = {key: value for key, value in changed.items() if key not in FIRST_OPTIONS}
    return (
        later
        | {key: value for key, value in listed.items() if value}
        | trial.case.winding.changed()
    )


def _as_begun(trials: list[Trial], record: Record) -> list[Trial]:
    """A plan that leaves the hint open goes on with the one that its stored trials had."""

    def with_hint(trial: Trial, hint: str) -> Trial:
        is_open = trial.search.record()["hint"] == "auto"
        return replace(trial, search=replace(trial.search, hint=hint)) if is_open else trial

    tries = ([with_hint(trial, hint) for trial in trials] for hint in HINTS)
    return next((own for own in tries if fingerprint(own) == record.get("plan")), trials)


def _missing(trials: Sequence[Trial], stored: dict[int, Record]) -> Iterator[Trial]:
    """A trial keeps to the route of its stored partners, which another version may have made."""
    routes = {
        (trials[number].case, trials[number].seed): record["maze"]["route"]
        for number, record in stored.items()
        if record["maze"] and not trials[number].case.puzzle.mend
    }
    for trial in trials:
        if trial.number not in stored:
            cells: Iterable[Sequence[int]] | None = routes.get((trial.case, trial.seed))
            yield trial if cells is None else trial.on(Route(cells))


def _write(results: Results, title: str, folder: Path) -> None:
    panels = panels_of(results)
    contents = [as_csv(results.rows), as_csv(round_rows(results.records))]
    contents.append(report_html(title, results, panels).encode())
    contents += [sheet_png(panels)] if panels else []
    write_files({folder / name: data for name, data in zip(OUTPUTS, contents, strict=False)})


def _check_stored(record: Record, stamp: str, trials: Sequence[Trial], folder: Path) -> None:
    if record.get("plan") != stamp:
        raise CpmazeError(
            f"{folder}: it holds the results of a different plan; "
            "restore that plan, or choose another folder"
        )
    if record.get("trial") not in range(len(trials)) or not record.keys() >= KEYS:
        raise CpmazeError(f"{folder / 'results.jsonl'}: a record is damaged; delete its line")
    # The fingerprint has only the number of colours, and the names of the tiles.
    rule, maze = trials[record["trial"]].case.puzzle.rule, record["maze"]
    asked = list(rule.colors), list(map(tile_record, rule.tiles))
    if maze and (maze.get("colors"), maze.get("tiles", [])) != asked:
        raise CpmazeError(
            f"{folder}: it holds the results of a different plan, with other colours or tiles, or "
            "another order of them; restore that plan, or choose another folder"
        )

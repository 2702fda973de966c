"""run_experiment(): a plan's trials, stored so that a run can resume."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Sequence
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

from cpmaze.errors import CpmazeError
from cpmaze.experiments.comparison import Results
from cpmaze.experiments.journal import Journal, Record
from cpmaze.experiments.plan import read_plan
from cpmaze.experiments.plots import plot_png
from cpmaze.experiments.report import report_html
from cpmaze.experiments.runner import OnProgress, run_in_order
from cpmaze.experiments.summary import summarize
from cpmaze.experiments.tables import results_csv
from cpmaze.experiments.trial import FORMAT, VERSION, Trial, failed_record, run_trial
from cpmaze.formats.files import PathLike, write_files, writing
from cpmaze.generation.settings import pick_jobs


def run_experiment(
    plan: PathLike,
    folder: PathLike,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    on_progress: OnProgress | None = None,
) -> Results:
    """Run the trials that `folder` does not hold yet, and write its CSV, plots and report."""
    read, folder, jobs = read_plan(plan), Path(folder), pick_jobs(jobs)
    stamp = fingerprint(read.trials)
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    with Journal(folder / "results.jsonl", FORMAT, VERSION) as journal:
        stored = {}
        for record in journal.records():
            _check_stored(record, stamp, read.trials, folder)
            stored[record["trial"]] = record
        missing = [trial for trial in read.trials if trial.number not in stored]
        if missing:
            with closing(run_in_order(run_trial, missing, jobs, scheduler, failed_record)) as new:
                for record in new:
                    stored[record["trial"]] = record | {"plan": stamp}
                    journal.append(stored[record["trial"]])
                    if on_progress:
                        on_progress(len(stored), len(read.trials))
    records = [stored[number] for number in sorted(stored)]
    arms = summarize(records)
    plot = plot_png(arms)
    files = {
        folder / "results.csv": results_csv(records).encode(),
        folder / "report.html": report_html(read.title, records, arms, plot).encode(),
    }
    if plot:
        files[folder / "plots.png"] = plot
    write_files(files)
    return Results(records, arms)


def fingerprint(trials: Sequence[Trial]) -> str:
    """Equal for plans that give the same trials, whatever their comments, layout or title.

    Stored results carry it, so it must not change for a plan that uses only today's keys.
    """
    digest = hashlib.sha256()
    for trial in trials:
        # A shape or a text is known by its name, which outlasts changes to how it is drawn.
        drawn = trial.route_name.startswith(("shape:", "text:"))
        cells = None if trial.route is None or drawn else trial.route.cells
        settings = asdict(trial.settings)
        options = [settings[key] for key in ("method", "difficulty", "blocking", "budget")]
        limit = settings["time_limit"] and float(settings["time_limit"])
        facts = [trial.size, trial.colors, trial.route_name, cells, trial.seed, options, limit]
        digest.update(json.dumps(facts).encode())
    return digest.hexdigest()[:16]


def _check_stored(record: Record, stamp: str, trials: Sequence[Trial], folder: Path) -> None:
    if record.get("plan") != stamp:
        raise CpmazeError(
            f"{folder}: it holds the results of a different plan; "
            "restore that plan, or choose another folder"
        )
    if (
        record.get("trial") not in range(len(trials))
        or not record.keys() >= failed_record(trials[0]).keys()
    ):
        raise CpmazeError(f"{folder / 'results.jsonl'}: a record is damaged; delete its line")

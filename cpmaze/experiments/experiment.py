"""run_experiment(): a plan's trials, stored so that a run can resume."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

from cpmaze.batch.journal import Journal, Record
from cpmaze.batch.portable import compile_first
from cpmaze.batch.runner import OnProgress, pick_workers, run_in_order
from cpmaze.experiments.csv_rows import as_csv, round_rows
from cpmaze.experiments.plan import read_experiment_plan
from cpmaze.experiments.plots import panels_of, sheet_png
from cpmaze.experiments.report import report_html
from cpmaze.experiments.stored import read_stored
from cpmaze.experiments.summary import Results, results_of
from cpmaze.experiments.trial import FORMAT, VERSION, Trial, failed_record, run_trial
from cpmaze.files.disk import PathLike, check_all_writable, make_folder, write_files
from cpmaze.files.ledger import guarding_inputs

OUTPUTS = ("results.csv", "rounds.csv", "report.html", "plots.png")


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
    make_folder(folder)
    check_all_writable(folder / name for name in OUTPUTS)
    with Journal(folder / "results.jsonl", FORMAT, VERSION) as journal:
        trials, stamp, stored = read_stored(journal.records(), read.trials, folder)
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
            yield trial if cells is None else trial.on(trial.case.puzzle.place(cells)[0])


def _write(results: Results, title: str, folder: Path) -> None:
    panels = panels_of(results)
    contents = [as_csv(results.rows), as_csv(round_rows(results.records))]
    contents.append(report_html(title, results, panels).encode())
    contents += [sheet_png(panels)] if panels else []
    write_files({folder / name: data for name, data in zip(OUTPUTS, contents, strict=False)})

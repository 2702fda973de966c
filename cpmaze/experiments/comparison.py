"""compare(): CP-SAT and both repairs on the same routes and seeds."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import product
from pathlib import Path

from cpmaze.errors import check_whole
from cpmaze.experiments.journal import Record
from cpmaze.experiments.plots import plot_png
from cpmaze.experiments.report import report_html
from cpmaze.experiments.runner import OnProgress, run_in_order
from cpmaze.experiments.summary import Arm, summarize
from cpmaze.experiments.trial import Trial, failed_record, run_trial
from cpmaze.formats.files import PathLike, check_output, write_files
from cpmaze.generation.settings import Settings, derived_seed, pick_seed
from cpmaze.puzzle.colors import ColorsLike, as_colors
from cpmaze.puzzle.grid import Size, SizeLike, as_size
from cpmaze.puzzle.route import Route, place_route

DEFAULT_TRIALS = 12
ENDLESS_BUDGET = 10**6
EQUAL_TIME_NOTE = "Each trial had one core, and repair-best had the time that CP-SAT took."


@dataclass(frozen=True)
class Results:
    """One record for each trial, and their summary by method."""

    records: list[Record] = field(repr=False)
    summary: list[Arm]


def compare(
    routes: Iterable[Route | Sequence[Sequence[int]]] = (),
    *,
    size: SizeLike | None = None,
    colors: ColorsLike = 4,
    trials: int | None = None,
    seed: int | None = None,
    budget: float = 1.0,
    time_limit: float | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    report: PathLike | None = None,
    on_progress: OnProgress | None = None,
) -> Results:
    """Run each method `trials` times on each route, or with no routes, on `trials` random ones.

    `budget` is CP-SAT's. By default there are a dozen trials or so in all.
    """
    settings, count, seed = (
        Settings(budget=budget, time_limit=time_limit),
        len(as_colors(colors)),
        pick_seed(seed),
    )
    placed = [place_route(route, size) for route in routes]
    cases: list[tuple[str, Route | None, Size]] = [
        (f"route {number}", route, grid) for number, (route, grid) in enumerate(placed, 1)
    ] or [("winding", None, as_size(10 if size is None else size))]
    trials = math.ceil(DEFAULT_TRIALS / len(cases)) if trials is None else trials
    check_whole("the number of trials", trials, 1, 100_000)
    if report is not None:
        check_output(report, (".html",))
    matches = [
        Trial(3 * i, grid, count, name, route, derived_seed(seed, i), settings)
        for i, ((name, route, grid), _) in enumerate(product(cases, range(trials)))
    ]
    records: list[Record] = []
    with closing(run_in_order(_run_match, matches, jobs, scheduler, _failed_match)) as results:
        for done, match in enumerate(results, 1):
            records += match
            if on_progress:
                on_progress(done, len(matches))
    arms = summarize(records)
    if report is not None:
        title = "CP-SAT and random repair"
        html = report_html(title, records, arms, plot_png(arms), EQUAL_TIME_NOTE)
        write_files({Path(report): html.encode()})
    return Results(records, arms)


def _run_match(trial: Trial) -> list[Record]:
    """All methods run in one worker, one after another, so that their times are comparable."""
    solver = run_trial(trial)
    return [solver, *map(run_trial, _opponents(trial, solver["seconds"]))]


def _failed_match(trial: Trial) -> list[Record]:
    return [failed_record(each) for each in (trial, *_opponents(trial, None))]


def _opponents(trial: Trial, seconds: float | None) -> list[Trial]:
    plain = Settings("repair", time_limit=trial.settings.time_limit)
    best = Settings("repair-best", budget=ENDLESS_BUDGET, time_limit=seconds or 1)
    return [
        replace(trial, number=trial.number + i, settings=s) for i, s in enumerate((plain, best), 1)
    ]

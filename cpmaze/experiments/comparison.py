"""compare(): several methods on the same routes and seeds."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any

from cpmaze.batch.journal import Record
from cpmaze.batch.portable import compile_first, portable
from cpmaze.batch.runner import OnProgress, run_in_order
from cpmaze.errors import CpmazeError, check_whole, quote
from cpmaze.experiments.csv_rows import ENDLESS_BUDGET, as_csv, round_rows
from cpmaze.experiments.plots import panels_of
from cpmaze.experiments.report import report_html
from cpmaze.experiments.summary import Results, results_of
from cpmaze.experiments.trial import Case, Trial, failed_record, run_trial, settings_for
from cpmaze.files.disk import PathLike, check_output, write_files
from cpmaze.generation.annealer import has_numba
from cpmaze.generation.methods import METHODS, MethodLike, find_method
from cpmaze.generation.options.puzzle import BoardLike, Brief, PinsLike, RouteLike, make_brief
from cpmaze.generation.options.search import Settings, derived_seed, pick_jobs, pick_seed
from cpmaze.generation.options.weights import WeightsLike
from cpmaze.generation.routing.maker import WINDING_SIZE
from cpmaze.puzzle.colors import ColorsLike
from cpmaze.puzzle.grid import SizeLike
from cpmaze.puzzle.problem import Board
from cpmaze.puzzle.route import place_route
from cpmaze.puzzle.tiles import TilesLike
from cpmaze.reading.report import OnRead

DEFAULT_TRIALS = 12
# Programs index the summary, so a new method joins at the end.
DEFAULT_METHODS = tuple(dict.fromkeys(("cpsat", "repair", "repair-best", *METHODS)))

Match = list[Trial]  # one for each method


def compare(
    routes: Iterable[RouteLike] = (),
    *,
    methods: Iterable[MethodLike] | MethodLike | None = None,
    size: SizeLike | None = None,
    colors: ColorsLike | None = None,
    pattern: str | None = None,
    tiles: TilesLike | None = None,
    board: BoardLike | None = None,
    pins: PinsLike | None = None,
    fences: bool = False,
    mend: bool = False,
    difficulty: str | int = "hard",
    hint: str = "auto",
    blocking: str = "lazy",
    exact: bool = False,
    weights: WeightsLike | None = None,
    budget: float = 1.0,
    time_limit: float | None = None,
    trials: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    report: PathLike | None = None,
    csv: PathLike | None = None,
    on_read: OnRead | None = None,
    on_progress: OnProgress | None = None,
) -> Results:
    """Run each method `trials` times on each route, or with no routes, on `trials` random ones.

    `methods` are names or functions, as for `build`; the first is the baseline. Each gets the
    options that it heeds. By default there are a dozen trials or so for each.
    """
    variants = _variants(
        methods, difficulty=difficulty, hint=hint, blocking=blocking, exact=exact, weights=weights,
        budget=budget, time_limit=time_limit,
    )  # fmt: skip
    brief = make_brief(
        size=size, colors=colors, pattern=pattern, tiles=tiles, board=board, pins=pins,
        fences=fences, mend=mend, on_read=on_read,
    )  # fmt: skip
    cases, seed, jobs = _cases(routes, brief, board), pick_seed(seed), pick_jobs(jobs)
    trials = math.ceil(DEFAULT_TRIALS / len(cases)) if trials is None else trials
    check_whole("the number of trials", trials, 1, 100_000)
    for path, suffix in ((report, ".html"), (csv, ".csv"), (csv and _rounds_path(csv), ".csv")):
        if path is not None:
            check_output(path, (suffix,))
    matches = [
        [
            Trial(len(variants) * i + k, case, derived_seed(seed, i), settings)
            for k, settings in enumerate(variants)
        ]
        for i, (case, _) in enumerate(product(cases, range(trials)))
    ]
    if scheduler is None:
        for settings, case in product(variants, cases):
            compile_first(settings, case.brief)
    records: list[Record] = []
    with closing(run_in_order(_run_match, matches, jobs, scheduler, _failed_match)) as played:
        for done, match in enumerate(played, 1):
            records += match
            if on_progress:
                on_progress(done, len(matches))
    results = results_of(records)
    _write(results, seed, report, csv)
    return results


def _variants(methods: Iterable[MethodLike] | MethodLike | None, **options: Any) -> list[Settings]:
    if isinstance(methods, str):
        methods = methods.replace(",", " ").split()
    if methods is None:
        methods = [name for name in DEFAULT_METHODS if name != "anneal" or has_numba()]
    chosen = [methods] if callable(methods) else methods
    variants = [settings_for(portable(method), **options) for method in chosen]
    names = [settings.method_name for settings in variants]
    if not names:
        raise CpmazeError("there is no method to compare")
    if twice := [name for name in names if names.count(name) > 1]:
        raise CpmazeError(f"two methods are called {quote(twice[0], 80)}; each needs its own name")
    # With none of the methods heeding an option, the first one says so.
    heeded = {name for settings in variants for name in settings.options()}
    Settings(variants[0].method, **{k: v for k, v in options.items() if k not in heeded})
    if Settings.method in names:  # the budget is then CP-SAT's alone
        return [s if s.method == Settings.method else replace(s, budget=1) for s in variants]
    return variants


def _cases(routes: Iterable[RouteLike], brief: Brief, board: BoardLike | None) -> list[Case]:
    name = None if board is None else "given" if isinstance(board, Board) else str(board)
    placed = [place_route(route, brief.size) for route in routes]
    cases = [
        # A route that is given twice is still one route to the statistics.
        Case(replace(brief, size=size), f"route {placed.index((route, size)) + 1}", route, name)
        for route, size in placed
    ]
    for case in cases:
        if case.route and not brief.mend:
            case.brief.problem(case.route)
    if not cases:
        brief.grid(size := brief.size or WINDING_SIZE)
        return [Case(replace(brief, size=size), board_name=name)]
    return cases


def _run_match(match: Match) -> list[Record]:
    """All methods run in one worker, one after another, so that their times are comparable."""
    with suppress(CpmazeError):  # with no route, each trial fails and says why
        route = match[0].route()
        match = [trial.on(route) for trial in match]
    return _play(match, run_trial)


def _failed_match(match: Match) -> list[Record]:
    return _play(match, failed_record)


def _play(match: Match, run: Callable[[Trial], Record]) -> list[Record]:
    """CP-SAT goes first, and the methods that can use any amount of time get as much as it took."""
    pacer = next((trial for trial in match if trial.settings.method == Settings.method), None)
    if pacer is None:
        return list(map(run, match))
    first = run(pacer)

    def paced(trial: Trial) -> Trial:
        if not find_method(trial.settings.method).anytime:
            return trial
        settings = replace(trial.settings, budget=ENDLESS_BUDGET, time_limit=first["seconds"] or 1)
        return replace(trial, settings=settings)

    return [first if trial is pacer else run(paced(trial)) for trial in match]


def _rounds_path(csv: PathLike) -> Path:
    return Path(csv).with_name(f"{Path(csv).stem}-rounds.csv")


def _write(results: Results, seed: int, report: PathLike | None, csv: PathLike | None) -> None:
    if csv is not None:
        rounds = as_csv(round_rows(results.records))
        write_files({Path(csv): as_csv(results.rows), _rounds_path(csv): rounds})
    if report is not None:
        html = report_html("A comparison of methods", results, panels_of(results), seed)
        write_files({Path(report): html.encode()})

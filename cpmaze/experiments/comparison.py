"""compare(): several methods on the same routes and seeds."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing, suppress
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any, Unpack

from cpmaze.batch.journal import Record
from cpmaze.batch.portable import compile_first, portable
from cpmaze.batch.runner import OnProgress, pick_workers, run_in_order
from cpmaze.errors import CpmazeError, check_whole, quote
from cpmaze.experiments.csv_rows import ENDLESS_BUDGET, as_csv, round_rows
from cpmaze.experiments.grids import as_grid
from cpmaze.experiments.plots import panels_of
from cpmaze.experiments.report import report_html
from cpmaze.experiments.summary import Results, results_of
from cpmaze.experiments.trial import Case, Trial, failed_record, run_trial
from cpmaze.files.disk import PathLike, check_output, write_files
from cpmaze.files.ledger import guarding_inputs
from cpmaze.frontend.building import make_route
from cpmaze.frontend.inputs import drawn_geometry, puzzle_options
from cpmaze.generation.methods import check_method, find_method, refusal
from cpmaze.generation.options.method import METHOD_NAMES, MethodLike
from cpmaze.generation.options.puzzle import (
    PuzzleKeywords,
    PuzzleOptions,
    RouteLike,
)
from cpmaze.generation.options.search import SearchKeywords, SearchOptions
from cpmaze.generation.seeds import derived_seed, pick_seed
from cpmaze.generation.stages.loading import has_numba
from cpmaze.options import takes
from cpmaze.puzzle.problem import Board
from cpmaze.reading.report import OnRead
from cpmaze.routes.maker import sized
from cpmaze.routes.options import DRAWN, RouteKeywords, RouteOptions

DEFAULT_TRIALS = 12
# The solver comes first, as the baseline, and the method that it replaces comes next.
DEFAULT_METHODS = tuple(dict.fromkeys(("cpsat", "repair", "repair-best", *METHOD_NAMES)))

Match = list[Trial]  # one for each method


class CompareKeywords(PuzzleKeywords, RouteKeywords, SearchKeywords):
    pass


@takes(PuzzleOptions, RouteOptions, SearchOptions)
@guarding_inputs()
def compare(
    routes: Iterable[RouteLike] = (),
    *,
    methods: Iterable[MethodLike] | MethodLike | None = None,
    grid: str | None = None,
    trials: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    report: PathLike | None = None,
    csv: PathLike | None = None,
    on_read: OnRead | None = None,
    on_progress: OnProgress | None = None,
    **options: Unpack[CompareKeywords],
) -> Results:
    """Run each method `trials` times on each route, or with no routes, on `trials` random ones.

    `methods` are names or functions, as for `build`; the first is the baseline, and `method` is a
    list of one. Each gets the options that it heeds. By default there are a dozen trials or so.
    With a `grid`, "random" or "dense", the methods fix the same starting grids.
    """
    cases = [replace(case, grid=as_grid(grid)) for case in _cases(routes, options, on_read)]
    variants = _variants(methods, options, cases[0])
    seed, jobs = pick_seed(seed), pick_workers(jobs, scheduler)
    trials = math.ceil(DEFAULT_TRIALS / len(cases)) if trials is None else trials
    check_whole("the number of trials", trials, 1, 100_000)
    for path, suffix in ((report, ".html"), (csv, ".csv"), (csv and _rounds_path(csv), ".csv")):
        if path is not None:
            check_output(path, (suffix,))
    matches = [
        [
            Trial(len(variants) * i + k, case, derived_seed(seed, i), search)
            for k, search in enumerate(variants)
        ]
        for i, (case, _) in enumerate(product(cases, range(trials)))
    ]
    if scheduler is None and not grid:
        for search, case in product(variants, cases):
            compile_first(search, case.puzzle)
    records: list[Record] = []
    with closing(run_in_order(_run_match, matches, jobs, scheduler, _failed_match)) as played:
        for done, match in enumerate(played, 1):
            records += match
            if on_progress:
                on_progress(done, len(matches))
    results = results_of(records)
    _write(results, seed, report, csv)
    return results


def _variants(
    methods: Iterable[MethodLike] | MethodLike | None, options: Mapping[str, Any], case: Case
) -> list[SearchOptions]:
    if methods is not None and "method" in options:
        raise CpmazeError("give method or methods, not both")
    methods = options.get("method", methods)
    if isinstance(methods, str):
        methods = methods.replace(",", " ").split()
    if methods is None:
        able = [
            m
            for m in DEFAULT_METHODS
            if not refusal(SearchOptions(m), case.puzzle, bool(case.grid))
        ]
        methods = [name for name in able if name != "anneal" or has_numba()]
    chosen = [methods] if callable(methods) else methods
    variants = [SearchOptions.for_method(portable(method), options) for method in chosen]
    names = [search.method_name for search in variants]
    if not names:
        raise CpmazeError("there is no method to compare")
    if twice := [name for name in names if names.count(name) > 1]:
        raise CpmazeError(f"two methods are called {quote(twice[0], 80)}; each needs its own name")
    for search in variants:
        check_method(search, case.puzzle, bool(case.grid))
    # With none of the methods heeding an option, the first one says so.
    unheeded = [k for k in SearchOptions.declared() if not any(s.heeds(k) for s in variants)]
    SearchOptions.of({"method": variants[0].method, **{k: options.get(k) for k in unheeded}})
    if SearchOptions.method in names:  # the budget is then CP-SAT's alone among ours
        return [replace(s, budget=1) if s.method in DEFAULT_METHODS[1:] else s for s in variants]
    return variants


def _cases(
    routes: Iterable[RouteLike], options: Mapping[str, Any], on_read: OnRead | None
) -> list[Case]:
    options = {**options, "geometry": drawn_geometry(options, routes := list(routes))}
    puzzle, making = puzzle_options(options, on_read), RouteOptions.of(options)
    board, keywords = options.get("board"), puzzle.keywords() | making.keywords()
    name = None if board is None else "given" if isinstance(board, Board) else str(board)
    placed = list(map(puzzle.place, routes))
    key = next(iter(making.changed()), None)
    if key and placed:
        raise CpmazeError(f"the routes are given, so --{key} cannot go with them")
    if key in DRAWN:
        route = make_route(**keywords)
        return [
            Case(replace(puzzle, size=route.default_size()), f"{key}:{options[key]}", route, name)
        ]
    cases = [
        # A route that is given twice is still one route to the statistics.
        Case(replace(puzzle, size=size), f"route {placed.index((route, size)) + 1}", route, name)
        for route, size in placed
    ]
    for case in cases:
        if case.route and not puzzle.mend:
            case.puzzle.problem(case.route)
    if key:
        make_route(seed=0, quick=True, **keywords)  # or each trial would fail, for one reason
    return cases or [Case(sized(puzzle, making), board_name=name, winding=making)]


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
    pacer = next((trial for trial in match if trial.search.method == SearchOptions.method), None)
    if pacer is None:
        return list(map(run, match))
    first = run(pacer)

    def paced(trial: Trial) -> Trial:
        if not find_method(trial.search.method).anytime:
            return trial
        search = replace(trial.search, budget=ENDLESS_BUDGET, time_limit=first["seconds"] or 1)
        return replace(trial, search=search)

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

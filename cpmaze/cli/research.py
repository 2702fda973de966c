"""The commands that compare methods: compare and experiment."""

from __future__ import annotations

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import cpmaze
from cpmaze.cli import options as o
from cpmaze.cli.console import counting, say, say_json, say_table, tell
from cpmaze.cli.read_notes import ReadNotes
from cpmaze.cli.requests import PuzzleOptions
from cpmaze.generation.options.search import pick_seed

if TYPE_CHECKING:
    from cpmaze.experiments.summary import Results

ARMS_ABREAST = 3  # more would wrap in most terminals


def compare(
    puzzle: PuzzleOptions,
    more_routes: Annotated[
        list[str] | None,
        typer.Argument(metavar="[ROUTE]...", help="More route files, as from *.txt."),
    ] = None,
    route: Annotated[
        list[str] | None,
        o.option(
            "--route",
            metavar="FILE",
            help="May be repeated; random routes by default.",
            panel=o.ROUTE,
        ),
    ] = None,
    one_based: o.OneBased = False,
    xy: o.Xy = False,
    methods: Annotated[
        list[str] | None,
        o.option(
            "--methods",
            "--method",
            metavar="NAMES",
            help="Such as cpsat,anneal,module:function; all of ours by default.",
            panel=o.SEARCH,
        ),
    ] = None,
    trials: Annotated[
        int | None,
        o.option("--trials", metavar="N", help="Trials for each route, or random routes."),
    ] = None,
    seed: o.Seed = None,
    difficulty: o.Difficulty = "hard",
    hint: o.Hint = "auto",
    blocking: o.Blocking = "lazy",
    exact: o.Exact = False,
    weights: o.Weights = None,
    budget: o.Budget = 1.0,
    time_limit: o.TimeLimit = None,
    jobs: o.Jobs = None,
    scheduler: o.Scheduler = None,
    output: Annotated[
        Path | None,
        o.option("-o", "--output", metavar="FILE", help="An HTML report.", panel=o.OUTPUT),
    ] = None,
    csv: Annotated[
        Path | None,
        o.option("--csv", metavar="FILE", help="The trials, and their rounds.", panel=o.OUTPUT),
    ] = None,
    json: o.Json = False,
) -> None:
    """Compare CP-SAT with annealing and simpler methods, on the same routes and seeds."""
    size, seed = puzzle.brief().size, pick_seed(seed)
    routes = [
        cpmaze.read_route(name, size=size, one_based=one_based, xy=xy, on_read=ReadNotes(name))
        for name in [*(route or []), *(more_routes or [])]
    ]
    with counting("Comparing") as on_progress:
        results = cpmaze.compare(
            routes, methods=",".join(methods) if methods else None, **puzzle.keywords(),
            difficulty=difficulty, hint=hint, blocking=blocking, exact=exact, weights=weights,
            budget=budget, time_limit=time_limit, trials=trials, seed=seed, jobs=jobs,
            scheduler=scheduler, report=output, csv=csv, on_progress=on_progress,
        )  # fmt: skip
    _show(results, json, bool(output), seed)
    for path in filter(None, (output, csv)):
        tell(f"Wrote {path}")


def experiment(
    plan: Annotated[str, typer.Argument(metavar="PLAN", help="A TOML file; see docs/research.md.")],
    output: Annotated[Path, o.option("-o", "--output", metavar="DIR", help="Where results go.")],
    jobs: o.Jobs = None,
    scheduler: o.Scheduler = None,
    json: o.Json = False,
) -> None:
    """Run a plan's sweep of trials. Run it again to resume."""
    with counting("Trials") as on_progress:
        results = cpmaze.run_experiment(
            plan, output, jobs=jobs, scheduler=scheduler, on_progress=on_progress
        )
    _show(results, json, True)
    tell(f"Wrote results.jsonl, results.csv, rounds.csv and report.html in {output}")


def _show(results: Results, json: bool, has_report: bool, seed: int | None = None) -> None:
    from cpmaze.experiments import plots, tables

    for record in results.records:
        if record["status"] == "failed":
            tell(f"Trial {record['trial']} failed: {record['reason']}")
    if warning := tables.version_warning(results.records):
        tell(warning)
    if has_report and not plots.can_plot():
        tell(plots.NO_PLOTS)
    if json:
        bulky = ("maze", "trace")
        facts = {
            "summary": list(map(asdict, results.summary)),
            "pooled": list(map(asdict, results.pooled)),
            "findings": tables.findings(results.pooled),
            "trials": [{k: v for k, v in r.items() if k not in bulky} for r in results.records],
        }
        return say_json(facts if seed is None else {"seed": seed, **facts})
    for table in (*tables.group_tables(results).values(), tables.pooled_table(results)):
        for first in range(1, len(table[0]), ARMS_ABREAST):
            say_table([[row[0], *row[first : first + ARMS_ABREAST]] for row in table])
    return say(tables.reading_note(results) + ("" if seed is None else f" Seed {seed}."))

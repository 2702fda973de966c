"""The commands that compare methods: compare and experiment."""

from __future__ import annotations

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import cpmaze
from cpmaze.cli import options as o
from cpmaze.cli.console import counting, say, say_json, say_table, tell
from cpmaze.cli.groups import OUTPUT, ROUTE, SEARCH, Flags, flag
from cpmaze.cli.inputs import read_puzzle_flags
from cpmaze.cli.read_notes import ReadNotes
from cpmaze.generation.options.search import SearchOptions
from cpmaze.generation.seeds import pick_seed
from cpmaze.shell import matching

if TYPE_CHECKING:
    from cpmaze.experiments.summary import Results

ARMS_ABREAST = 3  # more would wrap in most terminals


def compare(
    puzzle: o.PuzzleFlags,
    making: o.RouteFlags,
    search: Annotated[o.Keywords, Flags(SearchOptions, without=("method",))],
    more_routes: Annotated[
        list[str] | None,
        typer.Argument(metavar="[ROUTE]...", help="More route files, as from *.txt."),
    ] = None,
    route: Annotated[
        list[str] | None,
        flag(
            "--route",
            metavar="FILE",
            help="May be repeated; random routes by default.",
            panel=ROUTE,
        ),
    ] = None,
    one_based: o.OneBased = False,
    xy: o.Xy = False,
    methods: Annotated[
        list[str] | None,
        flag(
            "--methods",
            "--method",
            metavar="NAMES",
            help="Such as cpsat,anneal,module:function; all of ours by default.",
            panel=SEARCH,
        ),
    ] = None,
    grid: Annotated[
        str | None,
        flag("--grid", metavar="KIND", help="Fix the same starting grids: random or dense."),
    ] = None,
    trials: Annotated[
        int | None,
        flag("--trials", metavar="N", help="Trials for each route, or random routes."),
    ] = None,
    seed: o.Seed = None,
    jobs: o.Jobs = None,
    scheduler: o.Scheduler = None,
    output: Annotated[
        Path | None,
        o.output("An HTML report."),
    ] = None,
    csv: Annotated[
        Path | None,
        flag("--csv", metavar="FILE", help="The trials, and their rounds.", panel=OUTPUT),
    ] = None,
    json: o.Json = False,
) -> None:
    """Compare CP-SAT with annealing and simpler methods, on the same routes and seeds."""
    size, seed = read_puzzle_flags(puzzle).size, pick_seed(seed)
    names = [found for name in [*(route or []), *(more_routes or [])] for found in matching(name)]
    if not names:
        o.check_no_convention(one_based, xy)
    how: o.Keywords = {"one_based": one_based, "xy": xy, "geometry": puzzle.get("geometry")}
    routes = [cpmaze.read_route(name, size=size, **how, on_read=ReadNotes(name)) for name in names]
    with counting("Comparing") as on_progress:
        results = cpmaze.compare(
            routes, methods=",".join(methods) if methods else None, grid=grid, trials=trials,
            seed=seed, jobs=jobs, scheduler=scheduler, report=output, csv=csv,
            on_progress=on_progress, **puzzle, **making, **search,
        )  # fmt: skip
    _show(results, json, bool(output), seed)
    for path in filter(None, (output, csv)):
        tell(f"Wrote {path}")


def experiment(
    plan: Annotated[str, typer.Argument(metavar="PLAN", help="A TOML file; see docs/research.md.")],
    output: Annotated[Path, o.output("Where results go.", "DIR")],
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

"""The commands for researchers: compare, experiment and dataset."""

from __future__ import annotations

from dataclasses import asdict
from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer

import cpmaze
from cpmaze.cli import options as o
from cpmaze.cli.console import Exit, counting, finish, say, say_json, say_table, tell
from cpmaze.experiments.comparison import EQUAL_TIME_NOTE, Results
from cpmaze.experiments.plots import NO_PLOTS, can_plot
from cpmaze.experiments.tables import READING_NOTE, difference_table, estimate_table, findings
from cpmaze.generation.settings import pick_seed


def compare(
    more_routes: Annotated[
        list[str] | None,
        typer.Argument(metavar="[ROUTE]...", help="More route files, as from *.txt."),
    ] = None,
    size: o.Size = None,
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
    colors: o.Colors = "4",
    trials: Annotated[
        int | None,
        o.option("--trials", metavar="N", help="Trials for each route, or random routes."),
    ] = None,
    seed: o.Seed = None,
    budget: o.Budget = 1.0,
    time_limit: o.TimeLimit = None,
    jobs: o.Jobs = None,
    scheduler: o.Scheduler = None,
    output: Annotated[
        Path | None,
        o.option("-o", "--output", metavar="FILE", help="An HTML report.", panel=o.OUTPUT),
    ] = None,
    json: o.Json = False,
) -> None:
    """Compare CP-SAT with random repair on the same routes and seeds."""
    files = [*(route or []), *(more_routes or [])]
    routes = [cpmaze.read_route(name, size=size, one_based=one_based, xy=xy) for name in files]
    seed = pick_seed(seed)
    if output and not can_plot():
        tell(NO_PLOTS)
    with counting("Comparing") as on_progress:
        results = cpmaze.compare(
            routes, size=size, colors=colors or 4, trials=trials, seed=seed, budget=budget,
            time_limit=time_limit, jobs=jobs, scheduler=scheduler, report=output,
            on_progress=on_progress,
        )  # fmt: skip
    _show(results, json, f"{EQUAL_TIME_NOTE} Seed {seed}.", {"seed": seed})
    if output:
        tell(f"Wrote {output}")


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
    _show(results, json, "Each trial had one core.", {})
    if not can_plot():
        tell(NO_PLOTS)
    tell(f"Wrote results.jsonl, results.csv and report.html in {output}")


def dataset(
    count: Annotated[int, o.option("--count", metavar="N", help="How many mazes.")],
    output: Annotated[Path, o.option("-o", "--output", metavar="FILE", help="A .jsonl file.")],
    size: o.Size = None,
    colors: o.Colors = "4",
    difficulty: o.Difficulty = "hard",
    seed: o.Seed = None,
    pictures: Annotated[
        Path | None, o.option("--pictures", metavar="DIR", help="Write a PNG of each maze here.")
    ] = None,
    method: o.Method = "cpsat",
    budget: o.Budget = 1.0,
    jobs: o.Jobs = None,
    scheduler: o.Scheduler = None,
) -> None:
    """Write different mazes, one to a line, with prompts and answers. Run it again to resume."""
    if seed is None and not output.exists():
        seed = pick_seed(None)
        tell(f"Seed {seed}")
    with counting("Mazes") as on_progress:
        held = cpmaze.write_dataset(
            output, count, size=size or 10, colors=colors or 4, difficulty=difficulty,
            method=method, budget=budget, seed=seed, pictures=pictures, jobs=jobs,
            scheduler=scheduler, on_progress=on_progress,
        )  # fmt: skip
    tell(f"{output} holds {held} mazes")
    if held < count:
        tell("No new maze has come up for a long time; try a larger --size.")
        finish(Exit.LIMIT)


def _show(results: Results, json: bool, note: str, extra: dict[str, int]) -> None:
    for record in results.records:
        if record["status"] == "failed":
            tell(f"Trial {record['trial']} failed: {record['reason']}")
    groups = [list(arms) for _, arms in groupby(results.summary, key=lambda arm: arm.group)]
    if json:
        bulky = ("maze", "trace")
        trials = [{k: v for k, v in record.items() if k not in bulky} for record in results.records]
        sentences = [sentence for arms in groups for sentence in findings(arms)]
        summary = [asdict(arm) for arm in results.summary]
        say_json({**extra, "summary": summary, "findings": sentences, "trials": trials})
        return
    for arms in groups:
        say_table(estimate_table(arms))
        if len(arms) > 1:
            say_table(difference_table(arms))
        for sentence in findings(arms):
            say(sentence)
        say()
    say(f"{READING_NOTE} {note}")

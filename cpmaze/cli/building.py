"""The commands that start from a route: build, route and model."""

from __future__ import annotations

import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

import cpmaze
from cpmaze.cli import options as o
from cpmaze.cli.console import Exit, finish, say, say_json, say_maze, tell
from cpmaze.cli.groups import Flags, flag
from cpmaze.cli.inputs import RouteSource
from cpmaze.cli.outputs import Outputs, contents_for
from cpmaze.cli.read_notes import ReadNotes
from cpmaze.cli.reporting import (
    explain,
    explain_no_route,
    say_route,
    tell_changes,
)
from cpmaze.cli.searching import search_and_report
from cpmaze.errors import OutOfTime
from cpmaze.files.disk import check_all_writable, check_output, suffix_of
from cpmaze.frontend.building import MODEL_FORMATS
from cpmaze.frontend.inputs import as_drawn
from cpmaze.generation.clock import Clock
from cpmaze.generation.feasibility.preparing import changes
from cpmaze.generation.options.puzzle import PuzzleOptions
from cpmaze.generation.options.search import SearchOptions
from cpmaze.generation.seeds import pick_seed
from cpmaze.generation.threads import pick_jobs
from cpmaze.puzzle.grid import Size
from cpmaze.puzzle.route import Route
from cpmaze.shell import command_line
from cpmaze.writing.saving import ROUTE_FORMATS, Contents
from cpmaze.writing.text_files import route_lines


def build(
    flags: o.PuzzleFlags,
    route: RouteSource,
    search_flags: o.SearchFlags,
    outputs: Outputs,
    seed: o.Seed = None,
    jobs: o.Jobs = None,
    verbose: o.Verbose = False,
    json: o.Json = False,
) -> None:
    """Build a maze whose only solution is your route, or a random winding one."""
    search = SearchOptions.of(search_flags)
    clock, seed, jobs = Clock(search.time_limit), pick_seed(seed), pick_jobs(jobs)
    puzzle, given = route.read_with(flags)
    outputs.check(contents_for(puzzle))

    def check(chosen: Route) -> None:
        if (rule := puzzle.rule_for(chosen)) != puzzle.rule:
            outputs.check(Contents(rule))

    try:
        if chosen := None if route.is_random else given or route.make(puzzle, seed, clock.left):
            check(chosen)
        options = puzzle.keywords() | replace(search, time_limit=clock.left).keywords()
        options |= {"seed": seed, "jobs": jobs, "title": outputs.title, "on_route": check}
        search_with = partial(cpmaze.build, chosen, **options, **({} if chosen else route.making))
        search_and_report("Building", search_with, puzzle, outputs, verbose, json)
    except OutOfTime as limit:
        explain_no_route(str(limit), seed, json)


def route(
    flags: o.PuzzleFlags,
    route: RouteSource,
    limit: Annotated[o.Keywords, Flags(SearchOptions, only=("time_limit",))],
    seed: o.Seed = None,
    output: Annotated[
        Path | None,
        o.output(".txt, .csv or .json."),
    ] = None,
    json: o.Json = False,
) -> None:
    """Make a route without typing coordinates, mend one, or convert one to row,col lines."""
    if output:
        check_output(output, ROUTE_FORMATS)
    report, seed = ReadNotes(route.file or ""), pick_seed(seed)
    puzzle, given = route.read_with(flags, report)
    try:
        clock = Clock(SearchOptions.of(limit).time_limit)
        drawn = given or route.make(puzzle, seed, clock.left)
        chosen = drawn
        if puzzle.mend:
            chosen = cpmaze.mend_route(drawn, time_limit=clock.left, **puzzle.keywords())
    except OutOfTime as error:
        tell(f"No route: {error} (seed {seed}).")
        finish(Exit.LIMIT)
    grid, mending = drawn.default_size(), {}
    if puzzle.mend:
        mending = dict(zip(("added", "dropped"), changes(drawn, chosen), strict=True))
    if output:
        cpmaze.save(chosen, output)
    if json:
        say_json(
            {"route": chosen.cells, "size": grid, "seed": seed, "read": report.record, **mending}
        )
    elif not output and not sys.stdout.isatty():
        say(route_lines(chosen).rstrip())
    elif not any(mending.values()):
        say_route(chosen, grid, puzzle)
    if puzzle.mend:
        tell_changes(chosen, grid, puzzle, **mending)
    tell(f"{len(chosen)} cells on a {grid} grid{f', seed {seed}' if route.is_random else ''}.")
    if output:
        tell(f"Next: {_build_command(as_drawn(flags, given), grid, output)}")


def model(
    flags: o.PuzzleFlags,
    route: RouteSource,
    aims: Annotated[o.Keywords, Flags(SearchOptions, only=("difficulty", "weights"))],
    values: Annotated[
        str | None,
        flag("--values", metavar="FILE", help="Turn a solver's solution file into a maze."),
    ] = None,
    output: Annotated[
        list[Path] | None,
        o.output(".pbtxt, .pb, .mps or .lp; with --values, a maze's file. May be repeated."),
    ] = None,
    seed: o.Seed = None,
) -> None:
    """Export a route's complete model, for OR-Tools or a MIP solver; or read a solution."""
    (puzzle, given), seed = route.read_with(flags), pick_seed(seed)
    chosen = given or route.make(puzzle, seed)
    if values is not None:
        outputs = Outputs(files=output, look={})
        outputs.check(contents_for(puzzle))
        maze = cpmaze.Model(chosen, seed=seed, **puzzle.keywords()).maze(values)
        outputs.write(maze)
        say_maze(maze.puzzle)
        say(f"Unique: {maze.measures}")
        return
    check_all_writable(paths := output or [Path("model.pbtxt")])
    for path in paths:
        suffix_of(path, MODEL_FORMATS)
    for path in paths:
        if proof := cpmaze.export_model(chosen, path, seed=seed, **puzzle.keywords(), **aims):
            explain(proof, puzzle, json=False)
        tell(f"Wrote {path}")
    tell("The variable color_ROW_COL_K is 1 where that cell has colour K.")
    same = f" and --seed {seed}" * (route.is_random or puzzle.fences)
    tell(f"For the maze of a solution, run this again with --values FILE -o m.json{same}.")


def _build_command(flags: o.Keywords, size: Size, route: Path) -> str:
    words = PuzzleOptions.words(flags | {"size": size, "mend": False})
    return command_line(["cpmaze", "build", *words, "--route", str(route)])

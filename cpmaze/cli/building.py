"""The commands that start from a route: build, route and model."""

from __future__ import annotations

import shlex
import sys
from functools import partial
from pathlib import Path
from typing import Annotated

import cpmaze
from cpmaze.cli import options as o
from cpmaze.cli.console import Exit, finish, say, say_json, say_maze, tell
from cpmaze.cli.groups import Flags, flag
from cpmaze.cli.inputs import RouteSource, read_puzzle_flags
from cpmaze.cli.outputs import Outputs, check_apart
from cpmaze.cli.read_notes import ReadNotes
from cpmaze.cli.reporting import (
    explain,
    explain_no_route,
    say_route,
    tell_changes,
)
from cpmaze.cli.searching import search_and_report
from cpmaze.errors import OutOfTime
from cpmaze.files.disk import check_output
from cpmaze.generation.builder import build_maze
from cpmaze.generation.clock import Clock
from cpmaze.generation.cores import pick_jobs
from cpmaze.generation.feasibility.preparing import changes
from cpmaze.generation.options.puzzle import PuzzleOptions
from cpmaze.generation.options.search import SearchOptions
from cpmaze.generation.seeds import pick_seed
from cpmaze.puzzle.grid import Size
from cpmaze.writing.saving import ROUTE_FORMATS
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
    puzzle, inputs = (
        read_puzzle_flags(flags),
        [route.file, route.making.get("picture"), flags.get("board")],
    )
    outputs.check(inputs, puzzle.rule, puzzle.holes, puzzle.has_fences)
    try:
        chosen = route.choose(puzzle, seed, clock=clock)
    except OutOfTime as limit:
        explain_no_route(str(limit), seed, json)
    if (rule := puzzle.rule_for(chosen)) != puzzle.rule:
        outputs.check(rule=rule)
    search_with = partial(build_maze, chosen, puzzle, search, seed, jobs, clock, outputs.title)
    search_and_report("Building", search_with, puzzle, outputs, verbose, json)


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
        check_apart([output], [flags.get("board"), route.file if "mend" in flags else None])
    puzzle, seed = read_puzzle_flags(flags), pick_seed(seed)
    report = ReadNotes(route.file or "")
    try:
        clock = Clock(SearchOptions.of(limit).time_limit)
        chosen = drawn = route.choose(puzzle, seed, report, clock)
    except OutOfTime as error:
        tell(f"No route: {error} (seed {seed}).")
        finish(Exit.LIMIT)
    grid, mending = drawn.default_size(), {}
    if puzzle.mend:
        chosen = cpmaze.mend_route(drawn, **puzzle.keywords())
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
        tell(f"Next: {_build_command(flags, grid, output)}")


def model(
    flags: o.PuzzleFlags,
    route: RouteSource,
    aims: Annotated[o.Keywords, Flags(SearchOptions, only=("difficulty", "weights"))],
    values: Annotated[
        str | None,
        flag("--values", metavar="FILE", help="Turn a solver's solution file into a maze."),
    ] = None,
    output: Annotated[
        Path | None, o.output(".pbtxt, .pb, .mps or .lp; with --values, a maze's file.")
    ] = None,
    seed: o.Seed = None,
) -> None:
    """Export a route's complete model, for OR-Tools, HiGHS, SCIP or Gurobi; or read a solution."""
    puzzle, seed = read_puzzle_flags(flags), pick_seed(seed)
    chosen = route.choose(puzzle, seed)
    if values is not None:
        outputs = Outputs(files=[output] if output else [], look={})
        outputs.check([values, route.file], puzzle.rule, puzzle.holes, puzzle.has_fences)
        maze = cpmaze.Model(chosen, seed=seed, **puzzle.keywords()).maze(values)
        outputs.write(maze)
        say_maze(maze.puzzle)
        say(f"Unique: {maze.measures}")
        return
    output = output or Path("model.pbtxt")
    if proof := cpmaze.export_model(chosen, output, seed=seed, **puzzle.keywords(), **aims):
        explain(proof, puzzle, json=False)
    tell(f"Wrote {output}. Its variable color_ROW_COL_K is 1 where that cell has colour K.")
    same = f" and --seed {seed}" * (route.is_random or puzzle.fences)
    tell(f"For the maze of a solution, run this again with --values FILE -o m.json{same}.")


def _build_command(flags: o.Keywords, size: Size, route: Path) -> str:
    words = PuzzleOptions.words(flags | {"size": size, "mend": False})
    return shlex.join(["cpmaze", "build", *words, "--route", str(route)])

"""The commands that start from a route: build, route and model."""

from __future__ import annotations

import shlex
import sys
from pathlib import Path
from typing import Annotated

import cpmaze
from cpmaze.cli import options as o
from cpmaze.cli.console import Exit, finish, progress, say, say_json, tell
from cpmaze.cli.outputs import Outputs, check_apart
from cpmaze.cli.read_notes import ReadNotes
from cpmaze.cli.reporting import (
    explain,
    explain_no_route,
    round_line,
    say_route,
    show_maze,
    tell_changes,
)
from cpmaze.cli.requests import PuzzleOptions, RouteOptions, SearchOptions
from cpmaze.errors import OutOfTime
from cpmaze.files.disk import check_output
from cpmaze.generation.clock import Clock
from cpmaze.generation.feasibility.preparing import changes
from cpmaze.generation.options.search import Settings, pick_seed
from cpmaze.generation.result import Interrupted, Round
from cpmaze.puzzle.grid import Size
from cpmaze.writing.saving import ROUTE_FORMATS
from cpmaze.writing.text_files import route_lines

Verbose = Annotated[
    bool,
    o.option(
        "--verbose", "-v", help="Show each round's rivals, cuts and measures.", panel=o.SEARCH
    ),
]


def build(
    puzzle: PuzzleOptions,
    route: RouteOptions,
    search: SearchOptions,
    outputs: Outputs,
    seed: o.Seed = None,
    jobs: o.Jobs = None,
    verbose: Verbose = False,
    json: o.Json = False,
) -> None:
    """Build a maze whose only solution is your route, or a random winding one."""
    options = search.keywords()
    clock = Clock(Settings(**options).time_limit)
    brief, seed = puzzle.brief(), pick_seed(seed)
    outputs.check([route.file, route.picture, puzzle.board], brief.rule, brief.holes, brief.fences)
    try:
        chosen = route.choose(brief, seed, time_limit=clock.limit_left)
    except OutOfTime as limit:
        explain_no_route(str(limit), seed, json)
    options["time_limit"] = clock.limit_left
    code = Exit.DONE
    try:
        with progress("Building") as update:

            def on_round(entry: Round) -> None:
                update(entry.progress, str(entry.measures or f"round {entry.number}"))
                if verbose:
                    tell(round_line(entry))

            result = cpmaze.build(
                chosen, **brief.keywords(), **options, seed=seed, jobs=jobs, title=outputs.title,
                on_round=on_round,
            )  # fmt: skip
    except Interrupted as interruption:
        result, code = interruption.result, Exit.INTERRUPTED
    if result.maze is None:
        explain(result, brief, json, code)
    try:
        outputs.write(result.maze)
    finally:  # if a file fails, the maze is still not lost
        show_maze(result.maze, outputs.solution, json)
    if brief.mend:
        tell_changes(result.route, result.size, brief, result.added, result.dropped)
    for sentence in result.advice:
        tell(sentence)
    finish(code)


def route(
    puzzle: PuzzleOptions,
    route: RouteOptions,
    seed: o.Seed = None,
    output: Annotated[
        Path | None,
        o.option("-o", "--output", metavar="FILE", help=".txt, .csv or .json.", panel=o.OUTPUT),
    ] = None,
    json: o.Json = False,
) -> None:
    """Make a route without typing coordinates, mend one, or convert one to row,col lines."""
    if output:
        check_output(output, ROUTE_FORMATS)
        check_apart([output], [puzzle.board, route.file if puzzle.mend else None])
    brief, seed = puzzle.brief(), pick_seed(seed)
    report = ReadNotes(route.file or "")
    chosen = drawn = route.choose(brief, seed, report)
    grid, mending = drawn.default_size(), {}
    if brief.mend:
        chosen = cpmaze.mend_route(drawn, **brief.keywords())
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
        say_route(chosen, grid, brief)
    if brief.mend:
        tell_changes(chosen, grid, brief, **mending)
    tell(f"{len(chosen)} cells on a {grid} grid{f', seed {seed}' if route.is_random else ''}.")
    if output:
        tell(f"Next: {_build_command(puzzle, grid, output)}")


def model(
    puzzle: PuzzleOptions,
    route: RouteOptions,
    output: Annotated[
        Path, o.option("-o", "--output", metavar="FILE", help=".pbtxt (text) or .pb (binary).")
    ] = Path("model.pbtxt"),
    difficulty: o.Difficulty = "hard",
    weights: o.Weights = None,
    seed: o.Seed = None,
) -> None:
    """Export a route's complete CP-SAT model, for plain OR-Tools."""
    brief, seed = puzzle.brief(), pick_seed(seed)
    chosen = route.choose(brief, seed)
    options = brief.keywords()
    options.update(difficulty=difficulty, weights=weights, seed=seed)
    if proof := cpmaze.export_model(chosen, output, **options):
        explain(proof, brief, json=False)
    tell(f"Wrote {output}. Its variable color_ROW_COL_K is 1 where that cell has colour K.")


def _build_command(puzzle: PuzzleOptions, size: Size, route: Path) -> str:
    words = ["cpmaze", "build", "--size", str(size)]
    for name in ("colors", "pattern", "tiles", "board"):
        words += [f"--{name}", value] if (value := getattr(puzzle, name)) else []
    words += [word for pin in puzzle.pins or () for word in ("--pin", pin)]
    return shlex.join([*words, *["--fences"] * puzzle.fences, "--route", str(route)])

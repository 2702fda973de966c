"""The commands that start from a route: build, route and model."""

from __future__ import annotations

import sys
import time
from pathlib import Path
from typing import Annotated, NoReturn

import cpmaze
from cpmaze.cli import options as o
from cpmaze.cli.console import Exit, finish, fits, progress, say, say_json, say_maze, tell
from cpmaze.cli.outputs import Outputs
from cpmaze.cli.requests import PuzzleOptions, RouteOptions, SearchOptions
from cpmaze.formats.files import check_output
from cpmaze.formats.maze_json import maze_record
from cpmaze.formats.route_file import route_lines
from cpmaze.formats.saving import ROUTE_FORMATS
from cpmaze.generation.methods import METHODS
from cpmaze.generation.result import BuildResult, Interrupted, Round
from cpmaze.generation.settings import Settings, pick_seed
from cpmaze.puzzle.colors import as_colors
from cpmaze.puzzle.maze import Maze
from cpmaze.rendering.scene import plain_text
from cpmaze.rendering.terminal import route_text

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
    began = time.perf_counter()
    settings = Settings(**search.keywords())
    outputs.check(inputs=[route.file, route.picture])
    seed, time_limit = pick_seed(seed), settings.time_limit
    chosen = route.choose(puzzle, seed)
    if time_limit is not None:  # making the route counts too
        time_limit = max(time_limit - (time.perf_counter() - began), 1e-9)
    code = Exit.DONE
    try:
        with progress("Building") as update:

            def on_round(entry: Round) -> None:
                update(entry.progress, str(entry.measures or f"round {entry.number}"))
                if verbose:
                    tell(_round_line(entry, METHODS[settings.method].attempt))

            result = cpmaze.build(
                chosen, **puzzle.keywords(), **search.keywords() | {"time_limit": time_limit},
                seed=seed, jobs=jobs, title=outputs.title, on_round=on_round,
            )  # fmt: skip
    except Interrupted as interruption:
        result, code = interruption.result, Exit.INTERRUPTED
    if result.maze is None:
        _explain(result, json, code)
    try:
        outputs.write(result.maze)
    finally:  # if a file fails, the maze is still not lost
        _show(result.maze, outputs.solution, json)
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
    """Make a route without typing coordinates, or convert one to row,col lines."""
    if output:
        check_output(output, ROUTE_FORMATS)
    seed = pick_seed(seed)
    chosen = route.choose(puzzle, seed)
    grid = chosen.default_size()
    if output:
        cpmaze.save(chosen, output)
    if json:
        say_json({"route": chosen.cells, "size": grid, "seed": seed})
    elif not output and not sys.stdout.isatty():
        say(route_lines(chosen).rstrip())
    elif fits(4 + 3 * grid.cols):
        say(route_text(chosen, grid))
    random = route.is_random
    tell(f"{len(chosen)} cells on a {grid} grid{f', seed {seed}' if random else ''}.")
    if output:
        tell(
            f"Next: cpmaze build --size {grid} --colors {len(as_colors(puzzle.colors))} --route {output}"
        )


def model(
    puzzle: PuzzleOptions,
    route: RouteOptions,
    output: Annotated[
        Path, o.option("-o", "--output", metavar="FILE", help=".pbtxt (text) or .pb (binary).")
    ] = Path("model.pbtxt"),
    difficulty: o.Difficulty = "hard",
    seed: o.Seed = None,
) -> None:
    """Export a route's complete CP-SAT model, for plain OR-Tools."""
    chosen = route.choose(puzzle, pick_seed(seed))
    if proof := cpmaze.export_model(chosen, output, **puzzle.keywords(), difficulty=difficulty):
        _explain(proof, json=False)
    tell(f"Wrote {output}. Its variable color_ROW_COL_K is 1 where that cell has colour K.")


def _round_line(entry: Round, attempt: str) -> str:
    place = f"{attempt} {entry.attempt}"
    best = f"; best so far: {entry.measures}" if entry.measures else ""
    return f"round {entry.number} ({place}): {entry.rivals} rivals, {entry.cuts} cuts{best}"


def _show(maze: Maze, solution: bool, json: bool) -> None:
    record = maze.build
    parts = [
        "stopped (cut short)" if record["status"] == "stopped" else record["status"],
        f"{record['rounds']} rounds",
        f"{record['cuts']} cuts",
        *([f"{record['repairs']} repairs"] if "repairs" in record else []),
        *(
            [f"objective {record['objective']} of at most {record['bound']}"]
            if "bound" in record
            else []
        ),
        str(maze.measures or "not measured"),
        f"seed {record['seed']}",
    ]
    summary = "Unique: " + ", ".join(parts)
    if json:
        say_json(maze_record(maze))
        tell(summary)
        return
    if maze.title:
        say(plain_text(maze.title))
    say_maze(maze.puzzle, maze.route.cells if solution and maze.route else ())
    say(summary)


def _explain(result: BuildResult, json: bool, code: Exit = Exit.DONE) -> NoReturn:
    """Say why there is no maze. A proof is a result; a limit that ran out is only a message."""
    impossible = result.status == "impossible"
    if json:
        keys = ("status", "reason", "cells", "possible_colors", "seed")
        say_json({key: getattr(result, key) for key in keys})
    elif impossible and fits(4 + 3 * result.size.cols):
        say(route_text(result.route, result.size, result.cells))
        say("\nThe cells to blame stand between ! marks.")
    if not impossible:
        tell(f"No maze, though the route may be possible: {result.reason} (seed {result.seed}).")
        finish(code or Exit.LIMIT)
    counts = ", ".join(map(str, result.possible_colors))
    tell(f"This route is impossible: {result.reason}")
    tell(
        f"It works with these numbers of colours (--colors): {counts}. Or move those cells apart."
        if counts
        else "No number of colours from 2 to 8 works; move the route's touching cells apart."
    )
    finish(Exit.NO)

"""The commands that start from a route: build, route, draw and model."""

from __future__ import annotations

import sys
import time
import webbrowser
from pathlib import Path
from typing import Annotated, Any, NoReturn

import cpmaze
from cpmaze.cli import options as o
from cpmaze.cli.console import Exit, finish, fits, progress, say, say_json, say_maze, tell
from cpmaze.cli.publishing import Outputs
from cpmaze.errors import CpmazeError
from cpmaze.formats.files import check_output
from cpmaze.formats.maze_json import maze_record
from cpmaze.formats.route_file import route_lines
from cpmaze.formats.saving import ROUTE_FORMATS
from cpmaze.generation.result import BuildResult, Interrupted, Round
from cpmaze.generation.settings import Settings, pick_seed
from cpmaze.puzzle.colors import as_colors
from cpmaze.puzzle.maze import Maze
from cpmaze.puzzle.route import Route
from cpmaze.rendering.scene import plain_text
from cpmaze.rendering.terminal import route_text

Blocking = Annotated[
    str, o.option("--blocking", metavar="MODE", help="lazy, eager or paths.", panel=o.SEARCH)
]
Verbose = Annotated[
    bool,
    o.option(
        "--verbose", "-v", help="Show each round's rivals, cuts and measures.", panel=o.SEARCH
    ),
]


def build(
    size: o.Size = None,
    route: o.RouteFile = None,
    shape: o.Shape = None,
    text: o.Text = None,
    picture: o.Picture = None,
    length: o.Length = None,
    start: o.Start = None,
    goal: o.Goal = None,
    one_based: o.OneBased = False,
    xy: o.Xy = False,
    colors: o.Colors = "4",
    difficulty: o.Difficulty = "hard",
    seed: o.Seed = None,
    method: o.Method = "cpsat",
    blocking: Blocking = "lazy",
    budget: o.Budget = 1.0,
    time_limit: o.TimeLimit = None,
    jobs: o.Jobs = None,
    verbose: Verbose = False,
    output: o.Outputs = None,
    solution: o.Solution = False,
    title: o.Title = None,
    theme: o.Theme = "color",
    paper: o.Paper = "a4",
    font: o.Font = None,
    json: o.Json = False,
) -> None:
    """Build a maze whose only solution is your route, or a random winding one."""
    began = time.perf_counter()
    Settings(method, difficulty, blocking, budget, time_limit)
    outputs = Outputs(output or [], solution, title, theme, paper, font)
    outputs.check(inputs=[route, picture])
    seed = pick_seed(seed)
    chosen = _choose_route(
        route, one_based, xy, size, colors, seed,
        shape=shape, text=text, picture=picture, length=length, start=start, goal=goal,
    )  # fmt: skip
    if time_limit is not None:  # making the route counts too
        time_limit = max(time_limit - (time.perf_counter() - began), 1e-9)
    code = Exit.DONE
    try:
        with progress("Building") as update:

            def on_round(entry: Round) -> None:
                update(entry.progress, str(entry.measures or f"round {entry.number}"))
                if verbose:
                    tell(_round_line(entry, method))

            result = cpmaze.build(
                chosen, colors=colors, difficulty=difficulty, seed=seed, method=method,
                blocking=blocking, budget=budget, time_limit=time_limit, jobs=jobs, title=title,
                on_round=on_round,
            )  # fmt: skip
    except Interrupted as interruption:
        result, code = interruption.result, Exit.INTERRUPTED
    if result.maze is None:
        _explain(result, json, code)
    try:
        outputs.write(result.maze)
    finally:  # if a file fails, the maze is still not lost
        _show(result.maze, solution, json)
    for sentence in result.advice:
        tell(sentence)
    finish(code)


def route(
    size: o.Size = None,
    route: o.RouteFile = None,
    shape: o.Shape = None,
    text: o.Text = None,
    picture: o.Picture = None,
    length: o.Length = None,
    start: o.Start = None,
    goal: o.Goal = None,
    one_based: o.OneBased = False,
    xy: o.Xy = False,
    colors: o.Colors = "4",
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
    chosen = _choose_route(
        route, one_based, xy, size, colors, seed,
        shape=shape, text=text, picture=picture, length=length, start=start, goal=goal,
    )  # fmt: skip
    grid = chosen.default_size()
    if output:
        cpmaze.save(chosen, output)
    if json:
        say_json({"route": chosen.cells, "size": grid, "seed": seed})
    elif not output and not sys.stdout.isatty():
        say(route_lines(chosen).rstrip())
    elif fits(4 + 3 * grid.cols):
        say(route_text(chosen, grid))
    random = (route, shape, text, picture) == (None,) * 4
    tell(f"{len(chosen)} cells on a {grid} grid{f', seed {seed}' if random else ''}.")
    if output:
        tell(f"Next: cpmaze build --size {grid} --colors {len(as_colors(colors))} --route {output}")


def draw(
    size: o.Size = None,
    colors: o.Colors = "4",
    output: Annotated[Path, o.option("-o", "--output", metavar="FILE", help="The page.")] = Path(
        "draw.html"
    ),
    browser: Annotated[
        bool, o.option("--open/--no-open", help="Open it, when run in a terminal.")
    ] = True,
) -> None:
    """Write a web page on which to draw a route with mouse, touch or keys."""
    cpmaze.save_drawing_page(output, size=size or 10, colors=colors)
    tell(f"Wrote {output}. Open it in a browser, draw, and save r.txt.")
    if browser and sys.stdout.isatty():
        webbrowser.open(output.resolve().as_uri())


def model(
    output: Annotated[
        Path, o.option("-o", "--output", metavar="FILE", help=".pbtxt (text) or .pb (binary).")
    ] = Path("model.pbtxt"),
    size: o.Size = None,
    route: o.RouteFile = None,
    shape: o.Shape = None,
    text: o.Text = None,
    picture: o.Picture = None,
    one_based: o.OneBased = False,
    xy: o.Xy = False,
    colors: o.Colors = "4",
    difficulty: o.Difficulty = "hard",
    seed: o.Seed = None,
) -> None:
    """Export a route's complete CP-SAT model, for plain OR-Tools."""
    chosen = _choose_route(
        route, one_based, xy, size, colors, pick_seed(seed), shape=shape, text=text, picture=picture
    )
    if proof := cpmaze.export_model(chosen, output, colors=colors, difficulty=difficulty):
        _explain(proof, json=False)
    tell(f"Wrote {output}. Its variable color_ROW_COL_K is 1 where that cell has colour K.")


def _choose_route(
    file: str | None,
    one_based: bool,
    xy: bool,
    size: str | None,
    colors: str,
    seed: int,
    **made: Any,
) -> Route:
    if file is None:
        if one_based or xy:
            raise CpmazeError(
                "--one-based and --xy say how to read a --route file, and none is given"
            )
        return cpmaze.make_route(size=size, colors=colors, seed=seed, **made)
    for name, value in made.items():
        if value is not None:
            raise CpmazeError(f"--route gives the whole route, so --{name} cannot go with it")
    return cpmaze.read_route(file, size=size, one_based=one_based, xy=xy)


def _round_line(entry: Round, method: str) -> str:
    place = f"{'window' if method == 'cpsat' else 'colouring'} {entry.attempt}"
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

"""The command that repairs a grid."""

from __future__ import annotations

from functools import partial
from typing import Annotated

import cpmaze
from cpmaze.cli import options as o
from cpmaze.cli.console import tell
from cpmaze.cli.groups import PUZZLE, Flags, flag
from cpmaze.cli.inputs import RouteFile, board_notes
from cpmaze.cli.outputs import Outputs, contents_for
from cpmaze.cli.read_notes import ReadNotes
from cpmaze.cli.searching import search_and_report
from cpmaze.errors import CpmazeError, reading
from cpmaze.files.disk import source_name
from cpmaze.frontend.fixing import read_fix
from cpmaze.generation.options.puzzle import PuzzleOptions
from cpmaze.generation.options.search import SearchOptions
from cpmaze.generation.seeds import pick_seed
from cpmaze.generation.threads import pick_jobs
from cpmaze.puzzle.grid import as_cell, show


def fix(
    maze: o.MazeFile,
    source: RouteFile,
    ends: o.EndFlags,
    flags: Annotated[o.Keywords, Flags(PuzzleOptions, without=("size", "colors"))],
    search: Annotated[o.Keywords, Flags(SearchOptions, without=("hint", "exact", "weights"))],
    outputs: Outputs,
    forget: Annotated[
        bool, flag("--forget", help="Drop the maze's own pins, counts and runs.", panel=PUZZLE)
    ] = False,
    colors: o.ColorOrder = None,
    seed: o.Seed = None,
    jobs: o.Jobs = None,
    verbose: o.Verbose = False,
    json: o.Json = False,
) -> None:
    """Recolour the fewest cells of any colour maze, so that a route is its only solution.

    The route is --route, or the file's own, or else a shortest solution.
    """
    loaded = cpmaze.read_puzzle(
        maze, colors=colors, **ends, geometry=flags.get("geometry"), on_read=ReadNotes(maze)
    )
    route = source.read(loaded.size, loaded.geometry)
    for end, cell in ends.items():
        if route and (own := getattr(route, end)) != as_cell(cell):
            raise CpmazeError(f"--{end} is {show(as_cell(cell))}, but the route's is {show(own)}")
    with reading(source_name(maze)):
        grid, puzzle = read_fix(loaded, flags, board_notes(flags))
    outputs.check(contents_for(puzzle)._replace(source=getattr(loaded, "source", None)))
    if len(grid.starts) > 1 or len(grid.goals) > 1:
        tell("The grid has several starts or goals. The fixed maze has only the route's.")
    # The board is read, and may have been standard input.
    options: o.Keywords = (
        flags | search | {"board": puzzle.board, "pins": puzzle.pins, "forget": forget}
    )
    options |= {"seed": pick_seed(seed), "jobs": pick_jobs(jobs), "title": outputs.title}
    search_with = reading(source_name(maze))(partial(cpmaze.fix, loaded, route, **options))
    search_and_report("Fixing", search_with, puzzle, outputs, verbose, json, grid)

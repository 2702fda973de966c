"""The commands that judge and solve mazes: verify, solve and walls."""

from __future__ import annotations

from dataclasses import asdict
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any

import cpmaze
from cpmaze.cli import options as o
from cpmaze.cli.console import Exit, finish, fits, say, say_json, say_maze, tell
from cpmaze.cli.groups import ROUTE, Flags, flag
from cpmaze.cli.outputs import check_shown
from cpmaze.cli.read_notes import ReadNotes
from cpmaze.cli.rules_text import is_plain, rules_text
from cpmaze.files.disk import check_output
from cpmaze.files.text import opened
from cpmaze.puzzle.geometry import SQUARE
from cpmaze.puzzle.grid import Cell, show
from cpmaze.puzzle.maze import Maze, as_puzzle
from cpmaze.puzzle.rules import Puzzle
from cpmaze.puzzle.solution import Solution
from cpmaze.reading.report import ReadReport
from cpmaze.reading.workbooks.reader import file_text
from cpmaze.verification import Verification
from cpmaze.walls.doors import WallMaze
from cpmaze.writing.options import OutputOptions
from cpmaze.writing.saving import PICTURES
from cpmaze.writing.terminal import walls_text


def verify(
    maze: o.MazeFile,
    ends: o.EndFlags,
    geometry: o.GeometryFlag,
    thorough: Annotated[
        bool, flag("--thorough", help="Prove it a second way, with the stack solver.")
    ] = False,
    path: Annotated[
        str | None, flag("--path", metavar="FILE", help="Judge this answer.", panel=ROUTE)
    ] = None,
    colors: o.ColorOrder = None,
    one_based: o.OneBased = False,
    xy: o.Xy = False,
    json: o.Json = False,
) -> None:
    """Say whether a colour maze has exactly one solution and how good it is, or judge an answer."""
    if path is None:
        o.check_no_convention(one_based, xy, "--path")
    read, read_answer = ReadNotes(maze), ReadNotes(path or "")
    loaded = cpmaze.read_puzzle(maze, colors=colors, **ends, **geometry, on_read=read)
    puzzle, judged = as_puzzle(loaded), None
    if path is not None:
        with opened(path) as data:
            text = file_text(data, ReadReport(), fills=False)
            judged = cpmaze.check_answer(
                loaded, text, one_based=one_based, xy=xy, on_read=read_answer
            )
    found = cpmaze.verify(loaded, thorough=thorough)
    if json:
        answer = {"answer": asdict(judged), "answer_read": read_answer.record} if judged else {}
        measures = found.measures and asdict(found.measures)
        say_json(
            {
                **vars(found),
                "measures": measures,
                "rules": rules_text(puzzle),
                "read": read.record,
                **answer,
            }
        )
    else:
        _say_verdict(loaded, found, thorough, evidence=judged is None)
        if judged:
            wrong = f"wrong at step {judged.wrong_step}: {judged.reason}"
            say(f"The answer is {'correct' if judged.correct else wrong}.")
    finish(Exit.DONE if (judged.correct if judged else found.ok) else Exit.NO)


def solve(
    maze: o.MazeFile,
    look: Annotated[o.Keywords, Flags(OutputOptions, only=("theme",))],
    ends: o.EndFlags,
    geometry: o.GeometryFlag,
    colors: o.ColorOrder = None,
    output: o.Pictures = None,
    json: o.Json = False,
) -> None:
    """Find a shortest solution of a colour maze: ours, colour text or a plain grid."""
    theme = OutputOptions.of(look).theme
    _check_pictures(output)
    check_shown(look, output or [])
    read = ReadNotes(maze)
    loaded = cpmaze.read_puzzle(maze, colors=colors, **ends, **geometry, on_read=read)
    puzzle, found = as_puzzle(loaded), cpmaze.solve(loaded)
    _write_pictures(output, loaded, found, theme)
    if json:
        say_json(_solution_record(found) | {"rules": rules_text(puzzle), "read": read.record})
    else:
        say_maze(puzzle, found.path)
        say(f"Rules: {rules_text(puzzle)}")
        if found.solved:
            say("Path: " + " ".join(map(show, found.path)))
        say(_outcome(found, "solution"))
    finish(Exit.DONE if found.solved else Exit.NO)


def walls(
    maze: o.MazeFile,
    ends: o.EndFlags,
    wall: Annotated[
        str | None,
        flag("--wall", metavar="SIGN", help="What stands for a wall: 0 where 1 is floor."),
    ] = None,
    pixels: Annotated[bool, flag("--pixels", help="Each pixel of a picture is a cell.")] = False,
    shortest: Annotated[bool, flag("--shortest", help="Give a shortest path.")] = False,
    trace: Annotated[bool, flag("--trace", help="Show each push and pop of the stack.")] = False,
    output: o.Pictures = None,
    json: o.Json = False,
) -> None:
    """Solve a wall maze with the classic stack method."""
    _check_pictures(output)
    read = ReadNotes(maze)
    loaded = cpmaze.read_walls(maze, **ends, wall=wall, pixels=pixels, on_read=read)

    def show_move(action: str, cell: Cell, way: str) -> None:
        (tell if json else say)(f"{action:<4} {_step(cell, way)}")

    found = cpmaze.solve_walls(loaded, shortest=shortest, trace=show_move if trace else None)
    _write_pictures(output, loaded, found, "color")
    if json:
        say_json(_solution_record(found) | {"read": read.record})
    else:
        if fits(4 * loaded.size.cols + 1 if loaded.thin else loaded.size.cols):
            say(walls_text(loaded, found.path) + "\n")
        if found.solved:
            steps = [
                _step(a, SQUARE.directions[SQUARE.direction(a, b)]) for a, b in pairwise(found.path)
            ]
            say("\n".join([*steps, _step(found.path[-1], "goal")]))
        say(_outcome(found, "path"))
        if found.solved and not (found.unique or shortest):
            tell("This is the first path that the stack finds; --shortest gives a shortest one.")
    finish(Exit.DONE if found.solved else Exit.NO)


def _say_verdict(maze: Maze | Puzzle, found: Verification, thorough: bool, evidence: bool) -> None:
    puzzle = as_puzzle(maze)
    if found.rival and evidence:
        say_maze(puzzle, found.rival)
        say(f"A rival, drawn above: {' '.join(map(show, found.rival))}")
    if not (isinstance(maze, Maze) and is_plain(maze)):
        say(f"Rules: {rules_text(puzzle)}")
    verdicts = {
        "unique": f"unique: one solution, of {len(found.path or ()) - 1} moves",
        "several": "several: there is more than one solution",
        "none": "none: there is no solution",
    }
    say(verdicts[found.verdict] + ("; the stack solver agrees" if thorough else ""))
    if found.route_is_solution is False:
        say("The file's own route is not a solution: its cells do not follow the colour order.")
    if found.measures:
        say(str(found.measures))


def _solution_record(found: Solution) -> dict[str, Any]:
    return {
        "solved": found.solved,
        "moves": found.moves,
        "path": found.path,
        "unique": found.unique,
    }


def _outcome(found: Solution, noun: str) -> str:
    if not found.solved:
        return f"There is no {noun}."
    others = f"It is the only {noun}." if found.unique else f"There are several {noun}s."
    return f"{found.moves} move{'s' * (found.moves != 1)}. {others}"


def _step(cell: Cell, way: str) -> str:
    return f"({cell[0]}, {cell[1]}, {way})"


def _check_pictures(paths: list[Path] | None) -> None:
    for path in paths or []:
        check_output(path, PICTURES)


def _write_pictures(
    paths: list[Path] | None, maze: Maze | Puzzle | WallMaze, found: Solution, theme: str
) -> None:
    for path in paths or []:
        cpmaze.save(maze, path, solution=found.path, theme=theme)
        tell(f"Wrote {path}")

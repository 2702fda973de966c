"""Tell a person how a build went."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import NoReturn

from cpmaze.cli.console import Exit, finish, fits, say, say_json, say_maze, tell
from cpmaze.files.maze_json import maze_record
from cpmaze.files.text import plain_lines, plain_text
from cpmaze.generation.options.puzzle import PuzzleOptions
from cpmaze.generation.result import BuildResult, Round
from cpmaze.puzzle.grid import Cell, Size, show
from cpmaze.puzzle.maze import Maze
from cpmaze.puzzle.route import Route
from cpmaze.puzzle.rules import Puzzle
from cpmaze.writing.terminal import route_text, route_width

NO_MAZE_KEYS = ("status", "reason", "cells", "possible_colors", "fences_needed", "seed")


def round_line(entry: Round, is_fix: bool = False) -> str:
    place = f"{'window' if entry.stage in ('solve', 'anneal') else 'colouring'} {entry.attempt}"
    notes = [f"{entry.rivals} rivals, {entry.cuts} cuts"]
    notes += ["annealing"] * (entry.stage == "anneal")
    if entry.bound is not None:
        side = "least" if is_fix else "most"
        notes.append(f"objective {entry.objective:g} of at {side} {entry.bound:g}")
    if entry.measures:
        notes.append(f"best so far: {entry.measures}")
    return f"round {entry.number} ({place}): {'; '.join(notes)}"


def show_maze(maze: Maze, solution: bool, json: bool, marked: Collection[Cell] = ()) -> None:
    if json:
        say_json(maze_record(maze))
        tell(_summary(maze))
        return
    for line in plain_lines(maze.title or ""):
        say(line)
    say_maze(maze.puzzle, maze.route.cells if solution and maze.route else (), marked)
    say(_summary(maze))


def say_route(
    route: Route, size: Size, puzzle: PuzzleOptions, marked: Collection[Cell] = ()
) -> bool:
    """Draw it, if the terminal is wide enough."""
    if shown := fits(route_width(size, route.geometry)):
        say(route_text(route, size, marked, puzzle.holes))
    return shown


def tell_changes(
    route: Route, size: Size, puzzle: PuzzleOptions, added: Sequence[Cell], dropped: Sequence[Cell]
) -> None:
    if not added and not dropped:
        tell("The route keeps all its cells.")
        return
    if fits(route_width(size, route.geometry)):
        tell(route_text(route, size, [*added, *dropped], puzzle.holes))
    tell("Mended. The cells that changed stand between ! marks.")
    for verb, cells in (("Added", added), ("Dropped", dropped)):
        tell(f"{verb} {len(cells)}: {' '.join(map(show, cells))}".rstrip(": "))


def tell_recolored(before: Puzzle, maze: Maze, cells: Sequence[Cell], json: bool) -> None:
    out, count, bound = tell if json else say, len(cells), maze.build.get("bound")
    if not cells:
        out("No cell had to change.")
        return
    verdict = "which is proven to be the fewest" if count == bound else "not proven the fewest"
    verdict += f" (at least {bound} must change)" * (bound not in (None, count))
    out(f"Changed {count} cell{'s' * (count > 1)}, {verdict}{'' if json else ', between ! marks'}:")
    for cell in cells:
        old, new = (plain_text(maze.colors[grid.color(cell)]) for grid in (before, maze.puzzle))
        out(f"  {show(cell)} {old} to {new}")


def explain(
    result: BuildResult,
    puzzle: PuzzleOptions,
    json: bool,
    code: Exit = Exit.DONE,
    is_fix: bool = False,
) -> NoReturn:
    """Say why there is no maze. A proof is a result; a limit that ran out is only a message."""
    impossible = result.status == "impossible"
    if json:
        say_json({key: getattr(result, key) for key in NO_MAZE_KEYS})
    elif result.cells and say_route(result.route, result.size, puzzle, result.cells):
        say("\nThe cells to blame stand between ! marks.")
    if not impossible:
        tell(f"No maze, though the route may be possible: {result.reason} (seed {result.seed}).")
        finish(code or Exit.LIMIT)
    tell(f"This route is impossible: {result.reason}")
    if count := result.fences_needed:
        tell(f"--fences keeps the route, and needs {count} fence{'s' * (count > 1)} for it.")
    if result.cells and not puzzle.mend:
        tell("--mend changes the route as little as it can.")
    counts = ", ".join(map(str, result.possible_colors))
    fillers = "" if puzzle.rule.is_plain else " Those outside the pattern are fillers."
    if counts and not is_fix:
        tell(f"It works as it is with these numbers of colours (--colors): {counts}.{fillers}")
    elif not (counts or result.advice):
        tell("No number of colours from 2 to 8 works.")
    for sentence in result.advice:
        tell(sentence)
    finish(Exit.NO)


def explain_no_route(reason: str, seed: int, json: bool) -> NoReturn:
    if json:
        facts = {"status": "stopped", "reason": reason, "seed": seed}
        say_json({key: facts.get(key, getattr(BuildResult, key, None)) for key in NO_MAZE_KEYS})
    tell(f"No maze: {reason} (seed {seed}).")
    finish(Exit.LIMIT)


def _summary(maze: Maze) -> str:
    record = maze.build
    parts = ["stopped (cut short)" if record["status"] == "stopped" else record["status"]]
    parts += [f"{record[key]} {key}" for key in ("rounds", "cuts", "repairs") if key in record]
    if "bound" in record and "changed" not in record:
        parts.append("objective {objective} of at most {bound} (gap {gap:.1%})".format(**record))
    if maze.fences:
        needed = f" ({record['fences_needed']} needed)" if "fences_needed" in record else ""
        parts.append(f"{len(maze.fences)} fence{'s' * (len(maze.fences) > 1)}{needed}")
    parts += [str(maze.measures or "not measured"), f"seed {record['seed']}"]
    return "Unique: " + ", ".join(parts)

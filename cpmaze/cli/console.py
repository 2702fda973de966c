"""Results go to standard output; progress and messages to standard error."""

from __future__ import annotations

import json
import os
import re
import sys
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import NoReturn

import typer
from rich.console import COLOR_SYSTEMS, Console

from cpmaze.cli.exits import Exit as Exit
from cpmaze.puzzle.grid import Cell
from cpmaze.puzzle.rules import Puzzle
from cpmaze.writing.terminal import maze_text, maze_width

LOG_SECONDS = 5  # between progress lines, where there is no terminal for a bar
CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def finish(code: Exit) -> NoReturn:
    raise typer.Exit(int(code))


def say(text: str = "") -> None:
    print(_inert(text))


def tell(text: str) -> None:
    print(_inert(text), file=sys.stderr, flush=True)


def say_json(value: object) -> None:
    print(json.dumps(value))


def say_maze(puzzle: Puzzle, path: Sequence[Cell] = (), marked: Collection[Cell] = ()) -> None:
    console = Console()
    if not fits(maze_width(puzzle)):
        return
    plain = not sys.stdout.isatty() or os.environ.get("NO_COLOR")
    system = None if plain else COLOR_SYSTEMS.get(console.color_system or "")
    print(maze_text(puzzle, path, system, marked))


def fits(width: int) -> bool:
    """Whether a drawing can be shown: wrapped lines would scramble it."""
    if sys.stdout.isatty() and width > Console().width:
        tell(f"The drawing needs a terminal {width} columns wide; use -o maze.png to see it.")
        return False
    return True


def say_table(table: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for row in (table[0], ["-" * width for width in widths], *table[1:]):
        say("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())
    say()


@contextmanager
def progress(label: str) -> Iterator[Callable[[float, str], None]]:
    """Give a function that takes the share done and a note on the state."""
    if not sys.stderr.isatty():
        last = time.monotonic()

        def log(share: float, note: str) -> None:
            nonlocal last
            if time.monotonic() - last >= LOG_SECONDS:
                last = time.monotonic()
                tell(f"{label}: {share:.0%}, {note}")

        yield log
        return
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    columns = (
        TextColumn(label),
        BarColumn(20),
        TimeElapsedColumn(),
        TextColumn("{task.description}"),
    )
    with Progress(
        *columns, console=Console(stderr=True), transient=True, refresh_per_second=4
    ) as bar:
        task = bar.add_task("", total=1)
        yield lambda share, note: bar.update(task, completed=min(share, 0.999), description=note)


@contextmanager
def counting(label: str) -> Iterator[Callable[[int, int], None]]:
    """Progress through a batch. Without a terminal, its last state is always shown."""
    with progress(label) as update:

        def count(done: int, total: int) -> None:
            if done == total and not sys.stderr.isatty():
                tell(f"{label}: 100%, {done} of {total}")
            else:
                update(done / total, f"{done} of {total}")

        yield count


def _inert(text: str) -> str:
    """File names and contents reach messages, and must not drive the terminal."""
    return CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)

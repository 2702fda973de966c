"""The commands that draw finished mazes: render and book."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

import cpmaze
from cpmaze.cli import options as o
from cpmaze.cli.console import counting, say, say_maze, tell
from cpmaze.cli.outputs import Outputs
from cpmaze.errors import CpmazeError, reading
from cpmaze.experiments.series import by_effort
from cpmaze.formats.saving import check_book_paths, check_maze_output
from cpmaze.generation.settings import pick_seed
from cpmaze.puzzle.maze import Maze
from cpmaze.rendering.book import Layout
from cpmaze.rendering.scene import plain_text
from cpmaze.rendering.sheet import solution_of


def render(maze: o.MazeFile, outputs: Outputs) -> None:
    """Show a maze file, or write it as a picture, a playable page or a map."""
    outputs.check()
    loaded = cpmaze.load(maze)
    if not cpmaze.solve(loaded).unique:
        tell(f"Warning: {maze} does not have exactly one solution; see cpmaze verify.")
    outputs.write(loaded)
    if not outputs.paths:
        if heading := plain_text(outputs.title or loaded.title or ""):
            say(heading)
        say_maze(loaded.puzzle, solution_of(loaded) if outputs.solution else ())


def book(
    files: Annotated[
        list[str] | None, typer.Argument(metavar="[MAZE]...", help="Maze files or data sets.")
    ] = None,
    count: Annotated[
        int | None, o.option("--count", metavar="N", help="Build so many new mazes.")
    ] = None,
    size: o.Size = None,
    colors: o.Colors = "4",
    difficulty: Annotated[
        str, o.option("--difficulty", metavar="LEVEL", help="easy, medium, hard or rising.")
    ] = "hard",
    rising: Annotated[
        bool, o.option("--rising", help="Go from easy to hard; maze files are sorted.")
    ] = False,
    seed: o.Seed = None,
    budget: o.Budget = 1.0,
    jobs: o.Jobs = None,
    output: Annotated[
        Path, o.option("-o", "--output", metavar="FILE", help="The PDF.", panel=o.OUTPUT)
    ] = Path("book.pdf"),
    per_page: Annotated[
        int, o.option("--per-page", metavar="N", help="1, 2, 4 or 6.", panel=o.OUTPUT)
    ] = 1,
    answers: Annotated[
        str,
        o.option(
            "--answers", metavar="WHERE", help="back, none, or a PDF of its own.", panel=o.OUTPUT
        ),
    ] = "back",
    title: o.Title = None,
    theme: o.Theme = "color",
    paper: o.Paper = "a4",
    font: o.Font = None,
) -> None:
    """Make a PDF booklet with an answer key, from maze files or new mazes."""
    if bool(files) == (count is not None):
        raise CpmazeError("give either maze files, or --count N for new mazes")
    key: str | bool = {"back": True, "none": False}.get(answers, answers)
    rising = rising or difficulty == "rising"
    Layout(paper.lower(), per_page, title, theme)
    check_book_paths(output, key)
    check_maze_output(output, title, font)
    if count is None:
        mazes = [maze for name in files or [] for maze in _load_any(name)]
        mazes = by_effort(mazes) if rising else mazes
    else:
        seed = pick_seed(seed)
        tell(f"Building {count} mazes, seed {seed}")
        with counting("Building") as on_progress:
            mazes = cpmaze.build_series(
                count, size=size or 10, colors=colors, budget=budget,
                difficulty="rising" if rising else difficulty, seed=seed, jobs=jobs,
                on_progress=on_progress,
            )  # fmt: skip
    cpmaze.save_book(
        mazes, output, answers=key, per_page=per_page, paper=paper.lower(), title=title,
        theme=theme, font=font,
    )  # fmt: skip
    tell(f"Wrote {output}" + (f" and {key}" if isinstance(key, str) else ""))


def _load_any(name: str) -> list[Maze]:
    mazes = list(cpmaze.load_all(name)) if name.lower().endswith(".jsonl") else [cpmaze.load(name)]
    for number, maze in enumerate(mazes, 1):
        with reading(name if len(mazes) == 1 else f"{name}: maze {number}"):
            if not cpmaze.solve(maze).unique:
                raise CpmazeError("it does not have exactly one solution; see cpmaze verify")
    return mazes

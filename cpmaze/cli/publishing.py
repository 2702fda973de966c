"""The commands that draw finished mazes: render and book."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

import cpmaze
from cpmaze.analysis.key import solution_of
from cpmaze.cli import options as o
from cpmaze.cli.console import counting, say, say_maze, tell
from cpmaze.cli.outputs import Outputs, check_apart
from cpmaze.errors import CpmazeError, reading
from cpmaze.experiments.series import by_effort
from cpmaze.formats.book_file import Book, Section, check_book
from cpmaze.formats.saving import PICTURES
from cpmaze.formats.tile_files import with_tiles
from cpmaze.generation.settings import pick_seed
from cpmaze.puzzle.grid import as_size
from cpmaze.puzzle.maze import Maze, as_maze, as_puzzle, specimen
from cpmaze.puzzle.pattern import as_rule
from cpmaze.rendering.book import Layout
from cpmaze.rendering.scene import plain_lines
from cpmaze.rendering.style import Style

Order = Annotated[
    str | None,
    o.option("--colors", "--colours", metavar="NAMES", help="A plain grid's colour order."),
]
NewTiles = Annotated[
    str | None, o.option("--tiles", metavar="SET|LIST", help="Show these in place of the colours.")
]


def render(
    maze: o.MazeFile,
    outputs: Outputs,
    tiles: NewTiles = None,
    colors: Order = None,
    start: o.Start = None,
    goal: o.Goal = None,
) -> None:
    """Show any colour maze that solve reads, or write it as a picture, a page or a map."""
    outputs.check()
    loaded = cpmaze.read_puzzle(maze, colors=colors, start=start, goal=goal)
    if not isinstance(loaded, Maze) or Path(maze).suffix.lower() != ".json":
        check_apart(outputs.paths, [maze])  # only a maze file can be rewritten with nothing lost
    if tiles is not None:
        loaded = with_tiles(loaded, tiles)
    if data := [path for path in outputs.paths if path.suffix.lower() not in PICTURES]:
        with reading(str(data[0])):
            whole = as_maze(loaded)
        holes = [cell for cell in whole.size.cells() if whole.grid[cell[0]][cell[1]] is None]
        outputs.check(rule=whole.rule, holes=holes, fences=bool(whole.fences))
    if not cpmaze.solve(loaded).unique:
        tell(f"Warning: {maze} does not have exactly one solution; see cpmaze verify.")
    outputs.write(loaded)
    if not outputs.paths:
        title = outputs.title or (loaded.title if isinstance(loaded, Maze) else None)
        for line in plain_lines(title or ""):
            say(line)
        say_maze(as_puzzle(loaded), solution_of(loaded) if outputs.solution else ())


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
    stand_in = as_maze(specimen(as_rule(colors), as_size(size or 10) if count else None))
    layout = Layout(paper, None, Style(theme))
    check_book(Book([Section([stand_in], per_page)], layout, title, key, font), output)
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

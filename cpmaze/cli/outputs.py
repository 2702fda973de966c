"""The options that say which files to write, and how they should look."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import cpmaze
from cpmaze.cli import options as o
from cpmaze.cli.console import tell
from cpmaze.errors import CpmazeError
from cpmaze.formats.saving import check_maze_output
from cpmaze.puzzle.maze import Maze
from cpmaze.rendering.book import Layout


@dataclass(frozen=True)
class Outputs:
    """The files that a command was asked for, and how they should look."""

    files: o.Outputs = None
    solution: o.Solution = False
    title: o.Title = None
    theme: o.Theme = "color"
    paper: o.Paper = "a4"
    font: o.Font = None

    @property
    def paths(self) -> list[Path]:
        return self.files or []

    def check(self, inputs: Iterable[str | None] = ()) -> None:
        Layout(self.paper.lower(), theme=self.theme)
        for path in self.paths:
            check_maze_output(path, self.title, self.font)
        check_apart(self.paths, inputs)

    def write(self, maze: Maze) -> None:
        # Maze files come first, so that a fault in a picture cannot lose the maze.
        for path in sorted(self.paths, key=lambda path: path.suffix.lower() != ".json"):
            cpmaze.save(
                maze, path, solution=self.solution, title=self.title, theme=self.theme,
                paper=self.paper.lower(), font=self.font,
            )  # fmt: skip
            tell(f"Wrote {path}")


def check_apart(outputs: Iterable[Path], inputs: Iterable[str | None]) -> None:
    sources = {Path(name).resolve() for name in inputs if name}
    for path in outputs:
        if path.resolve() in sources:
            raise CpmazeError(
                f"{path}: this is an input too, and would be lost; choose another name"
            )

"""The options that say which files to write, and how they should look."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import cpmaze
from cpmaze.cli import options as o
from cpmaze.cli.console import tell
from cpmaze.cli.groups import OUTPUT, Flags, flag
from cpmaze.errors import CpmazeError
from cpmaze.files.disk import real_path
from cpmaze.puzzle.grid import Cell
from cpmaze.puzzle.maze import Maze
from cpmaze.puzzle.pattern import as_rule
from cpmaze.puzzle.rules import Puzzle, Rule
from cpmaze.writing.options import OutputOptions
from cpmaze.writing.saving import check_maze_output

OutputFlags = Annotated[o.Keywords, Flags(OutputOptions)]


@dataclass(frozen=True, kw_only=True)
class Outputs:
    """The files that a command was asked for, and how they should look."""

    files: Annotated[
        list[Path] | None, o.output(".json .txt .csv .svg .png .pdf .html .tmx; may be repeated.")
    ] = None
    solution: Annotated[bool, flag("--solution", help="Show the solution.", panel=OUTPUT)] = False
    look: OutputFlags

    @property
    def title(self) -> str | None:
        return self.look.get("title")

    @property
    def paths(self) -> list[Path]:
        return self.files or []

    def check(
        self,
        inputs: Iterable[str | None] = (),
        rule: Rule | None = None,
        holes: Collection[Cell] = (),
        fences: bool = False,
    ) -> None:
        """Refuse now what could not be written for a maze with this rule, holes and fences."""
        style, rule = OutputOptions.of(self.look), rule or as_rule(None)
        for path in self.paths:
            check_maze_output(path, style, rule, bool(holes), fences)
        check_apart(self.paths, inputs)

    def write(self, maze: Maze | Puzzle) -> None:
        # Maze files come first, so that a fault in a picture cannot lose the maze.
        for path in sorted(self.paths, key=lambda path: path.suffix.lower() != ".json"):
            cpmaze.save(maze, path, solution=self.solution, **self.look)
            tell(f"Wrote {path}")


def check_apart(outputs: Iterable[Path], inputs: Iterable[str | None]) -> None:
    sources = {Path(os.path.realpath(name)) for name in inputs if name}
    for path in outputs:
        if real_path(path) in sources:
            raise CpmazeError(
                f"{path}: this is an input too, and would be lost; choose another name"
            )

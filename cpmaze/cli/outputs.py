"""The options that say which files to write, and how they should look."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import cpmaze
from cpmaze.cli import options as o
from cpmaze.cli.console import tell
from cpmaze.cli.groups import OUTPUT, Flags, flag
from cpmaze.errors import CpmazeError
from cpmaze.files.disk import check_all_writable
from cpmaze.generation.options.puzzle import PuzzleOptions
from cpmaze.puzzle.maze import Maze
from cpmaze.puzzle.rules import Puzzle
from cpmaze.writing.options import OutputOptions
from cpmaze.writing.saving import SHOWN_IN, Contents, check_maze_output, files_of

OutputFlags = Annotated[o.Keywords, Flags(OutputOptions)]
IN_THE_TERMINAL = ("title", "tiles", "solution")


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

    def check(self, contents: Contents) -> None:
        """Refuse now what could not be written for such a maze."""
        style = OutputOptions.of(self.look)
        check_all_writable(file for path in self.paths for file in files_of(path, contents))
        for path in self.paths:
            check_maze_output(path, contents, style)
        check_shown(self.look.keys() - IN_THE_TERMINAL, self.paths)

    def write(self, maze: Maze | Puzzle) -> None:
        # Maze files come first, so that a fault in a picture cannot lose the maze.
        for path in sorted(self.paths, key=lambda path: path.suffix.lower() != ".json"):
            cpmaze.save(maze, path, solution=self.solution, **self.look)
            tell(f"Wrote {path}")


def contents_for(puzzle: PuzzleOptions) -> Contents:
    return Contents(puzzle.rule, bool(puzzle.holes), puzzle.has_fences, geometry=puzzle.geometry)


def check_shown(options: Iterable[str], paths: Iterable[Path]) -> None:
    """Refuse an option that would change none of these files."""
    suffixes = {path.suffix.lower() for path in paths}
    for name in sorted(options):
        if suffixes.isdisjoint(SHOWN_IN[name]):
            raise CpmazeError(
                f"--{name.replace('_', '-')} has an effect only on {' '.join(SHOWN_IN[name])} "
                "files; drop it, or write one of those with -o"
            )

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
from cpmaze.errors import CpmazeError
from cpmaze.files.disk import real_path
from cpmaze.puzzle.grid import Cell
from cpmaze.puzzle.maze import Maze
from cpmaze.puzzle.pattern import as_rule
from cpmaze.puzzle.rules import Puzzle, Rule
from cpmaze.writing.graphics.paper import as_paper
from cpmaze.writing.options import Style
from cpmaze.writing.saving import check_maze_output

Lang = Annotated[
    str,
    o.option("--lang", metavar="CODE", help="en-GB, en-US, es, fr, de, pt or zh.", panel=o.OUTPUT),
]
RuleText = Annotated[
    str | None, o.option("--rule", metavar="TEXT", help="Your own instruction.", panel=o.OUTPUT)
]
NameLine = Annotated[
    bool, o.option("--name-line", help="Add lines for name and date.", panel=o.OUTPUT)
]


@dataclass(frozen=True)
class Outputs:
    """The files that a command was asked for, and how they should look."""

    files: o.Outputs = None
    solution: o.Solution = False
    title: o.Title = None
    theme: o.Theme = "color"
    paper: o.Paper = "a4"
    font: o.Font = None
    lang: Lang = "en-GB"
    rule: RuleText = None
    name_line: NameLine = False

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
        as_paper(self.paper)
        style, rule = Style(self.theme, self.lang, self.rule, self.name_line), rule or as_rule(None)
        for path in self.paths:
            check_maze_output(path, self.title, self.font, style, rule, bool(holes), fences)
        check_apart(self.paths, inputs)

    def write(self, maze: Maze | Puzzle) -> None:
        # Maze files come first, so that a fault in a picture cannot lose the maze.
        for path in sorted(self.paths, key=lambda path: path.suffix.lower() != ".json"):
            cpmaze.save(
                maze, path, solution=self.solution, title=self.title, theme=self.theme,
                paper=self.paper, font=self.font, lang=self.lang, rule=self.rule,
                name_line=self.name_line,
            )  # fmt: skip
            tell(f"Wrote {path}")


def check_apart(outputs: Iterable[Path], inputs: Iterable[str | None]) -> None:
    sources = {Path(os.path.realpath(name)) for name in inputs if name}
    for path in outputs:
        if real_path(path) in sources:
            raise CpmazeError(
                f"{path}: this is an input too, and would be lost; choose another name"
            )

"""The choices that change how a maze is shown, and not what it is."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypedDict

from cpmaze.errors import check_choice
from cpmaze.files.disk import PathLike
from cpmaze.files.tiles import read_ends
from cpmaze.languages.phrases import LANGUAGES, Phrases, phrases_in
from cpmaze.options import Options, one_of, option, switch
from cpmaze.puzzle.maze import Maze, as_instruction, check_title
from cpmaze.puzzle.rules import Puzzle
from cpmaze.puzzle.tiles import Tile, TilesLike
from cpmaze.writing.graphics.palette import THEMES
from cpmaze.writing.graphics.paper import as_paper

# These are written in traditional characters, and our Chinese is simplified.
TRADITIONAL = ("zh-tw", "zh-hk", "zh-hant")


def _language(code: object) -> str:
    """Take en_us for en-US, and pt-BR for pt."""
    wanted = str(code).strip().lower().replace("_", "-")
    known = {language.lower(): language for language in LANGUAGES} | {"en": "en-GB"}
    found = known.get(wanted) or known.get(wanted.partition("-")[0])
    if found is None or wanted.startswith(TRADITIONAL):
        check_choice("language", code, LANGUAGES)
    return str(found)


@dataclass(frozen=True)
class OutputOptions(Options):
    """`rule` replaces the instruction, and "" leaves it out."""

    title: str | None = option(None, "TEXT", "A heading.")
    theme: str = option(
        "color",
        "NAME",
        "color, pale to spare ink, or bw for photocopies.",
        read=one_of("theme", THEMES),
    )
    paper: str = option("a4", "NAME", "a4, letter, or a size: 6x9in, 210x210mm.")
    font: Path | None = option(
        None, "FILE", "A font for PDF and PNG: .ttf, .otf or .ttc.", kind=Path, read=Path
    )
    lang: str = option("en-GB", "CODE", f"{', '.join(LANGUAGES)}.", read=_language)
    rule: str | None = option(None, "TEXT", "Your own instruction.", read=as_instruction)
    name_line: bool = switch("Add lines for name and date.")
    no_legend: bool = switch("Do not show the order, for pupils who should know it.")
    ends: tuple[Tile, Tile] | None = option(
        None, "START,GOAL", "A word, emoji or picture file for each end.", read=read_ends
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        check_title(self.title)
        as_paper(self.paper)

    def for_maze(self, maze: Maze | Puzzle) -> OutputOptions:
        """With the maze's own title and instruction, where no others are given."""
        if not isinstance(maze, Maze):
            return self
        worded = self.worded(maze)
        return replace(self, title=worded.title, rule=worded.instruction)

    def worded(self, maze: Maze) -> Maze:
        """With the title and the instruction that are given in place of its own."""
        words = {"title": self.title, "instruction": self.rule}
        given: dict[str, Any] = {key: text for key, text in words.items() if text is not None}
        return replace(maze, **given) if given else maze

    @property
    def is_grey(self) -> bool:
        return self.theme == "bw"

    @property
    def is_pale(self) -> bool:
        return self.theme == "pale"

    @property
    def phrases(self) -> Phrases:
        return phrases_in(self.lang)


class OutputKeywords(TypedDict, total=False):
    title: str | None
    theme: str
    paper: str
    font: PathLike | None
    lang: str
    rule: str | None
    name_line: bool
    no_legend: bool
    ends: TilesLike | None

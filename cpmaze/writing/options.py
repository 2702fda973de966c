"""The choices that change how a maze is shown, and not what it is."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict

from cpmaze.errors import CpmazeError, check_choice, quote
from cpmaze.files.disk import PathLike
from cpmaze.files.tiles import read_ends
from cpmaze.languages.phrases import LANGUAGES, Phrases, phrases_in
from cpmaze.options import Options, one_of, option, switch
from cpmaze.puzzle.maze import check_title
from cpmaze.puzzle.tiles import Tile, TilesLike
from cpmaze.writing.graphics.palette import THEMES
from cpmaze.writing.graphics.paper import as_paper

MAX_RULE = 600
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


def _rule(text: object) -> str:
    if not isinstance(text, str) or len(text) > MAX_RULE:
        raise CpmazeError(
            f"the rule must be text of up to {MAX_RULE} characters, not {quote(text)}"
        )
    return text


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
    rule: str | None = option(None, "TEXT", "Your own instruction.", read=_rule)
    name_line: bool = switch("Add lines for name and date.")
    no_legend: bool = switch("Do not show the order, for pupils who should know it.")
    ends: tuple[Tile, Tile] | None = option(
        None, "START,GOAL", "A word, emoji or picture file for each end.", read=read_ends
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        check_title(self.title)
        as_paper(self.paper)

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

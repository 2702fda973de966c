"""All that a child reads, in each language. The TOML files beside this one hold the words."""

from __future__ import annotations

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = ("en-GB", "en-US", "es", "fr", "de", "pt", "zh")


@dataclass(frozen=True)
class Phrases:
    """The keys of the table [paper], and the other two tables."""

    start: str
    goal: str
    ends: Sequence[str]  # the start and the goal in words
    maze: str
    mazes: str
    color_maze: str
    color_mazes: str
    go: str
    go_framed: str  # where a sign could pass for a tile
    moves: Mapping[str, str]  # by geometry; the rest of those two sentences
    follow: str
    follow_unshown: str
    repeats: str
    once: str
    no_crossing: str
    crossing: str
    outset: str
    things: Sequence[str]  # colours, symbols, letters, numbers, pictures, words
    fences: str
    fillers: str
    keep_off: str
    name: str
    date: str
    answers: str
    answers_to: str
    how_to_play: str
    worked: str
    levels: Sequence[str]  # easy, medium, hard
    level: str
    shapes: Sequence[str]  # in the order of tiles.SHAPES
    space: str
    screen: Mapping[str, str]
    colors: Mapping[str, Sequence[str]]  # by their names in British English

    def moves_in(self, geometry: str) -> str:
        return self.moves.get(geometry, self.moves["other"])


@cache
def phrases_in(language: str) -> Phrases:
    tables = _tables(language)
    base = _tables("en-GB") if language == "en-US" else tables
    paper = base["paper"] | tables["paper"]
    return Phrases(**paper, screen=base["screen"], colors=tables.get("colors", {}))


def _tables(language: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{language}.toml").read_text(encoding="utf-8"))

"""Lay out a line of text as runs of one font and direction. HarfBuzz shapes them, and python-bidi
orders them."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain, groupby
from pathlib import Path
from typing import NamedTuple

import regex
import uharfbuzz as hb
from bidi import get_display

from cpmaze.writing.graphics.fonts import (
    UNSEEN,
    Font,
    chosen_font,
    emoji_fonts,
    standard_font,
    text_fonts,
)

PICTURE = regex.compile(r"\p{Emoji_Presentation}(?!\ufe0e)|\ufe0f")
# These need no shaping, unless a letter has a mark. None is the script of digits and punctuation.
SIMPLE_SCRIPTS = {None, "Latn", "Grek", "Cyrl", "Hani", "Hira", "Kana", "Hang"}
# Each region draws Chinese characters in its own way. A line's scripts tell which it is from.
REGIONS = {
    **dict.fromkeys(("Hira", "Kana"), (" JP", "Yu Gothic", "Meiryo", "Hiragino Sans")),
    "Hang": (" KR", "Malgun", "Gothic Neo"),
    "Hani": (" SC", "YaHei", "PingFang", "WenQuanYi"),
}
TAGS = {code: 0xE0000 + code for code in range(32, 127)}  # invisible twins of ASCII


class Glyph(NamedTuple):
    id: int
    x: int  # in the font's units, from the run's left
    y: int


class Run(NamedTuple):
    """With no `font`, it is one emoji, or a letter that no font has."""

    text: str
    font: Font | None
    width: float = 1  # in ems
    glyphs: Sequence[Glyph] = ()
    is_simple: bool = False  # its glyphs are just its characters, from left to right


def letters_of(text: str) -> list[str]:
    """As a reader parts them: each with its marks, and in Indian scripts each conjunct whole."""
    return regex.findall(r"\X", text)


@lru_cache(maxsize=4096)
def runs_of(text: str, bold: bool, leftward: bool = False, chosen: Path | None = None) -> list[Run]:
    """From left to right. `leftward` is the direction of its paragraph."""
    letters = letters_of(text)
    fonts, runs = _fonts_for(letters, bold, chosen), []

    def kind(place: tuple[int, bool]) -> tuple[Font | None, bool, str | None]:
        script = _script(letters[place[0]])
        return fonts[place[0]], place[1], None if script in SIMPLE_SCRIPTS else script

    for (font, backwards, script), places in groupby(_visual_order(letters, leftward), kind):
        part = [letters[index] for index, _ in places]
        written = "".join(part[::-1] if backwards else part)
        is_simple = not (backwards or script or len(written) > len(part) or UNSEEN.search(written))
        if font:
            runs.append(_shaped(written, font, backwards, is_simple))
        else:
            runs += [Run(letter, None) for letter in part]
    return runs


def _shaped(text: str, font: Font, backwards: bool, is_simple: bool) -> Run:
    buffer = _buffer(text)
    buffer.direction = "rtl" if backwards else "ltr"
    hb.shape(font.shaper, buffer, dict.fromkeys(("kern", "liga") * is_simple, False))
    glyphs, x = [], 0
    for glyph, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        glyphs.append(Glyph(glyph.codepoint, x + place.x_offset, place.y_offset))
        x += place.x_advance
    return Run(text, font, x / font.shaper.face.upem, tuple(glyphs), is_simple)


def _visual_order(letters: Sequence[str], leftward: bool) -> list[tuple[int, bool]]:
    """Each letter's index, and whether it runs from right to left.

    The library gives back only the reordered text. So each letter takes its index along, in tag
    characters, which the algorithm moves with the letter and otherwise ignores.
    """
    tagged = "".join(letter[0] + f"~<{i}>".translate(TAGS) for i, letter in enumerate(letters))
    mark, base = ("\u200f", "R") if leftward else ("\u200e", "L")
    shown = str(get_display(tagged + mark, base_dir=base))
    tags = "".join(chr(ord(char) - 0xE0000) for char in shown if ord(char) - 0xE0000 in TAGS)
    found = regex.findall(r"~<(\d+)>|>(\d+)<~", tags)
    return [(int(ahead or back[::-1]), bool(back)) for ahead, back in found]


def _fonts_for(letters: Sequence[str], bold: bool, chosen: Path | None) -> list[Font | None]:
    """A script keeps to one font if any has all its letters. Digits and punctuation follow it."""
    scripts = list(map(_script, letters))
    region = next((names for script, names in REGIONS.items() if script in scripts), ())
    own = [chosen_font(chosen, bold)] if chosen else []

    def candidates(letter: str) -> Iterator[Font]:
        yield from (*own, standard_font(bold))
        # A font that is named after a script is made for it.
        script = unicodedata.name(letter[0], "?").split()[0].title()
        names = region if _script(letter) in REGIONS else (f" {script}",)
        yield from (font for font in text_fonts(bold) if any(n in font.family for n in names))
        yield from text_fonts(bold)

    def first(text: str, fonts: Iterable[Font | None]) -> Font | None:
        return next((font for font in fonts if font and font.has(text)), None)

    main: dict[str | None, Font | None] = {}
    for script in dict.fromkeys(filter(None, scripts)):
        written = [letter for letter in letters if _script(letter) == script]
        main[script] = first("".join(written), candidates(written[0]))
    return [
        None
        if PICTURE.search(letter) and emoji_fonts()
        else first(letter, chain([main[s]] if s else [*own, *main.values()], candidates(letter)))
        for letter, s in zip(letters, scripts, strict=True)
    ]


@cache
def _script(letter: str) -> str | None:
    script: str | None = _buffer(letter).script
    return script


def _buffer(text: str) -> hb.Buffer:
    buffer = hb.Buffer()
    buffer.add_str(text)
    buffer.guess_segment_properties()
    return buffer

"""A stencil alphabet for routes.

A route draws a letter by going round it, so each glyph is one piece with no holes, and no two of
its pixels meet only at a corner. Its `o` pixel is where it stands on the line. A `+` is a slit
through which the route gets inside; a solution's picture tints it as part of the letter.
"""

from __future__ import annotations

import unicodedata

HEIGHT = 7

_ART = {
    "ABCDEFGHI": """
        .###. ####. ##### ####. #### #### ##### #..# ###
        ##.## #..## #...# #..## #... #... #.... #..# .#.
        #...# +..## #.... #...# #... #... #.... #..# .#.
        #...# ####. #.... +...# ###. ###. #..## #### .#.
        ##+## +..## #.... #...# #... #... #...# #..# .#.
        #...# #..## #...# #..## #... #... #...# #..# .#.
        o...# #o##. ##o## #o##. ##o# o... ##o## o..# #o#
    """,
    "JKLMNOPQR": """
        ...# #..## #... ##...## ##...# ##### ##### #####. #####
        ...# #.##. #... ###.### ###..# #...# #...# #...#. #...#
        ...# ###.. #... #.###.# #.#..# #...# #...# +...#. #...#
        ...# ##... #... #..#..# #.##.# +...# ##+## #...#. ##+##
        ...# ###.. #... #.....# #..#.# #...# #.... #..##. #..#.
        #..# #.##. #... #.....# #..### #...# #.... #####. #..##
        ##o# o..## ##o# o.....# o...## ##o## o.... ....o# o...#
    """,
    "STUVWXYZÇ": """
        ##### ##### #...# #.....# #.....# ##...## #...# ##### #####
        #.... ..#.. #...# #.....# #.....# .##.##. #...# ...## #....
        #.... ..#.. #...# ##...## #.....# ..###.. ##.## ..##. #....
        ##### ..#.. #...# .#...#. #..#..# ...#... .###. ..#.. #....
        ....# ..#.. #...# .##.##. #.###.# ..###.. ..#.. .##.. #####
        ....# ..#.. #...# ..#.#.. ###.### .##.##. ..#.. ##... ..#..
        ##o## ..o.. ##o## ..#o#.. o#...## o#...## ..o.. ##o## .#o..
    """,
    "0123456789": """
        #### .#. ####. ##### #..#. ##### ##### ##### ##### #####
        #..# ##. ...## ....# #..#. #.... #.... ....# #...# #...#
        #..# .#. ....# ....# #..#. ####. #.... ...## +...# #...#
        +..# .#. .#### .#### #..#. ...## ##+## ...#. ##### ##+##
        #..# .#. ##... ....# ##### ....# #...# ..##. +...# ....#
        #..# .#. #.... ....# ...#. ...## #...# ..#.. #...# ....#
        #o## #o# ##o## ##o## ...o. #o##. ##o## ..o.. ##o## ##o##
    """,
}
GLYPHS: dict[str, tuple[str, ...]] = {
    char: rows
    for chars, art in _ART.items()
    for char, rows in zip(
        chars, zip(*(line.split() for line in art.strip().splitlines()), strict=True), strict=True
    )
}
_ACCENTS = {
    "ACUTE ACCENT": (".##", "##."),
    "GRAVE ACCENT": ("##.", ".##"),
    "CIRCUMFLEX ACCENT": (".###.", "##.##"),
    "CARON": ("##.##", ".###."),
    "BREVE": ("#...#", "#####"),
    "TILDE": ("###.#", "#.###"),
    "MACRON": (".....", "#####"),
    "RING ABOVE": ("###", "###"),
    "DOT ABOVE": (".", "#"),
}
# Letters that Unicode does not take apart, as they are written where they cannot be had.
PLAINER = str.maketrans(
    {"Æ": "AE", "Œ": "OE", "Ø": "O", "Ł": "L", "Đ": "D", "Ð": "D", "Þ": "TH", "Ħ": "H", "ẞ": "SS"}
)


def glyph(char: str) -> tuple[str, ...] | None:
    """A character's rows, which with an accent are more than HEIGHT."""
    base, *marks = list(unicodedata.normalize("NFD", char))
    if char in GLYPHS or base not in GLYPHS or len(marks) != 1:
        return GLYPHS.get(char)
    rows, mark = GLYPHS[base], unicodedata.name(marks[0], "").removeprefix("COMBINING ")
    if mark == "DIAERESIS":
        ends = rows[0].index("#"), rows[0].rindex("#")
        dots = "".join("#" if col in ends else "." for col in range(len(rows[0])))
        return "." * len(dots), dots, dots, *rows
    return _accented(rows, _ACCENTS[mark]) if mark in _ACCENTS else None


def _accented(rows: tuple[str, ...], accent: tuple[str, str]) -> tuple[str, ...]:
    """The accent stands as near the middle as it can while its neck meets the letter's top."""
    width = max(len(rows[0]), len(accent[0]))
    rows, spare = tuple(row.center(width, ".") for row in rows), width - len(accent[0])
    _, _, left, neck = min(
        (abs(2 * left - spare), abs(2 * col + 1 - width), left, col)
        for left in range(spare + 1)
        for col, dot in enumerate(accent[1], left)
        if dot == rows[0][col] == "#"
    )
    above = ["." * left + accent[0], "." * left + accent[1], "." * neck + "#"]
    return *(row.ljust(width, ".") for row in above), *rows

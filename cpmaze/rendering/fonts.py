"""Find a font that has every character of a text, so that a PDF never shows boxes."""

from __future__ import annotations

import os
import unicodedata
import zlib
from functools import cache
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from cpmaze.errors import CpmazeError, quote

FOLDERS = (
    "/usr/share/fonts", "/usr/local/share/fonts", "~/.fonts", "~/.local/share/fonts",
    "/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts", "$WINDIR/Fonts",
)  # fmt: skip
# Plain sans-serif faces with wide coverage, by the start of their file names, best first.
FAMILIES = (
    "dejavusans-bold.", "dejavusans.", "liberationsans-bold.", "notosans-", "arialbd.", "arial.",
    "arial unicode", "wqy-", "droidsansfallback", "notosanssc", "notosansjp", "notosanskr",
    "msyh", "simhei", "simsun", "meiryo", "msgothic", "malgun", "stheiti", "ipag", "nanumgothic",
)  # fmt: skip
# Scripts from Devanagari to Myanmar, and Khmer, join or reorder their letters.
SHAPED = (range(0x0900, 0x10A0), range(0x1780, 0x1800))


def font_for(text: str, bold: bool, chosen: Path | None) -> str:
    """The name of a registered font: the user's, else Helvetica, else one of the system's."""
    for char in text:
        if unicodedata.bidirectional(char) in ("R", "AL") or any(ord(char) in r for r in SHAPED):
            raise CpmazeError(
                f"{quote(text)} is in a script that PDF and PNG output cannot lay out, even with "
                "--font; SVG and HTML can"
            )
    if chosen is not None:
        font = _load(chosen)
        if font is None:
            raise CpmazeError(f"--font {chosen}: not a readable TrueType font (.ttf or .ttc)")
        if not _missing(font, text):
            return str(font.fontName)
    if text.encode("cp1252", "ignore").decode("cp1252") == text:
        return "Helvetica-Bold" if bold else "Helvetica"
    if chosen is None:
        for path in system_fonts():
            if (font := _load(path)) and not _missing(font, text):
                return str(font.fontName)
    source = "no font that was found has" if chosen is None else f"{chosen} does not have"
    raise CpmazeError(
        f"{source} all the characters of {quote(text)}; "
        "give a TrueType font that has them with --font FILE"
    )


@cache
def system_fonts() -> list[Path]:
    folders = [Path(os.path.expandvars(folder)).expanduser() for folder in FOLDERS]
    files = sorted(path for folder in folders for path in folder.rglob("*.[tT][tT][fFcC]"))
    return [path for family in FAMILIES for path in files if path.name.lower().startswith(family)]


@cache
def _load(path: Path) -> TTFont | None:
    try:
        font = TTFont(f"font{zlib.crc32(os.fsencode(path))}", str(path))
    except Exception:  # ReportLab's parser fails in many ways on a damaged file
        return None
    pdfmetrics.registerFont(font)
    return font


def _missing(font: TTFont, text: str) -> bool:
    return any(not font.face.charToGlyph.get(ord(char)) for char in text)

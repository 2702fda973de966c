"""Find a font that has every character of a text, so that a PDF never shows boxes."""

from __future__ import annotations

import os
import re
import threading
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

import reportlab
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from cpmaze.errors import CpmazeError, quote

# ReportLab's fonts and all of PDFium keep state that two threads must not use at once.
LOCK = threading.RLock()
FOLDERS = (
    "/usr/share/fonts", "/usr/local/share/fonts", "~/.fonts", "~/.local/share/fonts",
    "/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts", "$WINDIR/Fonts",
    "$LOCALAPPDATA/Microsoft/Windows/Fonts",
)  # fmt: skip
# Plain sans-serif faces with wide coverage, by the start of their file names, best first.
BOLD = ("dejavusans-bold.", "liberationsans-bold.", "notosans-bold.", "arialbd.")
FAMILIES = (
    "dejavusans.", "liberationsans-regular.", "notosans-regular.", "arial.", "arial unicode",
    "wqy-", "droidsansfallback", "notosanssc", "notosansjp", "notosanskr",
    "msyh", "simhei", "simsun", "meiryo", "msgothic", "malgun", "stheiti", "ipag", "nanumgothic",
    "notosans-", *BOLD,
)  # fmt: skip
CFF = "it has PostScript (CFF) outlines, and only fonts with TrueType outlines can be embedded"
CFF_FAMILIES, CJK = ("notosanscjk", "sourcehansans"), re.compile("[\u2e80-\ud7ff]")
# Scripts from Devanagari to Myanmar, and Khmer, join or reorder their letters.
SHAPED = (range(0x0900, 0x10A0), range(0x1780, 0x1800))


def font_for(text: str, bold: bool, chosen: Path | None) -> str:
    """The name of a font to embed: the user's, else the standard one, else one of the system's."""
    for char in text:
        if unicodedata.bidirectional(char) in ("R", "AL") or any(ord(char) in r for r in SHAPED):
            raise CpmazeError(
                f"{quote(text)} is in a script that PDF and PNG output cannot lay out, even with "
                "--font; SVG and HTML can"
            )
    if chosen is not None and _load(chosen) is None:
        cause = CFF if _has_cff(chosen) else "not a readable TrueType font (.ttf or .ttc)"
        raise CpmazeError(f"--font {chosen}: {cause}")
    missing = set(text)
    for path in _candidates(bold, chosen):
        if font := _load(path):
            lacks = {char for char in text if not font.face.charToGlyph.get(ord(char))}
            if not lacks:
                return str(font.fontName)
            missing &= lacks
    what = f"{quote(min(missing))} in" if missing else "all the characters of"
    unusable = "".join(
        f" ({path.name} is installed, but {CFF})" for path in installed(CFF_FAMILIES)[:1]
    )
    raise CpmazeError(
        f"no font that was found has {what} {quote(text)}{unusable * bool(CJK.search(text))}; "
        "a TrueType font that has them all can be given with --font FILE; SVG and HTML need none"
    )


def standard_width(char: str, bold: bool) -> float | None:
    """A character's width in ems, if the standard font has it."""
    font = _load(_standard(bold))
    if font and font.face.charToGlyph.get(ord(char)):
        return float(font.stringWidth(char, 1))
    return None


@cache
def system_fonts() -> list[Path]:
    folders = [Path(os.path.expandvars(folder)).expanduser() for folder in FOLDERS]
    return sorted(path for folder in folders for path in folder.rglob("*.[tT][tT][fFcC]"))


def installed(families: tuple[str, ...]) -> list[Path]:
    files = system_fonts()
    return [path for family in families for path in files if path.name.lower().startswith(family)]


def _has_cff(path: Path) -> bool:
    """The list of a font's tables stands at its beginning."""
    with suppress(OSError), path.open("rb") as file:
        return bool(re.match(rb"(?s)(?:ttcf.*)?OTTO", file.read(1024)))
    return False


def _candidates(bold: bool, chosen: Path | None) -> Iterator[Path]:
    if chosen is not None:
        yield chosen
    yield _standard(bold)
    yield from installed(BOLD * bold + FAMILIES)


def _standard(bold: bool) -> Path:
    """Bitstream Vera comes with ReportLab, and may be embedded."""
    return Path(reportlab.__file__).parent / "fonts" / ("VeraBd.ttf" if bold else "Vera.ttf")


@cache
def _load(path: Path) -> TTFont | None:
    name = f"font{zlib.crc32(os.fsencode(path))}"
    with LOCK:
        try:
            pdfmetrics.registerFont(TTFont(name, str(path)))
        except Exception:  # ReportLab's parser fails in many ways on a damaged file
            return None
        return pdfmetrics.getFont(name)

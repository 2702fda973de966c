"""The fonts of this system, best first, and the standard one."""

from __future__ import annotations

import os
import threading
import zlib
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import regex
import reportlab
import uharfbuzz as hb

from cpmaze.errors import CpmazeError

# ReportLab's fonts and all of PDFium keep state that two threads must not use at once.
LOCK = threading.RLock()
FOLDERS = (
    "/usr/share/fonts", "/usr/local/share/fonts", "~/.fonts", "~/.local/share/fonts",
    "/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts", "$WINDIR/Fonts",
    "$LOCALAPPDATA/Microsoft/Windows/Fonts",
)  # fmt: skip
# Plain sans-serif families, by the start of their names. Any other comes after these.
FAMILIES = ("DejaVu Sans", "Liberation Sans", "Noto Sans", "Arial", "Segoe UI", "Source Han Sans")
EMOJI_FONTS = ("notocoloremoji", "apple color emoji", "seguiemj", "twemoji")  # their files
PLACEHOLDERS = regex.compile(r"Last ?Resort|Adobe (Blank|NotDef)")  # a box for every letter
UNSEEN = regex.compile(r"\p{Default_Ignorable_Code_Point}")
REGULAR, BOLD = 400, 700


@dataclass(frozen=True, eq=False)
class Font:
    """One face of a file, at one weight."""

    path: Path
    shaper: hb.Font

    @cached_property
    def family(self) -> str:
        return str(self.shaper.face.get_name(hb.OTNameIdPredefined.FONT_FAMILY) or "")

    def has(self, text: str) -> bool:
        return all(self.shaper.get_nominal_glyph(ord(char)) for char in UNSEEN.sub("", text))

    @cached_property
    def embedded(self) -> str | None:
        """Its name in ReportLab, which takes TrueType outlines of a fixed weight only."""
        from reportlab.pdfbase.pdfmetrics import registerFont
        from reportlab.pdfbase.ttfonts import TTFont

        face = self.shaper.face
        if face.has_var_data or "glyf" not in face.table_tags:
            return None
        name = f"font{zlib.crc32(os.fsencode(self.path))}-{face.index}"
        with LOCK:
            try:
                registerFont(TTFont(name, str(self.path), subfontIndex=face.index))
            except Exception:  # its parser fails in many ways on an unusual file
                return None
        return name


@cache
def standard_font(bold: bool) -> Font:
    """Bitstream Vera comes with ReportLab, and may be embedded."""
    name = "VeraBd.ttf" if bold else "Vera.ttf"
    return _fonts_in(Path(reportlab.__file__).parent / "fonts" / name, bold)[0]


def chosen_font(path: Path, bold: bool) -> Font:
    if not (fonts := _fonts_in(path, bold)):
        raise CpmazeError(f"--font {path}: not a readable font (.ttf, .otf or .ttc)")
    return fonts[0]


@cache
def text_fonts(bold: bool) -> list[Font]:
    """By family, and in a family the face that is nearest to upright type of this weight."""

    def rank(font: Font) -> tuple[float, ...]:
        known = (i for i, family in enumerate(FAMILIES) if font.family.startswith(family))
        style, tags = font.shaper.get_style_value, hb.StyleTag
        return (
            next(known, len(FAMILIES) + ("Sans" not in font.family)),
            style(tags.ITALIC) + abs(style(tags.WIDTH) - 100) + ("Mono" in font.family),
            abs(style(tags.WEIGHT) - (BOLD if bold else REGULAR)),
            len(font.family),
        )

    paths = sorted(set(system_fonts()) - set(emoji_fonts()))
    fonts = (font for path in paths for font in _fonts_in(path, bold))
    return sorted((font for font in fonts if _has_letters(font)), key=rank)


def emoji_fonts() -> list[Path]:
    files = system_fonts()
    return [path for name in EMOJI_FONTS for path in files if path.name.lower().startswith(name)]


@cache
def system_fonts() -> list[Path]:
    folders = [Path(os.path.expandvars(folder)).expanduser() for folder in FOLDERS]
    return sorted(path for folder in folders for path in folder.rglob("*.[oOtT][tT][fFcC]"))


def _has_letters(font: Font) -> bool:
    outlines = {"glyf", "CFF ", "CFF2"}.intersection(font.shaper.face.table_tags)
    return bool(outlines) and not PLACEHOLDERS.search(font.family)


@cache
def _fonts_in(path: Path, bold: bool) -> list[Font]:
    try:
        blob = hb.Blob.from_file_path(path)
    except hb.HarfBuzzError:
        return []
    fonts = [Font(path, hb.Font(hb.Face(blob, index))) for index in range(hb.Face(blob).count)]
    for font in fonts:  # a variable font's own default may be its thinnest
        font.shaper.set_variations({"wght": BOLD if bold else REGULAR})
    return [font for font in fonts if font.shaper.face.glyph_count]

"""Text in a PDF: as text in an embedded font, or else as outlines over text that is not drawn."""

from __future__ import annotations

from pathlib import Path

import regex
import uharfbuzz as hb
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.textobject import PDFTextObject

from cpmaze.errors import CpmazeError, Term, quote
from cpmaze.writing.graphics.fonts import Font, standard_font
from cpmaze.writing.graphics.icons import emoji_pixels
from cpmaze.writing.graphics.runs import Run, runs_of
from cpmaze.writing.graphics.scene import Label

EMOJI = regex.compile(r"\p{Emoji}")
INVISIBLE = 3  # a text rendering mode


def printable_runs(label: Label, chosen: Path | None) -> list[Run]:
    """Refuse a letter that no font has, so that a PDF never shows boxes."""
    runs = runs_of(label.text, label.bold, label.right_to_left, chosen)
    for letter in sorted((run.text for run in runs if run.font is None), key=label.text.find):
        if not EMOJI.match(letter):
            raise CpmazeError(
                f"no font that was found has {quote(letter)} in {quote(label.text)}; install one "
                "(on Debian and Ubuntu, fonts-noto-core and fonts-noto-cjk), or ",
                Term("give its file with --font; SVG and HTML need none", "no_font"),
            )
        emoji_pixels(letter, chosen)
    return runs


def is_embedded(run: Run) -> bool:
    return bool(run.is_simple and run.font and run.font.embedded)


def text_code(canvas: Canvas, run: Run, x: float, y: float, size: float) -> str:
    """For a run that is drawn as outlines, this is only what a search or a screen reader finds."""
    text = canvas.beginText()
    if run.font and is_embedded(run):
        return _written(text, run.text, run.font, (x, y), size)
    font, filler = standard_font(False), "x" * len(run.text)
    text.setTextRenderMode(INVISIBLE)
    text.setCharSpace(size * run.width / len(filler) - canvas.stringWidth("x", font.embedded, size))
    meant = f"\ufeff{run.text}".encode("utf-16-be").hex()
    unseen = _written(text, filler, font, (x, y), size)
    return f"q /Span <</ActualText <{meant}>>> BDC {unseen} EMC Q"


def _written(
    text: PDFTextObject, letters: str, font: Font, at: tuple[float, float], size: float
) -> str:
    text.setTextTransform(1, 0, 0, -1, *at)
    text.setFont(font.embedded, size)
    text.textOut(letters)
    return str(text.getCode())


def outline_code(run: Run) -> str:
    """The operators that fill its glyphs, in ems, with y upward."""
    assert run.font is not None
    scale, draw = f"{1 / run.font.shaper.face.upem:.8f}", hb.DrawFuncs()
    parts = [f"{scale} 0 0 {scale} 0 0 cm"]
    draw.set_move_to_func(lambda x, y, _: parts.append(f"{x:.1f} {y:.1f} m"))
    draw.set_line_to_func(lambda x, y, _: parts.append(f"{x:.1f} {y:.1f} l"))
    draw.set_cubic_to_func(lambda *at: parts.append(" ".join(f"{n:.1f}" for n in at[:6]) + " c"))
    for glyph in run.glyphs:
        parts.append(f"q 1 0 0 1 {glyph.x} {glyph.y} cm")
        run.font.shaper.draw_glyph(glyph.id, draw, None)
        parts.append("Q" if parts[-1].endswith("cm") else "f Q")
    return " ".join(parts)

"""The pixels of picture tiles and emoji."""

from __future__ import annotations

import io
from functools import cache, lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont, features

from cpmaze.errors import CpmazeError, quote
from cpmaze.writing.graphics.fonts import LOCK, installed
from cpmaze.writing.graphics.scene import INK, Icon

EMOJI_FONTS = ("notocoloremoji", "apple color emoji", "seguiemj", "twemoji")
EMOJI_SIZES = (256, 160, 109, 128, 96, 64)  # a font of bitmaps opens only at its own sizes
NO_SUCH_CHARACTER = "\U0010fffd"


def icon_pixels(icon: Icon, font: Path | None) -> Image.Image:
    """A square with no transparency, which printers ask to have flattened."""
    if isinstance(icon.source, str):
        art = emoji_pixels(icon.source, font)
    else:
        art = Image.open(io.BytesIO(icon.source)).convert("RGBA")
    side = max(art.size)
    backdrop = Image.new("RGB", (side, side), icon.backdrop)
    square = backdrop.copy()
    square.paste(art, ((side - art.width) // 2, (side - art.height) // 2), art)
    square = Image.blend(backdrop, square, icon.opacity)
    return square.convert("L") if icon.grey else square


@lru_cache(maxsize=128)
def _render(text: str, face: ImageFont.FreeTypeFont) -> Image.Image | None:
    side = round(face.size * 1.6)
    if face.getlength(text) > side:  # the font cannot join the emoji's parts
        return None
    art = Image.new("RGBA", (side, side), (255, 255, 255, 0))
    ImageDraw.Draw(art).text((side / 2, side / 2), text, INK, face, "mm", embedded_color=True)
    box = art.getbbox()
    return art.crop(box) if box else None


def emoji_pixels(text: str, font: Path | None) -> Image.Image:
    if len(text.replace("\ufe0f", "")) > 1 and not features.check("raqm"):
        raise CpmazeError(
            f"{quote(text)} is joined from parts, and Pillow needs raqm to draw it; install "
            "FriBiDi, which raqm loads (on Debian and Ubuntu, libfribidi0), or write SVG or HTML"
        )
    faces = [face for path in installed(EMOJI_FONTS) if (face := _open(path))]
    given = _open(font) if font else None
    with LOCK:
        for face in [*faces, *[given] * bool(given)]:
            for spelling in (text, text.replace("\ufe0f", "")):
                art = face and _render(spelling, face)
                if art and face and art != _render(NO_SUCH_CHARACTER, face):
                    return art
    cause = "the emoji font lacks" if faces else "no emoji font was found to draw"
    raise CpmazeError(
        f"{cause} {quote(text)}; install a recent Noto Color Emoji (on Debian and Ubuntu, "
        "fonts-noto-color-emoji), or write SVG or HTML; picture files as --tiles need no font"
    )


@cache
def _open(path: Path) -> ImageFont.FreeTypeFont | None:
    for size in EMOJI_SIZES:
        try:
            return ImageFont.truetype(path, size)
        except OSError:
            continue
    return None

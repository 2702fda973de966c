"""The pixels of picture tiles and emoji."""

from __future__ import annotations

import io
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps, features

from cpmaze.errors import CpmazeError, quote
from cpmaze.puzzle.tiles import PICTURE_PIXELS
from cpmaze.writing.graphics.fonts import LOCK, emoji_fonts
from cpmaze.writing.graphics.scene import INK, Icon

EMOJI_SIZES = (256, 160, 109, 128, 96, 64)  # a font of bitmaps opens only at its own sizes
OUTLINE, EDGE_SLOPE = 16, 7  # pixels; and the change from one to the next that counts as an edge
NO_SUCH_CHARACTER = "\U0010fffd"


def icon_pixels(icon: Icon, font: Path | None) -> Image.Image:
    """A square with no transparency, which printers ask to have flattened."""
    if isinstance(icon.source, str):
        art = _enlarged(emoji_pixels(icon.source, font))
    else:
        art = Image.open(io.BytesIO(icon.source)).convert("RGBA")
    art = _outlined(_enlarged(art)) if icon.grey else art
    side = max(art.size)
    backdrop = Image.new("RGB", (side, side), icon.backdrop)
    square = backdrop.copy()
    square.paste(art, ((side - art.width) // 2, (side - art.height) // 2), art)
    square = Image.blend(backdrop, square, icon.opacity)
    return square.convert("L") if icon.grey else square


def _enlarged(art: Image.Image) -> Image.Image:
    """The usual emoji fonts hold small bitmaps, whose pixels a printer would show as steps."""
    if max(art.size) >= PICTURE_PIXELS:
        return art
    large = ImageOps.contain(art, (PICTURE_PIXELS, PICTURE_PIXELS), Image.Resampling.LANCZOS)
    return large.filter(ImageFilter.UnsharpMask(2, 80, 0))


def _outlined(art: Image.Image) -> Image.Image:
    """A copier turns pale colours white, so the figure and its parts get black lines."""
    art = ImageOps.expand(art, OUTLINE, (255, 255, 255, 0))
    alpha = art.getchannel("A")
    inside = alpha.filter(ImageFilter.BoxBlur(OUTLINE / 2))
    shape = inside.point(lambda value: 255 * (value > 20))
    flat = Image.alpha_composite(Image.new("RGBA", art.size, "white"), art).convert("RGB")
    pixels = np.asarray(flat.filter(ImageFilter.GaussianBlur(2)), float)
    slope = np.hypot(*np.gradient(pixels, axis=(0, 1))).max(axis=2)
    lines = (slope > EDGE_SLOPE) | (np.asarray(inside) < 235)
    # Lighter, so that the lines show on a dark part too.
    grey = np.where(lines, 0, 255 * (np.asarray(flat.convert("L")) / 255) ** 0.55)
    return Image.merge("LA", (Image.fromarray(grey.astype(np.uint8)), shape)).convert("RGBA")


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
    faces = [face for path in emoji_fonts() if (face := _open(path))]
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
        "fonts-noto-color-emoji), or write SVG or HTML; picture files as tiles need no font"
    )


@cache
def _open(path: Path) -> ImageFont.FreeTypeFont | None:
    for size in EMOJI_SIZES:
        try:
            return ImageFont.truetype(path, size)
        except OSError:
            continue
    return None

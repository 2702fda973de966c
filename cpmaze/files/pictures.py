"""Open a picture, after checking its size."""

from __future__ import annotations

import io
import warnings

import numpy as np
from PIL import Image, ImageOps

from cpmaze.errors import CpmazeError

FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF")


def open_picture(data: bytes, max_side: int) -> Image.Image:
    too_large = CpmazeError(f"the picture is past the limit of {max_side}x{max_side} pixels")
    try:
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(io.BytesIO(data), formats=FORMATS)
            if max(picture.size) <= max_side:
                picture.load()
                return _eight_bit(ImageOps.exif_transpose(picture))
    except Image.DecompressionBombError:
        raise too_large from None
    except Exception:  # Pillow's decoders fail in many ways on a damaged file
        raise CpmazeError(f"it is damaged, or not a picture ({', '.join(FORMATS)})") from None
    raise too_large


def on_white(picture: Image.Image) -> Image.Image:
    """The picture in grey or RGB, with what is transparent counted as white."""
    if not picture.has_transparency_data:
        return picture.convert("L" if picture.mode in ("1", "L") else "RGB")
    paper = Image.new("RGBA", picture.size, "white")
    return Image.alpha_composite(paper, picture.convert("RGBA")).convert("RGB")


def _eight_bit(picture: Image.Image) -> Image.Image:
    """Pillow's own conversion would clip deep greys, and lose their transparency.

    A file does not say how many of its bits are in use, so its brightest value is white.
    """
    if not picture.mode.startswith(("I", "F")):
        return picture
    values = np.nan_to_num(np.asarray(picture, np.float32), posinf=0, neginf=0)
    clear = np.asarray(picture) == picture.info.get("transparency", np.nan)
    low = min(0.0, float(values.min()))
    high = 65535.0 if clear.any() else float(values.max())  # only 16-bit PNG has such transparency
    grey = Image.fromarray(((values - low) * (255 / (high - low or 1))).round().astype(np.uint8))
    if clear.any():
        grey.putalpha(Image.fromarray(~clear))
    return grey

"""Open a picture, after checking its size."""

from __future__ import annotations

import io
import warnings

import numpy as np
from numpy.typing import NDArray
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


def grey_levels(picture: Image.Image) -> NDArray[np.uint8]:
    """Brightness from 0 to 255, with what is transparent counted as white."""
    paper = Image.new("RGBA", picture.size, "white")
    return np.asarray(Image.alpha_composite(paper, picture.convert("RGBA")).convert("L"))


def _eight_bit(picture: Image.Image) -> Image.Image:
    """Pillow's own conversion would clip 16-bit greys to white."""
    if not picture.mode.startswith("I"):
        return picture
    return Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))

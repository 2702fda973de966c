"""Sort a picture's pixels into wall, floor and coloured marks."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from cpmaze.files.pictures import on_white

NONE, GREEN, RED, OTHER = range(4)
OFF_COLOR = 70  # how far, in RGB, a mark is from every blend of wall and floor
FEW_COLORS = 16
LUMA = np.array([0.299, 0.587, 0.114])


class Tones(NamedTuple):
    """`light` runs from 0 for a wall to 255 for floor or a mark. `marks` is NONE or a hue."""

    light: NDArray[np.uint8]
    marks: NDArray[np.uint8]


def tones_of(picture: Image.Image, white_walls: bool) -> Tones:
    picture = on_white(picture)
    light = np.array(picture.convert("L"))
    marks = np.zeros_like(light)
    if picture.mode != "L":
        red, green, blue = (np.asarray(band).astype(np.uint16) >> 3 for band in picture.split())
        codes = red << 10 | green << 5 | blue
        counts = np.bincount(codes.ravel(), minlength=2**15)
        marks = _hues(counts)[codes]
        if np.count_nonzero(counts) > FEW_COLORS and marks.any():
            marks = _without_specks(marks)
    plain = light[marks == NONE]
    low, high = int(plain.min()), int(plain.max())
    if high - low >= 100 and not (low < 64 <= high < 192):
        # Navy on cream is as clear as black on white.
        stretch = (np.arange(256) - low) * 255 // (high - low)
        light = stretch.clip(0, 255).astype(np.uint8)[light]
    light = 255 - light if white_walls else light
    light[marks != NONE] = 255
    return Tones(light, marks)


def _without_specks(marks: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Compression tints single pixels beside the walls. A mark is a patch."""
    patches = (
        Image.fromarray(marks).filter(ImageFilter.MinFilter(3)).filter(ImageFilter.MaxFilter(7))
    )
    return np.where(np.asarray(patches) > 0, marks, NONE).astype(np.uint8)


def _hues(counts: NDArray[np.intp]) -> NDArray[np.uint8]:
    """For each 15-bit colour, whether it is a mark: no blend of the two commonest colours."""
    codes = np.arange(2**15)
    colors = np.stack([codes >> 10, codes >> 5 & 31, codes & 31], axis=1) * (255 / 31)
    is_grey = np.ptp(colors, axis=1) < 40
    weights = counts * np.where(is_grey, 8, 1)
    first = colors[weights.argmax()]
    weights[abs((colors - first) @ LUMA) < 60] = 0
    blend = colors[weights.argmax()] - first if weights.any() else np.ones(3)
    blend /= np.linalg.norm(blend)
    offsets = colors - first
    is_mark = (
        np.linalg.norm(offsets - np.outer(offsets @ blend, blend), axis=1) > OFF_COLOR
    ) & ~is_grey
    red, green, blue = colors.T
    kinds = [
        green > np.maximum(red, blue) + 30,
        (red > np.maximum(green, blue) + 60) & (green < blue + 70),
    ]
    return np.where(is_mark, np.select(kinds, [GREEN, RED], OTHER), NONE).astype(np.uint8)

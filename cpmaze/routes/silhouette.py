"""Routes that trace the outline of a figure."""

from __future__ import annotations

import math
import warnings
from random import Random

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from cpmaze.errors import CpmazeError, CpmazeWarning, Message, setting
from cpmaze.puzzle.geometry import SQUARE, Geometry
from cpmaze.puzzle.grid import Cell, Size
from cpmaze.puzzle.route import Route
from cpmaze.routes.tracing import Possible, open_ring, outline

SMALLEST_SIDE = 10
SPECK = 0.02  # parts with less than this share of the figure are left out
LIMB = 0.15  # of a cell, that the tip of an ear or a thin tail must cover
BLUR, DEEP = 0.5, 0.78  # in cells; and the cover, after that blur, of a cell that is well inside
SHARP = 1.6  # the cover of a ridge's two neighbours is less than its own times this
MUCH = 0.2  # the share of a picture's ink that may be left out without a warning
COARSE = 250  # pixels on the longer side, when looking for what an outline encloses


def figure_of(picture: Image.Image) -> Image.Image:
    """White where the figure is: what is opaque, or else what differs from the picture's edge."""
    picture = picture.convert("RGBA")
    picture.thumbnail((1000, 1000))
    pixels = np.asarray(picture).astype(int)
    figure = pixels[..., 3] >= 128
    if figure.mean() > 0.98:
        edge = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
        contrast = np.abs(pixels - np.median(edge, axis=0))[..., :3].max(axis=2)
        figure = contrast > max(24, contrast.max() / 3)
    if not figure.any():
        raise CpmazeError("the picture shows no figure: it is blank, or all one colour")
    return Image.fromarray(figure.astype(np.uint8) * 255)


def trace_figure(
    figure: Image.Image,
    rng: Random,
    size: Size,
    geometry: Geometry,
    possible: Possible,
    plain: bool = False,
) -> Route:
    """Fit the figure into the grid, and go round it. Closed outlines are filled, and separate
    parts are bridged. A `plain` figure has no fine parts to keep."""
    if min(size) < SMALLEST_SIDE:
        raise CpmazeError(
            f"the {size} grid is too small for a picture: it needs ",
            setting("size", SMALLEST_SIDE),
            " or more",
        )
    figure = figure.crop(figure.getbbox())
    filled, outer = _filled(figure)
    cells = _rasterize(filled, size, geometry) if plain else _core(filled, size, geometry)
    for path in open_ring(outline(_bridged(cells)), geometry, rng):
        if possible(route := Route(path, size, None, geometry)):
            _warn_of_loss(_cover(figure, size, geometry), _cover(outer, size, geometry), route)
            return route
    raise CpmazeError(
        f"this outline is impossible with these colours on {size}; try another ", setting("size")
    )


def _filled(figure: Image.Image) -> tuple[Image.Image, Image.Image]:
    """The figure with all that it encloses, and the figure without the details that lie inside.

    Lines are thickened first, which closes the small gaps of a drawing.
    """
    zoom, margin = COARSE / max(figure.size), 4
    width, height = (max(1, round(side * zoom)) for side in figure.size)
    small = figure.resize((width, height), Image.Resampling.BOX).point(lambda v: 255 * (v > 0))
    ink = np.asarray(ImageOps.expand(small, margin).filter(ImageFilter.MaxFilter(5))) > 0
    outside = _flood(~ink)
    holes = ~ink & ~outside
    if not holes.any():
        return figure, figure
    details = ink & ~_flood(ink | outside)

    def full_size(mask: NDArray[np.bool_], growth: int) -> Image.Image:
        grown = Image.fromarray(mask.astype(np.uint8) * 255).filter(ImageFilter.MaxFilter(growth))
        return ImageOps.crop(grown, margin).resize(figure.size, Image.Resampling.NEAREST)

    filled = ImageChops.lighter(figure, full_size(holes | details, 7))
    return filled, ImageChops.subtract(figure, full_size(details, 3))


def _flood(free: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """What can be reached from the corner, spreading along whole rows and columns in turn."""
    reached, count = np.zeros_like(free), 0
    reached[0, 0] = True
    while count < (count := int(reached.sum())):
        for _ in range(2):
            runs = np.cumsum(~free).reshape(free.shape)  # the margin joins each row to the next
            reached, free = (free & np.isin(runs, runs[reached])).T, free.T
    return reached


def _warn_of_loss(ink: dict[Cell, float], outer: dict[Cell, float], route: Route) -> None:
    rows, cols = route.default_size()
    region = Image.new("1", (cols, rows))
    ImageDraw.Draw(region).polygon([(col, row) for row, col in route], fill=1, outline=1)
    kept = sum(share for (row, col), share in outer.items() if region.getpixel((col, row)))
    if (lost := 1 - kept / sum(ink.values())) > MUCH:
        warnings.warn(
            Message(
                f"{lost:.0%} of the picture was left out: a route follows one outline, so it has "
                "no inner details, specks or faint lines; a bold silhouette or a larger ",
                setting("size"),
                " keeps more",
            ),
            CpmazeWarning,
            stacklevel=2,
        )


def _cover(
    figure: Image.Image, size: Size, geometry: Geometry, blur: float = 0
) -> dict[Cell, float]:
    """How much of each cell the figure covers, once it is blurred by so many cells."""
    # The route needs one cell on each side, and decoys outside it need more where there is room.
    margin = 1 + (min(size) >= 20) + min(size) // 30
    room = Size(size.rows - 2 * margin, size.cols - 2 * margin)
    zoom = zoom_into(figure, room, geometry)
    if blur:
        rim = math.ceil(3 * blur / zoom)
        blurred = ImageOps.expand(figure, rim).filter(ImageFilter.GaussianBlur(blur / zoom))
        figure = ImageOps.crop(blurred, rim)
    cover, (top, left) = cover_of(figure, zoom, size, geometry)
    return {(top + r, left + c): float(share) for (r, c), share in np.ndenumerate(cover)}


def zoom_into(figure: Image.Image, room: Size, geometry: Geometry) -> float:
    """The cells to a pixel at which the figure just fits."""
    return min(room.rows * geometry.pitch / figure.height, room.cols / figure.width)


def cover_of(
    figure: Image.Image, zoom: float, size: Size, geometry: Geometry
) -> tuple[NDArray[np.float32], Cell]:
    """The figure's mean shade in each cell that it spans in the middle of the grid, and the first
    of those cells."""
    rows, cols = (max(1, round(n * zoom)) for n in (figure.height / geometry.pitch, figure.width))
    top, left = (size.rows - rows) // 2, (size.cols - cols) // 2
    cover = np.array(figure.convert("F").resize((cols, rows), Image.Resampling.BOX))
    if geometry.staggered:  # these rows lie between the samples
        odd = cover[1 - top % 2 :: 2]
        odd[:] = (odd + np.pad(odd[:, 1:], ((0, 0), (0, 1)))) / 2
    return cover, (top, left)


def _rasterize(figure: Image.Image, size: Size, geometry: Geometry) -> set[Cell]:
    cover = _cover(figure, size, geometry)
    # Line art covers little of any cell, so the threshold follows the fullest one.
    threshold = 0.45 * max(cover.values())
    return {cell for cell, share in cover.items() if share >= threshold}


def _core(figure: Image.Image, size: Size, geometry: Geometry) -> set[Cell]:
    """A route runs outside these cells. Were they all that the figure covers, it would close the
    gap between two ears, and a thin tail would have none. So they are the figure's deep parts,
    and the ridges of its thin ones."""
    cover, depth = _cover(figure, size, geometry), _cover(figure, size, geometry, BLUR)

    def is_ridge(row: int, col: int) -> bool:
        own = depth[row, col]
        pairs = (((row - 1, col), (row + 1, col)), ((row, col - 1), (row, col + 1)))
        sides = ((depth.get(a, 0), depth.get(b, 0)) for a, b in pairs)
        return any(own >= max(a, b) and a + b < SHARP * own for a, b in sides)

    least, deep = LIMB * max(cover.values()), DEEP * max(depth.values())
    return {c for c in cover if depth[c] >= deep or (cover[c] >= least and is_ridge(*c))}


def _bridged(cells: set[Cell]) -> set[Cell]:
    parts = sorted(_parts(cells), key=len, reverse=True)
    whole = set(parts[0])
    rest = {cell: part for part in parts[1:] if len(part) >= SPECK * len(cells) for cell in part}
    while rest:
        came_from: dict[Cell, Cell] = {cell: cell for cell in sorted(whole)}
        queue = list(came_from)
        for cell in queue:
            if cell in rest:
                break
            for near in SQUARE.around(cell):
                if near not in came_from:
                    came_from[near] = cell
                    queue.append(near)
        part = rest[cell]
        while cell not in whole:
            whole.add(cell)
            cell = came_from[cell]
        whole.update(part)
        for member in part:
            del rest[member]
    return whole


def _parts(cells: set[Cell]) -> list[list[Cell]]:
    """Cells that meet at a corner are one part, since no route can pass between them."""
    parts, left = [], set(cells)
    for seed in sorted(cells):
        if seed in left:
            left.remove(seed)
            part = [seed]
            for row, col in part:
                near = {(row + r, col + c) for r in (-1, 0, 1) for c in (-1, 0, 1)} & left
                left -= near
                part += sorted(near)
            parts.append(part)
    return parts

"""Routes that trace the outline of a figure."""

from __future__ import annotations

import numpy as np
from PIL import Image

from cpmaze.errors import CpmazeError
from cpmaze.puzzle.grid import Cell, Size, around
from cpmaze.puzzle.route import Route
from cpmaze.routes.tracing import Possible, open_ring, outline

SMALLEST_SIDE = 10
SPECK = 0.02  # parts with less than this share of the figure are left out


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


def trace_figure(figure: Image.Image, size: Size, possible: Possible) -> Route:
    """Fit the figure into the grid, and go round it. Separate parts are bridged."""
    if min(size) < SMALLEST_SIDE:
        raise CpmazeError(f"the {size} grid is too small for a picture: it needs --size 10 or more")
    cells = _bridged(_rasterize(figure, size))
    for path in open_ring(outline(cells)):
        if possible(route := Route(path, size)):
            return route
    raise CpmazeError(
        f"this outline is impossible with these colours on {size}; try another --size"
    )


def _rasterize(figure: Image.Image, size: Size) -> set[Cell]:
    figure = figure.crop(figure.getbbox())
    # The route needs one cell on each side, and decoys outside it need more where there is room.
    margin = 1 + (min(size) >= 20) + min(size) // 30
    zoom = min((size.rows - 2 * margin) / figure.height, (size.cols - 2 * margin) / figure.width)
    rows, cols = (max(1, round(side * zoom)) for side in (figure.height, figure.width))
    cover = np.asarray(figure.convert("F").resize((cols, rows), Image.Resampling.BOX))
    top, left = (size.rows - rows) // 2, (size.cols - cols) // 2
    # Line art covers little of any cell, so the threshold follows the fullest one.
    return {(top + int(r), left + int(c)) for r, c in np.argwhere(cover >= 0.45 * cover.max())}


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
            for near in around(cell):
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

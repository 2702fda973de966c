"""Pictures of mazes: a pixel for each cell, the same enlarged, or rooms between thin walls."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from cpmaze.errors import CpmazeError, quote
from cpmaze.files.pictures import open_picture
from cpmaze.puzzle.grid import MAX_READ_SIDE, show
from cpmaze.reading.wall_files import lattice
from cpmaze.reading.wall_files.tones import GREEN, NONE, OTHER, RED, Tones, tones_of
from cpmaze.reading.wall_files.wall_grid import (
    WallGrid,
    border_of,
    first_cells,
    thick_grid,
    thin_grid,
)
from cpmaze.walls.doors import Mask

SMALL = 16  # pixels; a picture no larger cannot be a drawing
FAINT = 190  # a hairline between two pixels darkens each by half


def read_picture(data: bytes, wall: str | None, pixels: bool) -> WallGrid:
    if wall not in (None, "black", "white"):
        raise CpmazeError(f"for a picture, --wall is black or white, not {quote(wall)}")
    tones = tones_of(open_picture(data, MAX_READ_SIDE), white_walls=wall == "white")
    wall_grid = _pixels(tones) if pixels or _is_fine(tones) else _enlarged(tones)
    if not wall_grid.thin_doors:
        wall_grid.wall, wall_grid.flipped = (
            ("light", "black") if wall == "white" else ("dark", "white")
        )
    return wall_grid


def _is_fine(tones: Tones) -> bool:
    """Whether a pixel is a cell: then many passages are only a pixel or two wide."""
    dark = tones.light < 128
    if dark.all() or not dark.any():
        return True
    if lattice.exact_blocks(dark, tones.marks != NONE) > 1 and min(dark.shape) > 4:
        return False
    if max(dark.shape) <= SMALL:
        return True
    if _grey(tones).mean() > 0.002:
        return False
    return _has_narrow_passages(dark[_box(dark)])


def _has_narrow_passages(solid: Mask) -> bool:
    passages = lattice.run_lengths(~solid)
    return 100 * int((passages <= 2).sum()) > 15 * len(passages)


def _pixels(tones: Tones) -> WallGrid:
    unclear = _grey(tones)
    if unclear.any():
        row, col = divmod(int(unclear.argmax()), unclear.shape[1])
        raise CpmazeError(
            f"pixel {show((row, col))} is neither wall nor floor, and the picture has no clear grid"
        )
    wall_grid = thick_grid("a picture with a pixel for each cell", "", tones.light < 128)
    return _marked(wall_grid, [tones.marks == hue for hue in (GREEN, RED, OTHER)])


def _enlarged(whole: Tones) -> WallGrid:
    faint = whole.light < FAINT
    dark = faint if np.median(lattice.run_lengths(faint)) <= 3 else whole.light < 128
    box = _box(dark)
    tones = Tones(whole.light[box], whole.marks[box])
    walled = border_of(faint[box]).mean() > 0.6
    rooms = _rooms(tones, dark[box]) if walled else None
    # Without a wall all round, the white around the walls may be cells.
    if wall_grid := rooms or _blocks(tones if walled else whole):
        return wall_grid
    if max(whole.light.shape) > 4 * SMALL:
        raise CpmazeError(
            "the picture has no clear grid; it must show one upright, rectangular maze and "
            "nothing else, with dark walls on a light ground (else give --wall white)"
            + "; if each pixel is a cell, give --pixels"
            * (not _grey(whole).any())
        )
    return _pixels(whole)


def _grey(tones: Tones) -> Mask:
    return (tones.light >= 64) & (tones.light < 192)


def _box(dark: Mask) -> tuple[slice, slice]:
    """The picture without its margin."""
    rows, cols = (np.flatnonzero(dark.any(axis=axis)) for axis in (1, 0))
    return slice(rows[0], rows[-1] + 1), slice(cols[0], cols[-1] + 1)


def _blocks(tones: Tones) -> WallGrid | None:
    dark = tones.light < 128
    side = lattice.exact_blocks(dark, tones.marks != NONE)
    exact = [lattice.Ruling(length, length // side) for length in dark.shape]
    axes = exact if side > 1 else lattice.fit_blocks(dark)
    if axes is None or min(axis.cells for axis in axes) < 2:
        return None
    middles = axes[0].middles(), axes[1].middles()
    grey = _shares((tones.light >= 80) & (tones.light < 176), *middles)
    solid = _shares(dark, *middles)
    if not _is_clear(solid) or (grey > 0.5).any() or not (solid > 0.5).any():
        return None
    if max(solid.shape) > SMALL and not _has_narrow_passages(solid > 0.5):
        return None
    kind = f"a picture with {axes[1].pitch:.3g} pixels to a cell"
    return _marked(thick_grid(kind, "", solid > 0.5), _hues(tones, middles))


def _rooms(tones: Tones, dark: Mask) -> WallGrid | None:
    axes = lattice.fit_rooms(dark)
    if axes is None:
        return None
    y, x = axes
    slack = int(min(y.pitch - y.wall, x.pitch - x.wall) >= 6)
    bands = np.array([dark[line].any(axis=0) for line in y.lines(slack)])
    across = _shares(bands, [slice(i, i + 1) for i in range(len(bands))], x.middles())
    bands = np.array([dark[:, line].any(axis=1) for line in x.lines(slack)]).T
    upright = _shares(bands, y.middles(), [slice(i, i + 1) for i in range(bands.shape[1])])
    middles = y.middles(), x.middles()
    if not (_is_clear(across) and _is_clear(upright)) or (_shares(dark, *middles) > 0.05).any():
        return None
    wall_grid = thin_grid("a picture of rooms between thin walls", across > 0.5, upright > 0.5)
    return _marked(wall_grid, _hues(tones, middles))


def _hues(tones: Tones, middles: tuple[list[slice], list[slice]]) -> list[Mask]:
    return [_shares(tones.marks == hue, *middles) > 0.25 for hue in (GREEN, RED, OTHER)]


def _shares(mask: Mask, rows: list[slice], cols: list[slice]) -> NDArray[np.float64]:
    """For each row and column of slices, the share of its pixels that are set."""
    strips = np.array([mask[part].mean(axis=0) for part in rows])
    return np.array([strips[:, part].mean(axis=1) for part in cols]).T


def _is_clear(shares: NDArray[np.float64]) -> bool:
    return bool(((shares < 0.15) | (shares > 0.85)).all())


def _marked(wall_grid: WallGrid, hues: list[Mask]) -> WallGrid:
    """A green cell is the start and a red cell the goal; a third colour stands in for either."""
    green, red, other = hues
    if other.sum() == 1 and green.any() != red.any():
        green, red, other = (
            green | (other & ~green.any()),
            red | (other & ~red.any()),
            other & False,
        )
    green, red, other = (
        green & (green.sum() == 1),
        red & (red.sum() == 1),
        other | (green & (green.sum() > 1)) | (red & (red.sum() > 1)),
    )
    for cell in first_cells(other):
        wall_grid.unknown[cell] = CpmazeError(
            f"cell {show(cell)} is coloured; only one green start and one red goal may be, "
            "or the cells that --start and --goal name"
        )
    wall_grid.mark(green, red)
    return wall_grid

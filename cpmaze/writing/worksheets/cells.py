"""The grid of a colour maze as shapes, in units of CELL."""

from __future__ import annotations

import zlib
from collections.abc import Collection, Sequence
from dataclasses import replace

from cpmaze.errors import CpmazeError
from cpmaze.puzzle.geometry import SQUARE, Geometry
from cpmaze.puzzle.grid import Cell, Fence
from cpmaze.puzzle.rules import HOLE, Puzzle
from cpmaze.writing.graphics.palette import mix
from cpmaze.writing.graphics.scene import INK, PAPER, Disc, Group, Polygon, Polyline, Shape, Stamp
from cpmaze.writing.options import OutputOptions
from cpmaze.writing.worksheets.looks import Look, looks
from cpmaze.writing.worksheets.outlines import (
    CELL,
    centre,
)
from cpmaze.writing.worksheets.solution_fill import enclosed
from cpmaze.writing.worksheets.start_and_goal import end_markers, halos

MAX_DRAWN_SIDE = 512
TINTS, GREY_TINT = ("#0c8599", "#7048e8", "#2f9e44", "#d6336c", "#1c7ed6", "#f5b800"), "#4a4a50"
HIGHLIGHTER, GREY_HIGHLIGHTER = "#8fdcf5", "#c2c2c6"


def grid_shapes(
    puzzle: Puzzle,
    style: OutputOptions,
    path: Sequence[Cell] = (),
    bright: Collection[Cell] | None = None,
    least: float = 0,
    beads: bool = False,
) -> list[Shape]:
    """Cells outside `bright`, or else outside the path, are faded so that those stand out.

    `least` is the smallest size of text for the signs of the ends. `beads` repeat the symbols on
    top of the path, for a reader who is learning the rule.
    """
    if max(puzzle.size) > MAX_DRAWN_SIDE:
        raise CpmazeError(
            f"a {puzzle.size} colour maze is past the limit for pictures, "
            f"{MAX_DRAWN_SIDE}x{MAX_DRAWN_SIDE}"
        )
    palette, geometry = looks(puzzle, style), puzzle.geometry
    figures = enclosed(path, geometry) if bright is None else []
    if bright is None and path:
        bright = set(path)
    # A line would hide labels and pictures, so there it is a highlighter's stroke beneath them.
    highlighted = bool(puzzle.tiles) and not figures
    faded = [look.faded(0.6 if highlighted else 0.74) for look in palette]
    grounds, marks = _cells(puzzle, palette, faded, bright, set(path))
    if highlighted:
        solution = _highlight(
            puzzle, palette, path, GREY_HIGHLIGHTER if style.is_grey else HIGHLIGHTER
        )
    else:
        tint = GREY_TINT if style.is_grey else TINTS[zlib.crc32(puzzle.paint) % len(TINTS)]
        solution = _traced(path, figures, tint, max(puzzle.size), geometry)
    for cell in path if beads and not highlighted else ():
        look, (x, y) = palette[puzzle.color(cell)], centre(cell, geometry)
        solution += [
            Disc(x, y, CELL * 0.36, look.fill, INK, CELL * 0.05),
            *look.mark(x, y, CELL * 0.8),
        ]
    ends, tags = end_markers(puzzle, palette, style, least)
    layers = {
        "cells": grounds + ([] if path else halos(puzzle, style)),
        "symbols": marks,
        "solution": solution,
        "ends": ends,
        **({"fences": _fences(puzzle.fences, least, geometry)} if puzzle.fences else {}),
        **({"tags": tags} if tags else {}),
    }
    return [Group(name, shapes) for name, shapes in layers.items()]


def path_line(
    path: Sequence[Cell], width: float, color: str = INK, geometry: Geometry = SQUARE
) -> list[Shape]:
    ways = [None, *map(geometry.direction, path, path[1:]), None]
    corners = [centre(cell, geometry) for i, cell in enumerate(path) if ways[i] != ways[i + 1]]
    return [Polyline(corners, color, width)] if len(path) > 1 else []


def _cells(
    puzzle: Puzzle,
    palette: list[Look],
    faded: list[Look],
    bright: Collection[Cell] | None,
    bare: Collection[Cell],
) -> tuple[list[Shape], list[Shape]]:
    stamps = [
        [((look.ground(0, 0, CELL),), tuple(look.mark(0, 0, CELL))) for look in shade]
        for shade in (faded, palette)
    ]
    grounds: tuple[list[Shape], list[Shape]] = [], []
    marks: list[Shape] = []
    for cell, color in zip(puzzle.size.cells(), puzzle.paint, strict=True):
        if color != HOLE:
            is_bright = bright is None or cell in bright
            (ground, mark), (x, y) = stamps[is_bright][color], centre(cell, puzzle.geometry)
            grounds[is_bright].append(Stamp(ground, x, y))
            if cell not in bare:
                marks.append(Stamp(mark, x, y))
    return grounds[0] + grounds[1], marks  # bright borders lie over faded ones


def _traced(
    path: Sequence[Cell], figures: list[Sequence[Cell]], tint: str, side: int, geometry: Geometry
) -> list[Shape]:
    corners = [[centre(cell, geometry) for cell in figure] for figure in figures]
    if len(figures) > 1:
        # Bold pixels under a fine line make a letter whole, with its slits closed.
        return [
            *(Polygon(c, tint, tint, CELL * 0.9) for c in corners),
            *path_line(path, CELL * 0.2, INK, geometry),
        ]
    line = path_line(path, CELL * min(0.55, 0.22 + side / 200), INK, geometry)
    return [*(Polygon(c, mix(tint, PAPER, 0.5)) for c in corners), *line]


def _highlight(
    puzzle: Puzzle, palette: list[Look], path: Sequence[Cell], color: str
) -> list[Shape]:
    """The dark edge keeps two stretches apart where they run side by side."""
    width = CELL * (0.66 if all(tile.kind == "label" for tile in puzzle.tiles) else 0.76)
    shapes = path_line(path, width + CELL * 0.1, mix(color, INK, 0.6), puzzle.geometry)
    shapes += path_line(path, width, color, puzzle.geometry)
    for cell in path:
        look = palette[puzzle.color(cell)]
        side = CELL * (1 if look.tile.kind == "label" else 0.73)  # a picture's corners stay inside
        ink = INK if look.tile.painted else look.ink
        shapes += replace(look, fill=color, ink=ink).mark(*centre(cell, puzzle.geometry), side)
    return shapes


def _fences(fences: Collection[Fence], least: float, geometry: Geometry) -> list[Shape]:
    """Rails between posts, on a white casing that parts them from dark cells."""
    width = min(CELL * 0.24, max(CELL * 0.14, least * 0.3))
    sides = (sorted(geometry.side(*fence) or ()) for fence in sorted(fences))
    rails = [[(x * CELL, y * CELL) for x, y in side] for side in sides]
    posts = sorted({post for rail in rails for post in rail})
    return [
        *(Polyline(rail, PAPER, width * 1.7) for rail in rails),
        *(Polyline(rail, INK, width) for rail in rails),
        *(Disc(*post, width * 0.8, INK) for post in posts),
    ]

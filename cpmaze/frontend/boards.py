"""The option `board`: a text grid, a picture or a shape's name."""

from __future__ import annotations

import os
from pathlib import Path

import numpy as np
from PIL import Image

from cpmaze.errors import CpmazeError, quote
from cpmaze.files.disk import PathLike, is_picture
from cpmaze.files.pictures import open_picture
from cpmaze.files.text import opened, plain_text
from cpmaze.frontend.pins import colors_under_tiles
from cpmaze.puzzle.colors import letters
from cpmaze.puzzle.geometry import Geometry
from cpmaze.puzzle.grid import Size
from cpmaze.puzzle.problem import Board
from cpmaze.puzzle.rules import Rule
from cpmaze.reading.boards import parse_board
from cpmaze.reading.report import OnRead, ReadReport
from cpmaze.reading.workbooks.reader import file_text
from cpmaze.routes.shapes import FIGURES, figure_picture
from cpmaze.routes.silhouette import cover_of, figure_of, zoom_into

DEFAULT_SIZE = Size(20, 20)
PIXEL_ART = 40  # with no size given, a picture up to this side has a cell for each pixel


def as_board(
    board: Board | PathLike,
    size: Size | None,
    rule: Rule,
    geometry: Geometry,
    on_read: OnRead | None,
) -> Board:
    if isinstance(board, Board):
        return _of_size(board, size)
    if not isinstance(board, str | os.PathLike):
        raise CpmazeError(f"a board is a file, a shape's name or a Board, not {quote(board)}")
    if isinstance(board, str) and board.isalpha() and not Path(board).exists():
        if board.lower() not in FIGURES:
            raise CpmazeError(
                f"the board {quote(board)} is no file, nor one of {', '.join(FIGURES)}"
            )
        return _fill(figure_picture(board.lower()), size or DEFAULT_SIZE, geometry)
    with opened(board) as data:
        if not is_picture(data):
            report = ReadReport()
            laid = _text_board(file_text(data, report), rule, report)
            if on_read:
                on_read(report)
            return _of_size(laid, size)
        figure = figure_of(open_picture(data, 8192))
        if size is None and max(figure.size) <= PIXEL_ART:
            return _with_cells(np.asarray(figure) > 0)
        return _fill(figure, size or DEFAULT_SIZE, geometry)


def _text_board(text: str, rule: Rule, report: ReadReport) -> Board:
    """A board that was written for colours does for tiles too, if it names none of them."""
    colors, signs = colors_under_tiles(rule), letters(rule.colors)
    try:
        board = Board(*parse_board(text, rule.colors, report))
    except CpmazeError as error:
        signs = letters(colors)
        try:
            board = Board(*parse_board(text, colors, report))
        except CpmazeError:
            raise error from None
        if {signs[color] for color in board.pins.values()} & set(map(str.upper, rule.colors)):
            raise error from None
    if meanings := [
        f"{signs[color]} is {plain_text(rule.colors[color])}"
        for color in sorted(set(board.pins.values()))
        if colors and signs[color] != rule.colors[color]
    ]:
        report.notes.append(", ".join(meanings))
    return board


def _of_size(board: Board, size: Size | None) -> Board:
    if size not in (None, board.size):
        raise CpmazeError(f"the board is {board.size}, but --size is {size}; leave --size out")
    return board


def _fill(figure: Image.Image, size: Size, geometry: Geometry) -> Board:
    """The figure as large as it fits, in the middle."""
    figure = figure.crop(figure.getbbox())
    cover, (top, left) = cover_of(figure, zoom_into(figure, size, geometry), size, geometry)
    (rows, cols), cells = cover.shape, np.zeros(size, bool)
    cells[top : top + rows, left : left + cols] = cover >= 0.4 * cover.max()
    return _with_cells(cells)


def _with_cells(cells: np.ndarray) -> Board:
    return Board(Size(*cells.shape), frozenset((r, c) for r, c in np.argwhere(~cells).tolist()))

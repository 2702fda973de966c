"""Read a route, or somebody's answer, whichever way it is written."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import replace

from cpmaze.errors import CpmazeError, Term
from cpmaze.files.disk import PathLike
from cpmaze.files.text import opened
from cpmaze.puzzle.colors import as_colors
from cpmaze.puzzle.geometry import SQUARE, as_geometry
from cpmaze.puzzle.grid import MAX_BUILD_SIDE, Cell, Size, SizeLike, as_size, show
from cpmaze.puzzle.route import Route, check_cells, check_fits
from cpmaze.reading.color_files.own_lines import is_ours
from cpmaze.reading.report import OnRead, ReadReport
from cpmaze.reading.route_files.drawing import read_drawing
from cpmaze.reading.route_files.listing import MAX_CELLS, Convention, Listing
from cpmaze.reading.route_files.moves import read_moves
from cpmaze.reading.route_files.names import read_names
from cpmaze.reading.route_files.pairs import read_pairs
from cpmaze.reading.route_files.records import read_records
from cpmaze.reading.route_files.remarks import check_remarks, stated_convention, stated_geometry
from cpmaze.reading.route_files.sheet import read_sheet
from cpmaze.reading.route_files.table import read_table
from cpmaze.reading.tokens.document import Document
from cpmaze.reading.workbooks.reader import file_text

MAX_CHARACTERS = 16 * MAX_CELLS
COLORS_COMMENT = re.compile(r"# ?colou?rs ?:(.*)", re.I)
SIZE_COMMENT = re.compile(r"# ?size: ?(\d{1,3})(?:x(\d{1,3}))?")


def read_route(
    path: PathLike,
    *,
    size: SizeLike | None = None,
    one_based: bool = False,
    xy: bool = False,
    geometry: str | None = None,
    on_read: OnRead | None = None,
) -> Route:
    """Read a route from a file, or from standard input for "-". docs/formats.md has the kinds.

    With `size`, the route must fit that grid, which becomes its frame. A `geometry` replaces the
    file's own. `on_read` is told what was understood.
    """
    grid, report = None if size is None else as_size(size), ReadReport()
    convention = Convention(one_based, xy, None if geometry is None else as_geometry(geometry))
    with opened(path) as data:
        text = file_text(data, report, fills=False)
        if is_ours(text):
            raise CpmazeError("this is a colour maze; for its route, give its .json file")
        listing = parse_cells(text, convention, report=report)
        steps = convention.geometry or listing.geometry or SQUARE
        if one_based and listing.frame is None:
            _check_one_based(listing)
        check_cells(listing.cells, listing.places, steps)
        room = grid or Size(MAX_BUILD_SIDE, MAX_BUILD_SIDE)
        try:
            check_fits(listing.cells, room, listing.places)
        except CpmazeError as error:
            advice = _swap_advice(text, room, convention)
            raise CpmazeError(error, Term(advice)) from None
    frame = listing.frame or _stated_frame(report, listing)
    colors = _stated_colors(report)
    if on_read:
        on_read(report)
    return Route(listing.cells, grid or frame, colors, steps)


def parse_cells(
    text: str, convention: Convention, start: Cell | None = None, report: ReadReport | None = None
) -> Listing:
    """The cells of a text, in order. `start` is where moves begin if the text does not say."""
    if len(text) > MAX_CHARACTERS:
        raise CpmazeError(f"it is past the limit for a route, {MAX_CHARACTERS} characters")
    document = Document(text, report)
    own = stated_geometry(document)
    convention = replace(convention, geometry=own or convention.geometry)
    listing = _read(document, convention, start)
    if listing.frame is None and (stated := stated_convention(document, convention)) != convention:
        listing = _read(document, stated, start)
    listing.geometry, told = listing.geometry or own, document.report
    check_remarks(document, listing, listing.geometry or convention.geometry or SQUARE)
    if listing.geometry:
        told.notes.append(f"it was drawn for the geometry {listing.geometry}")
    told.kind, told.size = f"{listing.kind} ({len(listing.cells)} cells)", listing.frame
    told.starts, told.goals = listing.cells[:1], listing.cells[-1:]
    return listing


def _read(document: Document, convention: Convention, start: Cell | None) -> Listing:
    """Each kind gives None, and passes over nothing, if the document is not of that kind."""
    return (
        read_records(document, convention, start)
        or read_drawing(document, convention.geometry or SQUARE, start)
        or read_names(document, start)
        or read_moves(document, convention, start)
        or read_sheet(document)
        or read_table(document, convention)
        or read_pairs(document, convention)
    )


def _swap_advice(text: str, grid: Size, given: Convention) -> str:
    """A drawing, or a table with a header, is the same either way, and gets no advice."""
    first, flags = ("row", "without --xy") if given.xy else ("column", "with --xy")
    with suppress(CpmazeError):
        for one_based in sorted({given.one_based, True}):
            swapped = parse_cells(text, replace(given, one_based=one_based, xy=not given.xy)).cells
            if not all(map(grid.holds, swapped)):
                continue
            if one_based == given.one_based:
                return f"; if the file gives the {first} first, it fits {flags}"
            if swapped != parse_cells(text, replace(given, one_based=True)).cells:
                return (
                    f"; if the file gives the {first} first, it fits {flags} and with --one-based"
                )
    return ""


def _stated_frame(report: ReadReport, listing: Listing) -> Size | None:
    """The grid in a comment such as `# size: 12x8`, if the route fits it."""
    for number, text in report.passed_over.items():
        if found := SIZE_COMMENT.fullmatch(text):
            size = Size(*map(int, found.groups(found[1])))
            if max(size) <= MAX_BUILD_SIDE and all(map(size.holds, listing.cells)):
                report.size = size
                del report.passed_over[number]
                return size
    return None


def _stated_colors(report: ReadReport) -> tuple[str, ...] | None:
    """Those in a comment such as `# colors: 5`, which a spreadsheet may have put in quotes."""
    for number, text in report.passed_over.items():
        if found := COLORS_COMMENT.fullmatch(text.replace('"', "")):
            with suppress(CpmazeError):
                colors = as_colors(found[1].strip(" \t,;"))
                report.notes.append(f"it was drawn for {', '.join(colors)}")
                del report.passed_over[number]
                return colors
    return None


def _check_one_based(listing: Listing) -> None:
    for (row, col), place in zip(listing.cells, listing.places, strict=True):
        if min(row, col) < 0:
            raise CpmazeError(
                f"{place}: {show((row + 1, col + 1))} is outside the grid: "
                "with --one-based, rows and columns count from 1"
            )

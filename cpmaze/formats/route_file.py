"""Read a route, or somebody's answer, whichever way it is written; and write one."""

from __future__ import annotations

from cpmaze.errors import CpmazeError, reading
from cpmaze.formats.files import PathLike, read_bytes, source_name
from cpmaze.formats.route_kinds.drawing import read_drawing
from cpmaze.formats.route_kinds.listing import MAX_CELLS, Convention, Listing
from cpmaze.formats.route_kinds.moves import read_moves
from cpmaze.formats.route_kinds.pairs import read_pairs
from cpmaze.formats.route_kinds.records import read_records
from cpmaze.formats.route_kinds.sheet import read_sheet
from cpmaze.formats.text import decode, parse_json, split_lines, tidy, without_declaration
from cpmaze.puzzle.grid import MAX_BUILD_SIDE, Cell, Size, SizeLike, as_size, show
from cpmaze.puzzle.route import Route, check_fits, check_route

MAX_CHARACTERS = 16 * MAX_CELLS


def read_route(
    path: PathLike, *, size: SizeLike | None = None, one_based: bool = False, xy: bool = False
) -> Route:
    """Read a route from a file, or from standard input for "-". docs/formats.md has the kinds.

    With `size`, the route must fit that grid, which becomes its frame.
    """
    grid = None if size is None else as_size(size)
    with reading(source_name(path)):
        listing = parse_cells(decode(read_bytes(path)), Convention(one_based, xy))
        if one_based and listing.frame is None:
            _check_one_based(listing)
        check_route(listing.cells, listing.places)
        largest = Size(MAX_BUILD_SIDE, MAX_BUILD_SIDE)
        check_fits(listing.cells, grid or largest, listing.places)
        return Route(listing.cells, grid or listing.frame)


def parse_cells(text: str, convention: Convention, start: Cell | None = None) -> Listing:
    """The cells of a text, in order. `start` is where moves begin if the text does not say."""
    if len(text) > MAX_CHARACTERS:
        raise CpmazeError(f"it is past the limit for a route, {MAX_CHARACTERS} characters")
    text = without_declaration(tidy(text))
    broken_json = None
    if text.lstrip().startswith(("[", "{")):
        try:
            value = parse_json(text)
        except CpmazeError as error:
            broken_json = error  # it may still be an array in some other language
        else:
            if not (isinstance(value, list) and value and all(type(v) is int for v in value)):
                return read_records(value, convention)
    if broken_json and any(text.count(a) != text.count(b) for a, b in ("[]", "{}")):
        raise broken_json
    lines = split_lines(text)
    return (
        read_drawing(lines)
        or read_moves(lines, convention, start)
        or read_sheet(lines)
        or read_pairs(lines, convention)
    )


def route_lines(route: Route) -> str:
    return "".join(f"{row},{col}\n" for row, col in route)


def _check_one_based(listing: Listing) -> None:
    for (row, col), place in zip(listing.cells, listing.places, strict=True):
        if min(row, col) < 0:
            raise CpmazeError(
                f"{place}: {show((row + 1, col + 1))} is outside the grid: "
                "with --one-based, rows and columns count from 1"
            )

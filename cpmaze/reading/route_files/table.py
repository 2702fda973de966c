"""Routes as a table whose header names the columns."""

from __future__ import annotations

import re

from cpmaze.errors import quote
from cpmaze.reading.route_files.listing import Convention, Listing
from cpmaze.reading.route_files.pairs import NAMED, NUMBER, cells_in, is_blank
from cpmaze.reading.route_files.remarks import ONE_BASED, between_remarks
from cpmaze.reading.tokens.document import Document
from cpmaze.reading.tokens.lines import Line, axis_of, fields, separator_of, whole_number

ORDER_NAMES = ("step", "order", "seq", "sequence", "schritt")
MAX_LINES_ABOVE = 50


def read_table(document: Document, convention: Convention) -> Listing | None:
    """None if no header stands above the cells."""
    content = [line for line in document.content if not is_blank(line)]
    cells = (line.number for line in content[:MAX_LINES_ABOVE] if cells_in(line.text, convention))
    first_cell = next(cells, MAX_LINES_ABOVE)
    for header in document.lines[:MAX_LINES_ABOVE]:
        if header.number <= first_cell and (names := _names(header, convention)):
            break
    else:
        return None
    below = [
        ln for ln in content if ln.number > header.number and ln.text.strip() != header.text.strip()
    ]
    width = len(names)
    rows = between_remarks(
        below,
        lambda line: (
            line is below[0] or len(NUMBER.findall(line.text)) > 1 or _is_filled(line, width)
        ),
    )
    if not below and re.search(r"\d", header.text):
        return None
    document.pass_over_all_but([header, *rows, *filter(is_blank, document.content)])
    return _read_rows(names, rows, convention)


def _names(line: Line, convention: Convention) -> list[str] | None:
    """The fields of a line that names both axes. NumPy writes it as a comment."""
    if len(line.text) > 2000 or cells_in(line.text, convention):
        return None
    text = line.text if re.match(r"\s*#[,;\t]", line.text) else line.text.lstrip("# ")
    text = re.split(r"\s#\s", text)[0]
    for separator in (separator_of([line]), None):
        names = fields(Line(line.number, text), separator)
        axes = [axis_of(name) for name in names]
        in_prose = separator is None and (len(names) > 4 or re.search("[:(]", text))
        if {0, 1} <= set(axes) and not in_prose and not any(map(NAMED.fullmatch, names)):
            return names
    return None


def _is_filled(line: Line, width: int) -> bool:
    return sum(map(bool, fields(line, separator_of([line]) or ","))) >= width


def _read_rows(names: list[str], rows: list[Line], convention: Convention) -> Listing:
    columns = [_column(names, axis) for axis in (0, 1)]
    if any(ONE_BASED.search(names[i]) or "from 1" in names[i] for i in columns):
        convention = Convention(one_based=True)
    elif any(re.search(r"(0|zero)[- ]?(based|indexed)", names[i]) for i in columns):
        convention = Convention()
    order = next((i for i, name in enumerate(names) if name.lower() in ORDER_NAMES), None)
    separator, width = separator_of(rows), len(names)
    found = []
    for line in rows:
        row = fields(line, separator)
        if separator is None or len(row) == 1:
            row = NUMBER.findall(line.text) if cells_in(line.text, convention) else row
            row = row[len(row) == width + 1 :]  # a printed data frame has an unnamed index
        row = [field.strip("()[]") for field in row] + [""] * width
        first, second = (whole_number(row[column]) for column in columns)
        if first is None or second is None or any(row[width:]):
            raise line.error(
                f"{quote(line.text.strip())} is not a cell under {quote(','.join(names))}"
            )
        step = 0 if order is None else whole_number(row[order])
        found.append((step, convention.cell(first, second, named=True), line))
    if all(step is not None for step, _, _ in found):
        found.sort(key=lambda item: item[0] or 0)
    listing = Listing(f"a table with rows under {quote(names[columns[0]])}")
    for _, cell, line in found:
        listing.add(cell, line.place)
    return listing


def _column(names: list[str], axis: int) -> int:
    """Where two names fit one axis, as in `i,row,col`, the one beside the other axis counts."""
    axes = [axis_of(name) for name in names]
    fitting = [i for i, found in enumerate(axes) if found == axis]
    return next((i for i in fitting if 1 - axis in axes[max(0, i - 1) : i + 2]), fitting[0])

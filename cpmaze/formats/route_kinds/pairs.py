"""Routes as pairs of numbers, in any punctuation, and as tables with a header."""

from __future__ import annotations

import re

from cpmaze.errors import quote
from cpmaze.formats.route_kinds.listing import Convention, Listing, axis_of
from cpmaze.formats.text import Line, fields, separator_of, whole_number, without_comment

# A dash is a minus sign only where it cannot be punctuation between two numbers or cells.
NUMBER = re.compile(r"(?:(?<![\d)\]-])-)?\d+(?:\.\d+)?(?:[eE][-+]\d+)?")
PUNCTUATION = re.compile(r"[\s,;:.|/\\()\[\]{}\"'<>=_*+~&\u2022\u2190-\u21ff\u27f6\u2794-]*")
NAMED = re.compile(r"([^\W\d_]+)[\"']?\s*[=:]?\s*(-?\d+)")
WORDS = re.compile(r"mesh(?=[_ -]?\d)|\b(?:start|goal|end|finish|route|path|step|then|to)\b", re.I)
RESEMBLES_CELL = re.compile(
    r"""mesh[_\d]
    | \(\s*\d+\s*,                  # (1,
    | ^\W*\d+\s*[,;\t]\s*\w        # 1,O
    | ^\s*\S+\s*[,;\t]\s*\d+\W*$   # one,0
    | \#(?:N/A|\S+[!?])            # a spreadsheet's error
    | ^\W*\w{1,2}\W+\d+\W*$        # l 0
    | \d[\s,;_]+\d+\W*$            # msh_1_0
    """,
    re.I | re.X,
)
ORDER_NAMES = ("step", "order", "seq", "sequence", "schritt")


def read_pairs(lines: list[Line], convention: Convention) -> Listing:
    content = [line for line in map(without_comment, lines) if not is_blank(line)]
    for position, line in enumerate(lines):
        if header := _header(line, [other for other in content if other.number > line.number]):
            for above in map(without_comment, lines[:position]):
                if not is_blank(above) and cells_in(above.text, convention):
                    raise above.error(f"cells stand above the header on {line.place}")
            return _read_table(*header, convention)
        if position > 50 or cells_in(without_comment(line).text, convention):
            break
    listing = Listing()
    content = skip_titles(content)
    if content and content[0].text == ",0,1" and _is_numbered(content[1:]):
        del content[0]  # pandas' header for columns with no names
    numbered = _is_numbered(content)
    for line in content:
        cells = cells_in(line.text, convention, numbered)
        if cells is None:
            raise line.error(f"{quote(line.text.strip())} is not a cell; write it as row,col")
        for position, cell in enumerate(cells, 1):
            listing.add(cell, line.place if len(cells) == 1 else f"{line.place}, cell {position}")
    return listing


def cells_in(
    text: str, convention: Convention, numbered: bool = False
) -> list[tuple[int, int]] | None:
    """The cells on a line, or None if anything on it is not part of one."""
    mesh = "mesh" in text.lower()  # these names are mesh_ROW_COL by definition
    text = WORDS.sub(" ", text)
    named = NAMED.findall(text)
    if named and len(named) % 2 == 0 and PUNCTUATION.fullmatch(NAMED.sub("", text)):
        pairs = [
            {axis_of(name): whole_number(value) for name, value in named[i : i + 2]}
            for i in range(0, len(named), 2)
        ]
        values = [pair.get(axis) for pair in pairs for axis in (0, 1)]
    elif PUNCTUATION.fullmatch(NUMBER.sub("", text)):
        named = []
        values = [whole_number(word) for word in NUMBER.findall(text)][numbered:]
    else:
        return None
    numbers = [value for value in values if value is not None]
    if len(numbers) < len(values) or len(numbers) % 2:
        return None
    return [
        convention.cell(a, b, bool(named) or mesh)
        for a, b in zip(numbers[::2], numbers[1::2], strict=True)
    ]


def is_blank(line: Line) -> bool:
    return bool(PUNCTUATION.fullmatch(line.text))


def is_title(line: Line) -> bool:
    """Whether a line has real words, and cannot be a mistyped cell."""
    wordy = re.search(r"[^\W\d_]{3}|[\u3040-\ud7af]", line.text)
    return (
        bool(wordy)
        and not RESEMBLES_CELL.search(line.text)
        and not cells_in(line.text, Convention())
    )


def skip_titles(lines: list[Line]) -> list[Line]:
    first = next((i for i, line in enumerate(lines) if not is_title(line)), len(lines))
    # With nothing after them, they were not titles.
    if not 0 < first < len(lines):
        return lines
    if re.fullmatch(r"\W*\w+\W*[,;\t]\W*\w+\W*", lines[first - 1].text):
        raise lines[first - 1].error(
            f"the header {quote(lines[first - 1].text)} does not say which column is the row; "
            "name the columns row,col or x,y"
        )
    return lines[first:]


def _is_numbered(lines: list[Line]) -> bool:
    """Whether each line is a running number and one cell."""
    rows = [NUMBER.findall(line.text) for line in lines]
    counts = [whole_number(row[0]) for row in rows if len(row) == 3]
    return len(rows) > 1 and counts in (list(range(len(rows))), list(range(1, len(rows) + 1)))


def _header(line: Line, below: list[Line]) -> tuple[list[str], list[Line]] | None:
    """A line that names both axes, and the rows under it. NumPy writes it as a comment."""
    if len(line.text) > 2000:
        return None
    text = line.text if re.match(r"\s*#[,;\t]", line.text) else line.text.lstrip("# ")
    for separator in (separator_of([line]), None):
        names = fields(Line(line.number, text), separator)
        axes = [axis_of(name) for name in names]
        in_prose = separator is None and len(names) > 4
        if (
            axes.count(0)
            and axes.count(1)
            and not in_prose
            and not any(map(NAMED.fullmatch, names))
        ):
            return names, [row for row in below if row.text.strip() != line.text.strip()]
    return None


def _read_table(names: list[str], rows: list[Line], convention: Convention) -> Listing:
    columns = [_column(names, axis) for axis in (0, 1)]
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
    listing = Listing()
    for _, cell, line in found:
        listing.add(cell, line.place)
    return listing


def _column(names: list[str], axis: int) -> int:
    """Where two names fit one axis, as in `i,row,col`, the one beside the other axis counts."""
    axes = [axis_of(name) for name in names]
    fitting = [i for i, found in enumerate(axes) if found == axis]
    return next((i for i in fitting if 1 - axis in axes[max(0, i - 1) : i + 2]), fitting[0])

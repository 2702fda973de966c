"""The map files of the MovingAI benchmarks."""

from __future__ import annotations

import re

import numpy as np

from cpmaze.errors import quote
from cpmaze.puzzle.grid import check_readable
from cpmaze.reading.tokens.cells import GridRow
from cpmaze.reading.tokens.document import Document
from cpmaze.reading.tokens.lines import Line
from cpmaze.reading.tokens.prose import pass_over_prose
from cpmaze.reading.tokens.table import size_of
from cpmaze.reading.wall_files.wall_grid import WallGrid, thick_grid

WALLS, FLOORS = "@OTW", ".GS"


def read_moving_ai(document: Document) -> WallGrid | None:
    """None if the document is not such a map."""
    lines = [Line(number, text.strip()) for number, text in document.lines if text.strip()]
    top = next((i for i, ln in enumerate(lines[:20]) if re.fullmatch(r"type\s+\w+", ln.text)), None)
    if top is None:
        return None
    head = [line.text.split() for line in lines[top : top + 4]]
    told = {words[0]: words[1] for words in head if len(words) == 2}
    sides = [told.get(key, "") for key in ("height", "width")]
    if head[-1] != ["map"] or not all(re.fullmatch(r"\d{1,9}", side) for side in sides):
        raise lines[top].error("a MovingAI map begins with the lines type, height, width and map")
    size = check_readable(*map(int, sides))
    rows = [GridRow(line, line.text) for line in lines[top + 4 : top + 4 + size.rows]]
    for row in rows:
        if found := re.search(f"[^{WALLS}{FLOORS}]", row.line.text):
            raise row.line.error(
                f"{quote(found[0])} in column {found.start()} is neither a wall (@) nor open (.)"
            )
    if size_of(rows) != size:
        raise lines[top + 1].error(f"the header says {size}, but the map is {size_of(rows)}")
    pass_over_prose(document, lines[:top] + lines[top + 4 + size.rows :], rows)
    grid = np.frombuffer("".join(row.line.text for row in rows).encode(), np.uint8).reshape(size)
    return thick_grid("a MovingAI map", "@, O, T and W", np.isin(grid, list(WALLS.encode())))

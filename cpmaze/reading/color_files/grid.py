"""Other people's colour mazes: colour text, and plain grids of letters, names or numbers."""

from __future__ import annotations

from cpmaze.errors import CpmazeError, quote, reading
from cpmaze.files.repeats import with_repeats
from cpmaze.puzzle.colors import MAX_STORED_COLORS, ColorsLike
from cpmaze.puzzle.fences import as_fences, check_fences
from cpmaze.puzzle.geometry import SQUARE, Geometry, as_geometry
from cpmaze.puzzle.grid import (
    MAX_READ_SIDE,
    Cell,
    Fence,
    Size,
    check_inside,
    show,
)
from cpmaze.puzzle.maze import Maze
from cpmaze.puzzle.rules import HOLE, MAX_SEQUENCE, Puzzle
from cpmaze.reading.color_files.fillers import check_filler
from cpmaze.reading.color_files.header import check_is_row, may_be_header
from cpmaze.reading.color_files.own_lines import is_ours, own_maze, take_own_lines
from cpmaze.reading.color_files.rows import read_color_rows
from cpmaze.reading.color_files.tiles import drawn_as
from cpmaze.reading.color_files.words import HOLES, spell, split_sequence
from cpmaze.reading.report import ReadReport
from cpmaze.reading.tokens.cells import GridRow, emoji_color
from cpmaze.reading.tokens.document import Document
from cpmaze.reading.tokens.lines import Line
from cpmaze.reading.tokens.statements import Statements, check_no_lost_end
from cpmaze.reading.tokens.table import size_of

USED = ("colors", "sequence", "repeats", "start", "goal", "fences", "geometry")
MAX_STATES = 8 * MAX_READ_SIDE**2


def parse_grid(
    text: str,
    report: ReadReport,
    colors: ColorsLike | None,
    start: Cell | None,
    goal: Cell | None,
    geometry: Geometry | None = None,
) -> Maze | Puzzle:
    """Arguments override the file's own `colors:`, `sequence:`, `start:`, `goal:` and
    `geometry:` lines."""
    rest, own = take_own_lines(text)
    puzzle = _puzzle(Document(rest, report), own.get("drawn as"), colors, start, goal, geometry)
    for line in own.values():
        report.passed_over.pop(line.number, None)
    if is_ours(text) and len(puzzle.starts) == len(puzzle.goals) == 1:
        return own_maze(puzzle, own)
    report.passed_over |= {n: f"{key}: {t}" for key, (n, t) in own.items() if key != "drawn as"}
    return puzzle


def _puzzle(
    document: Document,
    tiles: Line | None,
    colors: ColorsLike | None,
    start: Cell | None,
    goal: Cell | None,
    geometry: Geometry | None,
) -> Puzzle:
    statements = Statements()
    rows, names, stated = read_color_rows(document, statements, colors, bool(start or goal))
    size, geometry = size_of(rows), _geometry(rows, statements.get("geometry"), geometry)
    doubtful = stated and not statements and size.rows > 1 and may_be_header(rows[0])
    paint, words = _paint(rows, holes=set(HOLES) - {name.lower() for name in names})
    spelled, shown = spell(names, words, required=stated)
    declared = {word: emoji_color(shown.get(word, word)).lower() for word in spelled}
    for word in words:
        if word not in declared:
            check_filler(word, declared, rows)
    # The colours are numbered in the order in which they were named.
    met, words = words, list(dict.fromkeys([*spelled, *words]))
    paint = paint.translate(bytes.maketrans(bytes(range(len(met))), bytes(map(words.index, met))))
    labels = tuple(shown.get(word, _label(word)) for word in words)
    if colors is None and {"colors", "sequence"} <= statements.keys():
        spelled = _among(statements["sequence"], spelled, names)
    sequence = tuple(map(words.index, spelled))
    most = min(MAX_SEQUENCE, MAX_STATES // size.area)
    if not 2 <= len(sequence) <= most:
        raise CpmazeError(f"the colour sequence must have 2 to {most} colours, not {len(sequence)}")
    if unused := [labels[color] for color in dict.fromkeys(sequence) if color not in paint]:
        document.report.notes.append(f"no cell is {' or '.join(map(quote, unused[:4]))}")
    starts = _end(document, size, paint, "start", start or statements.cell("start"))
    goals = _end(document, size, paint, "goal", goal or statements.cell("goal"))
    if starts and (found := paint[size.number(starts[0])]) != sequence[0]:
        raise CpmazeError(
            f"the start {show(starts[0])} is {quote(labels[found])}, "
            f"but the sequence begins with {quote(labels[sequence[0]])}"
        )
    bottom = ((size.rows - 1, col) for col in range(size.cols))
    starts = starts or [cell for cell in bottom if paint[size.number(cell)] == sequence[0]]
    goals = goals or [(0, col) for col in range(size.cols) if paint[col] != HOLE]
    fences = (
        _fences(statements["fences"], size, geometry) if "fences" in statements else frozenset()
    )
    statements.pass_over_others(document, USED)
    puzzle = Puzzle(
        size, paint, labels, sequence, tuple(starts), frozenset(goals), fences, geometry=geometry
    )
    if doubtful:
        check_is_row(rows[0], puzzle)
    puzzle = drawn_as(puzzle, words, tiles)
    if line := statements.get("repeats"):
        with reading(line.place):
            return with_repeats(puzzle, line.text)
    return with_repeats(puzzle, None) if tiles else puzzle


def _geometry(rows: list[GridRow], line: Line | None, given: Geometry | None) -> Geometry:
    """Rows that are indented in turn show hexagons."""
    if line and not given:
        with reading(line.place):
            given = as_geometry(line.text)
    indents = [len(row.line.text) - len(row.line.text.lstrip(" ")) for row in rows]
    even, odd = set(indents[::2]), set(indents[1::2])
    is_spaced = all(row.line.text.split() == list(row.cells) for row in rows[:3])
    if len(rows) > 2 and is_spaced and len(even) == len(odd) == 1 and even != odd:
        if given is None and len({len(cell) for row in rows[:2] for cell in row.cells}) == 1:
            raise rows[1].line.error(
                "every other row is indented, as with hexagons; give --geometry hex or --geometry "
                "square, or put a line such as 'geometry: hex' above the grid"
            )
        if given and given.staggered and indents[0] > indents[1]:
            raise rows[0].line.error("with hexagons it is rows 1, 3, 5... that lie to the right")
    return given or SQUARE


def _paint(rows: list[GridRow], holes: set[str]) -> tuple[bytes, list[str]]:
    """The grid as indices into its different words."""
    index: dict[str, int] = {}
    painted = []
    for line, cells in rows:
        known = {}  # spellings, such as r and R
        for cell in dict.fromkeys(cells):
            word = cell.lower()
            if not word:
                raise line.error(f"column {cells.index(cell)} is empty; write # for a hole")
            known[cell] = HOLE if word in holes else index.setdefault(word, len(index))
            if len(index) > MAX_STORED_COLORS:
                raise line.error(
                    f"{quote(word)} is past the limit of {MAX_STORED_COLORS} colours in a grid"
                )
        painted.append(bytes(map(known.__getitem__, cells)))
    return b"".join(painted), list(index)


def _label(word: str) -> str:
    return word.upper() if len(word) == 1 and emoji_color(word) == word else emoji_color(word)


def _among(line: Line, spelled: list[str], names: list[str]) -> list[str]:
    """A `sequence:` line picks from the colours, by their letters or their names."""
    by_name = {
        name.lower().split("=", 1)[-1]: word for name, word in zip(names, spelled, strict=True)
    }
    spellings = by_name | {word: word for word in spelled}
    order = [word.lower() for word in split_sequence(line.text)]
    for word in order:
        if word not in spellings:
            raise line.error(f"the sequence has {quote(word)}, which is not one of the colours")
    return [spellings[word] for word in order]


def _end(document: Document, size: Size, paint: bytes, key: str, cell: Cell | None) -> list[Cell]:
    if cell is None:
        check_no_lost_end(document, key)
        return []
    check_inside(size, cell, f"the {key}")
    if paint[size.number(cell)] == HOLE:
        raise CpmazeError(f"the {key} {show(cell)} is a hole")
    return [cell]


def _fences(line: Line, size: Size, geometry: Geometry) -> frozenset[Fence]:
    with reading(line.place):
        check_fences(size, fences := as_fences(line.text), geometry)
    return frozenset(fences)

"""Find the columns of a class list that hold the names."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from cpmaze.errors import CpmazeError
from cpmaze.reading.class_lists.names import is_name

# Column heads, without capitals, accents or spaces, and best first. Any may stand beside a word for
# "pupil", so the empty one is that word alone.
FIRST = (
    "preferredfirstname", "preferredforename", "preferredname", "knownas", "rufname", "firstnames?",
    "forenames?", "givennames?",
    "christiannames?", "first", "fname", "vornamen?", "prenoms?", "primeironome",
    "nomeproprio", "primernombre", "nombredepila", "имя", "名",
)  # fmt: skip
LAST = (
    "lastname", "surname", "familyname", "last", "lname", "nachname", "familienname",
    "nomdefamille", "apellidos?1?", "primerapellido", "sobrenome", "apelido", "фамилия", "姓",
)  # fmt: skip
WHOLE = (
    "fullname", "names?", "namen", "nombres?", "nombrecompleto", "nomes?", "nomecompleto", "noms?",
    "nomcomplet", "nomet?prenom", "nomprenom", "nombreyapellidos?", "apellidosy?nombres?",
    "namevorname", "lastfirst", "lastnamefirstname", "姓名", "名字", "",
)  # fmt: skip
PUPIL = (
    "(?:del|dela|des|de|do|da|of)?l?(?:students?|pupils?|child(?:ren|s)?|kids?|learners?|"
    "schuler(?:in(?:nen)?|s)?|kinder|kind|eleves?|enfants?|alumn[oa]s?a?|estudiantes?|"
    "alun[oa]s?a?|学生)|legal"
)
IDENTITY = ("id", "upn", "matricule", "number", "numero", "n[or]", "e?mail(?:address)?", "username")


class Entry(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Columns(NamedTuple):
    names: list[int]  # the first of these that is filled in counts
    surnames: int | None
    whole: bool  # whether a name may have its surname in it
    identity: int | None = None  # a number or an address, which each pupil has


def find_columns(rows: list[Entry]) -> tuple[Columns, list[Entry]]:
    """The columns, and the rows under their heads."""
    # A title such as "Pupils" may stand above the real heads, which have more cells.
    heads = [row for row in rows[:12] if _column(row, FIRST + LAST + WHOLE) is not None]
    if header := max(heads, key=lambda row: sum(map(bool, row.cells)), default=None):
        rows = [row for row in rows if row.line > header.line and row.cells != header.cells]
        return _headed(header, rows), rows
    if len(rows) == 1 and len(rows[0].cells) > 2:
        rows = [Entry(rows[0].line, [cell]) for cell in rows[0].cells if cell]
    return Columns([_only_names(rows)], None, whole=True), rows


def _headed(header: Entry, rows: list[Entry]) -> Columns:
    firsts = [column for head in FIRST if (column := _column(header, [head])) is not None]
    last, whole = _column(header, LAST), _column(header, WHOLE)
    identity = _column(header, IDENTITY)
    if firsts:  # beside these, "Name" is the surname in German and French, unless it holds both
        both = all(row.cell(firsts[0]) in row.cell(whole) for row in rows)
        return Columns(firsts, whole if last is None and not both else last, False, identity)
    if whole is None:
        raise CpmazeError(f'line {header.line}: no column has first names; head one "First name"')
    return Columns([whole], last, all(row.cell(last) in row.cell(whole) for row in rows), identity)


def _column(row: Entry, heads: Sequence[str]) -> int | None:
    bare = [
        "".join(filter(str.isalnum, unicodedata.normalize("NFKD", c.lower()))) for c in row.cells
    ]
    for head in heads:
        for column, word in enumerate(bare):
            if word and re.fullmatch(f"(?:{PUPIL})*{head}(?:{PUPIL})*", word):
                return column
    return None


def _only_names(rows: list[Entry]) -> int:
    """With no heads, the one column that holds names."""
    columns = []
    for column in range(max((len(row.cells) for row in rows), default=0)):
        cells = [row.cell(column) for row in rows]
        names = [cell for cell in cells if is_name(cell) and (len(cell) > 1 or not cell.isascii())]
        if 2 * len(names) >= len(cells):
            columns.append(column)
    if len(columns) > 1:
        raise CpmazeError(
            f"columns {' and '.join(str(column + 1) for column in columns[:4])} could each hold "
            'the first names; add a top line that heads the right one "First name"'
        )
    return columns[0] if columns else 0

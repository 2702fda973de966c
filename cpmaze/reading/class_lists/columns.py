"""Find the heads of a class list, and the columns that hold the names."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from cpmaze.errors import CpmazeError, quote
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
# Both names in one column, in the order of its head. Beside a first name, "name" is the surname.
_FIRST, _LAST = "|".join((*FIRST, "nombres?", "nome")), "|".join((*LAST, "noms?", "name"))
SURNAME_FIRST = f"(?:{_LAST})(?:and|et|y|und|e)?(?:{_FIRST})"
WHOLE = (
    "fullname", "names?", "namen", "nombres?", "nombrecompleto", "nomes?", "nomecompleto", "noms?",
    "nomcomplet", "姓名", "名字", SURNAME_FIRST, f"(?:{_FIRST})(?:and|et|y|und|e)?(?:{_LAST})", "",
)  # fmt: skip
PUPIL = (
    "(?:del|dela|des|de|do|da|of)?l?(?:students?|pupils?|child(?:ren|s)?|kids?|learners?|"
    "schuler(?:in(?:nen)?|s)?|kinder|kind|eleves?|enfants?|alumn[oa]s?a?|estudiantes?|"
    "alun[oa]s?a?|学生)|legal"
)
ALSO_NAMES = ("aluna", "kid", "kind")
IDENTITY = (
    "(?:sourced|user)?id", "upn", "matricule", "number", "numero", "n[or]", "e?mail(?:address)?",
    "username",
)  # fmt: skip
# Columns that say who is a pupil, and whether they still are.
STANDING = "(?:user|enrol+ment)?(?:rol+e?|status|statut)|(?:user|account)type"
LEAVING = "(?:dateof)?(?:leaving|left|exit|withdrawal|withdrawn|austritts?|sortie)(?:date|datum)?"
NAME_IT = 'head the right one "First name", or give it with --name-column'


class Entry(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    def doubt(self, question: str, remedy: str) -> CpmazeError:
        shown = quote(", ".join(self.filled))
        return CpmazeError(f"line {self.line}: {question.format(shown)} {remedy}")


class Columns(NamedTuple):
    names: list[int]  # the first of these that is filled in counts
    surnames: int | None = None
    whole: bool = True  # whether a name may have its surname in it
    surname_first: bool = False
    identity: int | None = None  # a number or an address, which each pupil has
    standing: Sequence[int] = ()
    leaving: int | None = None


def find_columns(rows: list[Entry], named: str | int | None) -> tuple[Columns, list[Entry]]:
    """The columns, and the rows under their heads. The user may have `named` that of the names."""
    header, chosen = _header(rows), None
    if named is not None:
        header, chosen = _named(rows, header, str(named).strip())
    if header:
        for row in rows[: rows.index(header)]:
            _check_is_title(row, header)
        if chosen is None and len(header.filled) == 1 and bare(header.filled[0]) in ALSO_NAMES:
            raise header.doubt("is {} a pupil, or a head?", 'Make the top line "First name"')
        rows = [row for row in rows if row.line > header.line and row.cells != header.cells]
        return _headed(header, rows, chosen), rows
    if len(rows) == 1 and len(rows[0].cells) > 2 and chosen is None:
        rows = [Entry(rows[0].line, [cell]) for cell in rows[0].filled]
    _check_no_unknown_heads(rows)
    return Columns([_only_names(rows) if chosen is None else chosen]), rows


def bare(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.lower())))


def _header(rows: list[Entry]) -> Entry | None:
    """A title such as "Pupils" may stand above the real heads, which have more cells. Further down,
    a word for pupil is no head: it is somebody's role, or their name."""
    heads, widest = [], 0
    for row in rows[:12]:
        is_sure = _column(row, FIRST + LAST + WHOLE[:-1]) is not None
        column = _column(row, [""]) if len(row.filled) > widest else None
        alike = (
            one for one in rows if one.cells != row.cells and one.cell(column) == row.cell(column)
        )
        if is_sure or (column is not None and not any(alike)):
            heads.append((len(row.filled), is_sure, -row.line, row))
        widest = max(widest, len(row.filled))
    return max(heads)[-1] if heads else None


def _named(rows: list[Entry], header: Entry | None, name: str) -> tuple[Entry | None, int]:
    for row in rows[:12]:
        heads = list(map(bare, row.cells))
        if not name.isdecimal() and bare(name) and bare(name) in heads:
            return row, heads.index(bare(name))
    width = max((len(row.cells) for row in rows), default=0)
    if not (re.fullmatch("[0-9]{1,5}", name) and 1 <= int(name) <= width):
        raise CpmazeError(
            f"no column is headed {quote(name)}; give a head, or a number from 1 to {width}"
        )
    return header, int(name) - 1


def _check_is_title(row: Entry, header: Entry) -> None:
    """A line above the heads, that is, and no pupil."""
    looks_like_a_name = is_name(text := row.filled[0]) and len(text.split()) < 3
    is_row = len(row.filled) == len(header.filled) and looks_like_a_name
    if is_row and _column(row, WHOLE) is None:
        raise row.doubt(
            f"is {{}} a pupil, or a title above the heads on line {header.line}?",
            "Move a pupil under them, or put # before a title",
        )


def _check_no_unknown_heads(rows: list[Entry]) -> None:
    """A first line with a word where all the others have a number."""
    for column, cell in enumerate(rows[0].cells if len(rows) > 2 else ()):
        if is_name(cell) and all(row.cell(column)[:1].isdigit() for row in rows[1:]):
            raise rows[0].doubt("is {} a line of heads?", f"If so, {NAME_IT}")


def _headed(header: Entry, rows: list[Entry], chosen: int | None) -> Columns:
    firsts = [column for head in FIRST if (column := _column(header, [head])) is not None]
    last, whole = _column(header, LAST), _column(header, WHOLE)
    others = Columns(
        [],
        identity=_column(header, IDENTITY),
        standing=[i for i, cell in enumerate(header.cells) if re.fullmatch(STANDING, bare(cell))],
        leaving=_column(header, [LEAVING]),
    )
    if chosen is not None:
        firsts, whole = ([chosen], whole) if chosen in firsts else ([], chosen)
        last = None if last == chosen else last
    if firsts:  # beside these, "Name" is the surname in German and French, unless it holds both
        both = all(row.cell(firsts[0]) in row.cell(whole) for row in rows)
        surnames = whole if last is None and not both else last
        return others._replace(names=firsts, surnames=surnames, whole=False)
    if whole is None:
        raise CpmazeError(f"line {header.line}: no column has first names; {NAME_IT}")
    return others._replace(
        names=[whole],
        surnames=last,
        whole=2 * sum(row.cell(last) in row.cell(whole) for row in rows) > len(rows),
        surname_first=_column(header, [SURNAME_FIRST]) == whole,
    )


def _column(row: Entry, heads: Sequence[str]) -> int | None:
    words = [bare(cell[:100]) for cell in row.cells]
    for head in heads:
        for column, word in enumerate(words):
            if word and re.fullmatch(f"(?:{PUPIL})*(?:{head})(?:{PUPIL})*", word):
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
            f"line {rows[0].line}: columns {' and '.join(str(c + 1) for c in columns[:4])} could "
            f"each hold the first names; {NAME_IT}"
        )
    return columns[0] if columns else 0

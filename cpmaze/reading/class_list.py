"""Read the pupils of a class list, as schools export it or teachers type it."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
import warnings
from collections.abc import Sequence
from typing import NamedTuple

from cpmaze.errors import CpmazeError, CpmazeWarning, quote
from cpmaze.files.disk import PathLike, source_name
from cpmaze.files.text import opened, plain_text
from cpmaze.reading.report import ReadReport
from cpmaze.reading.tokens.workbook import file_text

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
NUMBERING = re.compile(r"(?:\d{1,3}[.)]?|[-*•])\s+|\d{1,3}[.)]")
SUMMARY = re.compile(r"total|count|summe|gesamt|anzahl|合计", re.I)


class Pupil(NamedTuple):
    """`name` is what the tiles spell, and `heading` tells two Emmas apart."""

    name: str
    heading: str


class _Entry(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class _Columns(NamedTuple):
    names: list[int]  # the first of these that is filled in counts
    surnames: int | None
    whole: bool  # whether a name may have its surname in it


def read_pupils(source: PathLike | Sequence[str]) -> list[Pupil]:
    """From a file, or from a list of first names."""
    if isinstance(source, list | tuple):
        for name in source:
            if not isinstance(name, str) or not _is_name(plain_text(name)):
                raise CpmazeError(f"{quote(name)} is not a name")
        return _pupils([(plain_text(name), "") for name in source])
    assert not isinstance(source, Sequence) or isinstance(source, str)
    with opened(source) as data:
        rows = _rows(file_text(data, ReadReport(), fills=False))
        return _pupils(_names(rows, source_name(source)))


def _rows(text: str) -> list[_Entry]:
    text = re.sub(r"(?i)\Asep=.\n", "\n", text)
    lines = [re.sub('"[^"]*"', "", line) for line in text.split("\n")]
    separator = max("\t;|,，", key=lambda sign: sum(sign in line for line in lines))
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        rows = [_Entry(reader.line_num, list(map(_tidy, cells))) for cells in reader]
    except csv.Error:
        raise CpmazeError(f"line {reader.line_num}: a quotation mark is out of place") from None
    return [row for row in rows if any(char.isalnum() for char in "".join(row.cells))]


def _tidy(cell: str) -> str:
    text = plain_text(cell).replace("\u200b", "")
    return text[found.end() :] if (found := NUMBERING.match(text)) else text


def _names(rows: list[_Entry], source: str) -> list[tuple[str, str]]:
    """Each pupil's first name, and the rest of the name."""
    # A title such as "Pupils" may stand above the real heads, which have more cells.
    heads = [row for row in rows[:12] if _column(row, FIRST + LAST + WHOLE) is not None]
    if header := max(heads, key=lambda row: sum(map(bool, row.cells)), default=None):
        rows = [row for row in rows if row.line > header.line and row.cells != header.cells]
        columns = _headed(header, rows)
    else:
        if len(rows) == 1 and len(rows[0].cells) > 2:
            rows = [_Entry(rows[0].line, [cell]) for cell in rows[0].cells if cell]
        columns = _Columns([_only_names(rows)], None, whole=True)
    kept = []
    for row in rows:
        name = next(filter(None, map(row.cell, columns.names)), "")
        if _is_name(name) and not SUMMARY.fullmatch(name):
            kept.append((name, row.cell(columns.surnames)))
        else:
            shown = quote(", ".join(filter(None, row.cells)))
            message = f"{source}: line {row.line} has no name, and gets no maze: {shown}"
            warnings.warn(message, CpmazeWarning, stacklevel=2)
    return _split([name for name, _ in kept]) if columns.whole else kept


def _headed(header: _Entry, rows: list[_Entry]) -> _Columns:
    firsts = [column for head in FIRST if (column := _column(header, [head])) is not None]
    last, whole = _column(header, LAST), _column(header, WHOLE)
    if firsts:  # beside these, "Name" is the surname in German and French, unless it holds both
        both = all(row.cell(firsts[0]) in row.cell(whole) for row in rows)
        return _Columns(firsts, whole if last is None and not both else last, whole=False)
    if whole is None:
        raise CpmazeError(f'line {header.line}: no column has first names; head one "First name"')
    return _Columns([whole], last, all(row.cell(last) in row.cell(whole) for row in rows))


def _column(row: _Entry, heads: Sequence[str]) -> int | None:
    bare = [
        "".join(filter(str.isalnum, unicodedata.normalize("NFKD", c.lower()))) for c in row.cells
    ]
    for head in heads:
        for column, word in enumerate(bare):
            if word and re.fullmatch(f"(?:{PUPIL})*{head}(?:{PUPIL})*", word):
                return column
    return None


def _only_names(rows: list[_Entry]) -> int:
    """With no heads, the one column that holds names."""
    columns = []
    for column in range(max((len(row.cells) for row in rows), default=0)):
        cells = [row.cell(column) for row in rows]
        names = [cell for cell in cells if _is_name(cell) and (len(cell) > 1 or not cell.isascii())]
        if 2 * len(names) >= len(cells):
            columns.append(column)
    if len(columns) > 1:
        raise CpmazeError(
            f"columns {' and '.join(str(column + 1) for column in columns[:4])} could each hold "
            'the first names; add a top line that heads the right one "First name"'
        )
    return columns[0] if columns else 0


def _is_name(text: str) -> bool:
    allowed = (unicodedata.category(char)[0] in "LM" or char in " -‐–'’`´.,·・()" for char in text)
    return any(map(str.isalpha, text)) and all(allowed)


def _split(names: list[str]) -> list[tuple[str, str]]:
    """Whether "Mary Jane" is a first name, or "AJ" a surname, shows in the rest of the list."""
    full = 2 * sum(" " in name for name in names) > len(names)
    shouting = 2 * sum(name.split()[0].isupper() > name.isupper() for name in names) > len(names)

    def split(name: str) -> tuple[str, str]:
        last, _, given = name.partition(",")
        words = last.split() or [name]
        if given.strip():
            return given.split()[0], last
        if shouting and not last.isupper():  # SMITH Jo
            first, rest = ([w for w in words if w.isupper() == loud] for loud in (False, True))
            return " ".join(first), " ".join(rest)
        initial = len(words) > 1 and len(words[-1].rstrip(".")) == 1 and words[-1].isupper()
        keep = 1 if full else len(words) - initial
        return " ".join(words[:keep]), " ".join(words[keep:])

    return list(map(split, names))


def _pupils(names: list[tuple[str, str]]) -> list[Pupil]:
    if not names:
        raise CpmazeError("the list has no names")
    names = [(re.sub(r"\s*\(.*\)", "", first) or first, rest) for first, rest in names]
    firsts = [first for first, _ in names]
    heads = [
        f"{first} {rest}".strip() if firsts.count(first) > 1 else first for first, rest in names
    ]
    return [
        Pupil(first, f"{head} ({heads[: i + 1].count(head)})" if heads.count(head) > 1 else head)
        for i, (first, head) in enumerate(zip(firsts, heads, strict=True))
    ]

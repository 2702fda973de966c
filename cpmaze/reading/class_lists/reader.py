"""Read the pupils of a class list."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from cpmaze.errors import CpmazeError, quote
from cpmaze.files.disk import PathLike
from cpmaze.files.text import is_guessed, opened, plain_text
from cpmaze.reading.class_lists.columns import Columns, Entry, find_columns
from cpmaze.reading.class_lists.names import (
    MAX_PUPILS,
    Habits,
    Pupil,
    check_count,
    is_name,
    pupils_of,
    split_name,
    without_marks,
)
from cpmaze.reading.class_lists.standing import REMEDY, name_in, pupil_rows
from cpmaze.reading.report import ReadReport
from cpmaze.reading.workbooks.reader import file_text

NUMBERING = re.compile(r"(?:\d{1,3}[.)]?|[-*•])\s+|\d{1,3}[.)]")
FILLED_LINE = re.compile(r"[^\W_].*")
# What Spanish and Turkish names become in the wrong code page. In Polish, no vowel follows ń.
MISREAD = re.compile("ń[aeiouáéíóú]|[ðþ]", re.I)
COMMENT = re.compile(r"//|```|#(?!\d*$)")  # but # may head a column, in which #1 is a number


def read_pupils(source: PathLike | Sequence[str], column: str | int | None = None) -> list[Pupil]:
    """From a list of first names, or from a file. Its `column` of names is a head, or from 1."""
    if isinstance(source, list | tuple):
        check_count(len(source))
        for name in source:
            if not isinstance(name, str) or not is_name(without_marks(plain_text(name))[0]):
                raise CpmazeError(f"{quote(name)} is not a name")
        return pupils_of([without_marks(plain_text(name)) for name in source])
    assert not isinstance(source, Sequence) or isinstance(source, str)
    with opened(source) as data:
        rows = _rows(file_text(data, ReadReport(), fills=False, records=2 * MAX_PUPILS))
        columns, rows = find_columns(rows, column)
        for row in rows if is_guessed(data) else ():
            if MISREAD.search(name_in(row, columns)):
                raise row.doubt("are the letters of {} right?", "Save the list as UTF-8")
        return pupils_of(_names(columns, pupil_rows(columns, rows)))


def _rows(text: str) -> list[Entry]:
    check_count(len(list(islice(FILLED_LINE.finditer(text), 2 * MAX_PUPILS + 1))), slack=2)
    text = re.sub(r"(?i)\Asep=.\n", "\n", text)
    lines = [re.sub('"[^"]*"', "", line) for line in text.split("\n")]
    separator = max("\t;|,，", key=lambda sign: sum(sign in line for line in lines))
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        rows = [Entry(reader.line_num, cells) for cells in reader if any(cells)]
    except csv.Error:
        raise CpmazeError(f"line {reader.line_num}: a quotation mark is out of place") from None
    check_count(max((sum(map(bool, row.cells)) for row in rows), default=0), slack=2)
    rows = [Entry(line, list(map(_tidy, cells))) for line, cells in rows]
    rows = [row for row in rows if any(char.isalnum() for char in "".join(row.cells))]
    return [row for row in rows if not COMMENT.match(row.filled[0])]


def _tidy(cell: str) -> str:
    text = plain_text(cell).replace("\u200b", "")
    return text[found.end() :] if (found := NUMBERING.match(text)) else text


def _names(columns: Columns, rows: list[Entry]) -> list[tuple[str, str]]:
    """Each pupil's first name, and the rest of the name with any mark beside it."""
    marked = [without_marks(name_in(row, columns)) for row in rows]
    times, names = Counter(name for name, _ in marked), []
    habits = Habits.of([name for name, _ in marked], columns.surname_first)
    for row, (name, mark) in zip(rows, marked, strict=True):
        surname = row.cell(columns.surnames)
        # "Emma 2" has a namesake or a surname, and "Year 4" has neither.
        if not is_name(name) or (mark.isdecimal() and times[name] == 1 and not surname):
            raise row.doubt("is {} a pupil?", REMEDY)
        if not (parts := split_name(name, habits) if columns.whole else (name, surname)):
            raise row.doubt("which is the first name in {}?", 'Write "SURNAME, First name"')
        names.append((parts[0], f"{parts[1]} {mark}".strip()))
    return names

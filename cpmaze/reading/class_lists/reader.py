"""Read the pupils of a class list."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Sequence
from itertools import islice

from cpmaze.errors import CpmazeError, quote
from cpmaze.files.disk import PathLike
from cpmaze.files.text import opened, plain_text, warn
from cpmaze.reading.class_lists.columns import Columns, Entry, find_columns
from cpmaze.reading.class_lists.names import (
    MAX_PUPILS,
    Pupil,
    check_count,
    is_name,
    pupils_of,
    split_names,
)
from cpmaze.reading.report import ReadReport
from cpmaze.reading.workbooks.reader import file_text

NUMBERING = re.compile(r"(?:\d{1,3}[.)]?|[-*•])\s+|\d{1,3}[.)]")
FILLED_LINE = re.compile(r"[^\W_].*")
# A row of sums has one of the first words in its label, or none but the others.
SUMS = (
    "totals?|subtotal|averages?|avg|median|minimum|maximum|highest|lowest|possible|overall|stdev|"
    r"deviation|weighting|summe|gesamt\w*|anzahl|\w*durchschnitt|mittelwert|punktzahl|moyenne|"
    "effectif|promedio|média|итого|всего|средн(?:ее|ий)|合计|总计|总分|平均分?|满分"
)
OTHERS = "count|mean|points|punkte|scores?|marks|grades?|weight|class|std|dev|number|of|out"
NAMES_TOO = "max|min|sum|suma|soma|media"


def read_pupils(source: PathLike | Sequence[str]) -> list[Pupil]:
    """From a file, or from a list of first names."""
    if isinstance(source, list | tuple):
        check_count(len(source))
        for name in source:
            if not isinstance(name, str) or not is_name(plain_text(name)):
                raise CpmazeError(f"{quote(name)} is not a name")
        return pupils_of([(plain_text(name), "") for name in source])
    assert not isinstance(source, Sequence) or isinstance(source, str)
    with opened(source) as data:
        rows = _rows(file_text(data, ReadReport(), fills=False, records=2 * MAX_PUPILS))
        return pupils_of(_names(*find_columns(rows)))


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
    return [row for row in rows if any(char.isalnum() for char in "".join(row.cells))]


def _tidy(cell: str) -> str:
    text = plain_text(cell).replace("\u200b", "")
    return text[found.end() :] if (found := NUMBERING.match(text)) else text


def _names(columns: Columns, rows: list[Entry]) -> list[tuple[str, str]]:
    """Each pupil's first name, and the rest of the name."""
    names = [next(filter(None, map(row.cell, columns.names)), "") for row in rows]
    identified = 2 * sum(bool(row.cell(columns.identity)) for row in rows) > len(rows)
    inverted = 2 * sum("," in name for name in names) > len(names)
    kept = []
    for row, name in zip(rows, names, strict=True):
        surname, shown = row.cell(columns.surnames), quote(", ".join(filter(None, row.cells)))
        words = re.findall(r"\w+", f"{name} {surname}".lower())
        lacks_id = identified and not row.cell(columns.identity)
        is_label = _is_label(words, lacks_id) or (lacks_id and inverted and "," not in name)
        if is_label or not is_name(name):
            warn(f"line {row.line} has no pupil's name, and gets no maze: {shown}")
            continue
        if lacks_id:
            warn(f"line {row.line} lacks the others' ID; if it is no pupil, remove it: {shown}")
        kept.append((name, surname))
    return split_names([name for name, _ in kept]) if columns.whole else kept


def _is_label(words: list[str], lacks_id: bool) -> bool:
    if any(re.fullmatch(SUMS, word) for word in words):
        return True
    rest = [word for word in words if not re.fullmatch(NAMES_TOO, word)]
    return all(re.fullmatch(OTHERS, word) for word in rest) and (bool(rest) or lacks_id)

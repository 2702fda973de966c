"""A text as numbered lines, and a line as fields."""

from __future__ import annotations

import csv
import re
from typing import NamedTuple

from cpmaze.errors import CpmazeError

MAX_LINES = 2**20
AXIS_NAMES = (
    "row rows r y i line zeile reihe ligne fila riga linha rij wiersz rad строка 行 행",
    "col cols column columns c x j spalte colonne columna colonna coluna kolom "
    "kolumna столбец 列 열",
)
AXIS_FILLERS = "index idx indexed no nr number pos position coord cell based from zero one"


class Line(NamedTuple):
    number: int
    text: str

    @property
    def place(self) -> str:
        return f"line {self.number}"

    def error(self, cause: str) -> CpmazeError:
        return CpmazeError(f"{self.place}: {cause}")


def split_lines(text: str) -> list[Line]:
    if text.count("\n") > MAX_LINES:
        raise CpmazeError(f"it is past the limit of {MAX_LINES} lines")
    lines = [Line(number, line) for number, line in enumerate(text.split("\n"), 1)]
    # Excel's note of its separator is no part of the data.
    return lines[1:] if re.fullmatch(r'"?sep=."?\s*', lines[0].text) else lines


def whole_text(lines: list[Line]) -> str:
    """The lines as one text, in which each keeps its number."""
    texts = [""] * (lines[-1].number if lines else 0)
    for number, text in lines:
        texts[number - 1] = text
    return "\n".join(texts)


def separator_of(lines: list[Line]) -> str | None:
    """The field separator that the most lines have, or None for spaces."""
    counts = {mark: sum(mark in line.text.strip(" ") for line in lines) for mark in ";\t|,"}
    if not any(
        re.search(r"[^\s,;|] *+\t[\t ]*+\S|^[^\t]*+\t++\S[^\t]*+\t", line.text)
        for line in lines
        if "\t" in line.text
    ):
        del counts["\t"]  # tabs only indent or trail
    best = max(counts, key=counts.__getitem__)
    return best if 2 * counts[best] >= len(lines) > 0 else None


def fields(line: Line, separator: str | None) -> list[str]:
    if separator is None:
        return _unquoted(line.text.split(), line)
    try:
        row = next(csv.reader([line.text], delimiter=separator, skipinitialspace=True), [])
    except csv.Error as error:
        raise line.error(str(error)) from None
    return _unquoted(list(map(str.strip, row)), line)


def _unquoted(row: list[str], line: Line) -> list[str]:
    return [field.strip("\"'") for field in row] if "'" in line.text or '"' in line.text else row


def axis_of(name: str) -> int | None:
    """0 for a name of the row, 1 for a name of the column, as in "Row" or "col_index"."""
    letters = "".join(char if char.isalpha() else " " for char in name.lower())
    words = set(letters.split()) - set(AXIS_FILLERS.split())
    return next((i for i in (0, 1) if words and words <= set(AXIS_NAMES[i].split())), None)


def whole_number(word: str) -> int | None:
    """Spreadsheets and NumPy write 3 as 3.0, 3,00 or 3.000e+00."""
    if len(word) < 10 and word.isdecimal():
        return int(word)
    if len(word) > 40 or not re.fullmatch(r"[-+]?\d+(?:[.,]\d*)?(?:[eE][-+]?\d\d?)?", word):
        return None
    value = float(word.replace(",", "."))
    return int(value) if value.is_integer() else None

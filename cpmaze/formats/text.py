"""Turn the bytes that people save into lines and fields. All decoding happens here."""

from __future__ import annotations

import codecs
import csv
import json
import re
import unicodedata
from typing import Any, NamedTuple

from cpmaze.errors import CpmazeError, quote
from cpmaze.formats.files import is_picture

MAX_LINES = 2**20
MAX_JSON_CONTAINERS = 2**21
BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Most bytes decode in several legacy encodings. What tells them apart, and all that matters in
# our files, is the arrows, the wide punctuation and the names of rows and columns.
LEGACY = ("gb18030", "cp932", "cp949", "big5", "cp1251")
TELLING = re.compile(
    "[\u2190-\u2193\uff08\uff09\uff0c\uff10-\uff19\u3001行列행열]|[Сс]трока|[Сс]толбец|姓名|[Ии]мя"
)
INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\ufe0e\ufe0f"))
LOOK_ALIKES = str.maketrans("\u2212\u2013\u2014\u3001\u201c\u201d\u2018\u2019", "---,\"\"''")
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


def decode(data: bytes) -> str:
    """Text with "\\n" line ends, from UTF-8, UTF-16, UTF-32 or a legacy encoding."""
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise CpmazeError("this is a workbook or an archive; save it as CSV or plain text")
    if is_picture(data):
        raise CpmazeError("this is a picture, not a text file")
    text = _decode(data).rstrip("\x1a").lstrip("\ufeff")
    if re.search("[\x00-\x08]", text):
        raise CpmazeError("this is not a text file")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def tidy(text: str) -> str:
    """Give wide, curly and invisible characters their plain forms."""
    if text.isascii():
        return text
    text = re.sub("[\x85\u2028\u2029]", "\n", text)
    text = text.replace("\u20e3", "")  # the frame of an emoji digit
    return unicodedata.normalize("NFKC", text).translate(INVISIBLE).translate(LOOK_ALIKES)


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


def parse_json(text: str) -> Any:
    if text.count("[") + text.count("{") > MAX_JSON_CONTAINERS:
        raise CpmazeError(f"it is past the limit of {MAX_JSON_CONTAINERS} JSON lists and objects")
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise CpmazeError(f"{place}: not valid JSON: {error.msg.lower()}") from None
    except RecursionError:
        raise CpmazeError("its JSON is nested too deeply") from None
    except ValueError:
        raise CpmazeError("its JSON has a number with too many digits") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result: dict[str, Any] = {}
    for key, value in pairs:
        if key in result:
            raise CpmazeError(f"the key {quote(key)} comes twice in one JSON object")
        result[key] = value
    return result


def _decode(data: bytes) -> str:
    declared = next((name for bom, name in BOMS if data.startswith(bom)), None)
    if declared is None and b"\0" in data:
        even, odd = data[0:4096:2].count(0), data[1:4096:2].count(0)
        declared = "utf-16-be" if even > odd else "utf-16-le"
        if 3 * abs(even - odd) < len(data[0:4096:2]):
            raise CpmazeError("this is not a text file")
    try:
        return data.decode(declared or "utf-8")
    except UnicodeDecodeError:
        if declared:
            raise CpmazeError(f"it is cut short or damaged: not valid {declared.upper()}") from None

    def telling(encoding: str) -> int:
        sample = data[:65536].decode(encoding, "replace")
        return len(TELLING.findall(sample)) - sample.count("\ufffd")

    best = max(LEGACY, key=telling)
    return data.decode(best if telling(best) > 0 else "cp1252", "replace")

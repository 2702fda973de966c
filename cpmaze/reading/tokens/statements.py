"""Lines and keys beside a grid that say where it starts and ends, or which colours it has."""

from __future__ import annotations

import re

from cpmaze.errors import quote, reading
from cpmaze.puzzle.grid import Cell, as_cell
from cpmaze.reading.tokens.code import NamedValue
from cpmaze.reading.tokens.document import Document
from cpmaze.reading.tokens.lines import Line, axis_of

NAMES = {
    "start": "start|begin|source|src|entrance|entry|origin|from",
    "goal": "goal|end|finish|exit|destination|dest|target|to",
    "colors": "colou?rs",
    "sequence": "(?:colou?r[ _]?)?(?:sequence|order|pattern|cycle)|seq",
    "repeats": "repeats",
    "fences": "fences",
    "geometry": "geometry",
    "wall": "wall",
    "title": "title",
    "solution": "solution",
}
REMARKS = ("title", "solution")
KEY = "|".join(f"(?P<{key}>{names})" for key, names in NAMES.items())
STATEMENT = re.compile(rf"[\s\"',;*]*+(?:{KEY})\s*+[:=](?P<value>.*)", re.I)
KEYED = re.compile(r"\w+=[^>]")  # as cpmaze writes colours, with labels of any text: R=red
END = re.compile(
    rf"\W*+(?:and\W++)?(?:(?P<start>{NAMES['start']})|(?P<goal>{NAMES['goal']}))s?"
    r"(?:[ _]?(?:at|is|cell|point|position|pos))*+\W*+(?P<cell>\d{1,9}[\s,;]++\d{1,9})(?!\d)",
    re.I,
)


class Statements(dict[str, Line]):
    """For each key, its value and the line that gives it."""

    def add(self, key: str, line: Line) -> None:
        first = self.setdefault(key, line)
        if key not in REMARKS and re.findall(r"\w+", first.text) != re.findall(r"\w+", line.text):
            raise line.error(f"the {key} is given twice, here and on {first.place}")

    def cell(self, key: str) -> Cell | None:
        if key not in self:
            return None
        with reading(self[key].place):
            return as_cell(self[key].text, f"the {key}")

    def as_lines(self, *keys: str) -> list[Line]:
        return [Line(n, f"{key}: {text}") for key, (n, text) in self.items() if key in keys]

    def pass_over_others(self, document: Document, used: tuple[str, ...]) -> None:
        for line in self.as_lines(*(key for key in self if key not in used)):
            document.pass_over(line)

    def take_lines(self, document: Document) -> None:
        """Move the lines that are statements out of the document."""
        document.lines = [line for line in document.lines if not self._take(line)]

    def take_literal(self, literal: NamedValue) -> bool:
        found = re.fullmatch(rf"(?:{KEY})(?:_?(?:cell|point|position|pos))?", literal.name, re.I)
        if not found or not found.lastgroup:
            return False
        value = literal.value
        words = [value] if isinstance(value, str) else value.words()
        if not isinstance(value, str) and set(map(axis_of, value.named)) == {0, 1}:
            words = [str(value.named[name]) for name in sorted(value.named, key=_axis)]
        self.add(found.lastgroup, Line(literal.line, " ".join(words)))
        return True

    def _take(self, line: Line) -> bool:
        if ends := _ends(line.text):
            for key, cell in ends:
                self.add(key, Line(line.number, re.sub(r"\D+", ",", cell)))
            return True
        found = STATEMENT.match(line.text)
        if not found:
            return False
        key = next(key for key in NAMES if found[key])
        value = re.split(r"\s#\s", found["value"])[0].strip(" \t,;*\"'")
        if key == "colors" and KEYED.match(value):
            value = found["value"].strip(" \t,;")
        elif key not in (*REMARKS, "fences") and (not value or re.search(r"[\[({]", value)):
            return False  # a heading, or a literal
        if key in ("start", "goal") and (found[key].lower() != key or len(value) == 1):
            return False  # prose, or a legend such as "start: S"
        self.add(key, Line(line.number, value))
        return True


def check_no_lost_end(document: Document, key: str) -> None:
    """Call this before an end is chosen by default: a sentence may have said where it is."""
    phrase = re.compile(rf"\b(?:{NAMES[key]})\w{{0,3}}\b\D{{0,30}}\d+[,;\s]\D{{0,10}}\d", re.I)
    for line in document.remarks:
        if phrase.search(line.text) and not line.text.lstrip().startswith(("#", "/")):
            raise line.error(
                f"{quote(line.text.strip())} may say where the {key} is; "
                f"write '{key}: ROW,COL' or give --{key}"
            )


def _ends(text: str) -> list[tuple[str, str]]:
    """The ends that a line gives, if it says nothing else."""
    ends, position = [], 0
    while not text.startswith("#") and (found := END.match(text, position)):
        ends.append(("start" if found["start"] else "goal", found["cell"]))
        position = found.end()
    whole = re.fullmatch(r"[^\w#]*+(?:#.*)?", text[position:]) if ends else None
    return ends if whole and "{" not in text and text.count("[") == text.count("]") else []


def _axis(name: str) -> int:
    return axis_of(name) or 0

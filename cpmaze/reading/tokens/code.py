"""Find the literals in a file that is, or holds, program text."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from cpmaze.errors import CpmazeError, quote
from cpmaze.files.text import MAX_JSON_CONTAINERS
from cpmaze.reading.tokens.brackets import MAKER, Brackets, BrokenLiteral, Parser
from cpmaze.reading.tokens.lines import Line, whole_text

TYPE = r"(?::[ \w.,\[\]]{1,60}+(?==))?"
SUBSCRIPTS = r"(?:\[[^\[\]\n]{0,20}\]){0,3}+"
BEGINNING = re.compile(
    rf"#.*|(?P<lead>^|\breturn\b|(?<!\w)(?P<name>[^\W\d]\w{{0,60}}+)\"?(?P<sides>{SUBSCRIPTS})"
    rf"[ \t]*+(?:{TYPE}[=:]\n?|(?=\{{\s*+\{{)))[ \t]*+(?=(?:{MAKER})?[\[({{])",
    re.M,
)
NESTED = re.compile(rf"(?:(?:{MAKER})?[\[({{]\s*+(?:#.*\s*+)*+){{2}}|\{{\s*+\"")
RESHAPE = re.compile(r"\.reshape\(\(?-?\d+, ?(\d{1,9})\)?\)")
HARMLESS_END = re.compile(
    r"(?:\.astype\([\w.]*\)|\.tolist\(\)|[ \t]+as const)?[ \t]*+(?=[,;#\n]|\.?$)", re.M
)


class NamedValue(NamedTuple):
    """`width` is the length of a row, where a declaration or `reshape` gives one."""

    name: str
    value: str | Brackets
    line: int
    width: int | None = None


class Code(NamedTuple):
    """`rest` is the lines with the literals cut out. `fault` is why a nested one was not read."""

    literals: list[NamedValue]
    rest: list[Line]
    comments: list[Line]
    fault: CpmazeError | None


def find_literals(lines: list[Line]) -> Code:
    """The members of an object count as literals of their own."""
    text = whole_text(lines)
    if (brackets := sum(map(text.count, "[({"))) > MAX_JSON_CONTAINERS:
        raise CpmazeError(f"it is past the limit of {MAX_JSON_CONTAINERS} lists and objects")
    literals: list[NamedValue] = []
    comments: list[Line] = []
    kept, fault = [], None
    position, counted, cut, number = 0, 0, 0, 1
    while brackets and (found := BEGINNING.search(text, position)):
        position = found.end()
        if found["lead"] is None:
            continue
        number += text.count("\n", counted, position)
        counted, parser = position, Parser(text, position, number)
        try:
            literal = _read(found, parser)
        except BrokenLiteral as error:
            fault = fault or (error if NESTED.match(text, position) else None)
            position = max(error.position, position + 1)
            continue
        literals += _members(literal)
        comments += parser.comments
        kept += [text[cut : found.start()], "\n" * text.count("\n", found.start(), parser.position)]
        position = cut = parser.position
    if not literals:
        return Code([], lines, [], fault)
    rest = "".join([*kept, text[cut:]]).split("\n")
    return Code(literals, [Line(n, rest[n - 1]) for n, _ in lines], comments, fault)


def _read(beginning: re.Match[str], parser: Parser) -> NamedValue:
    line, text = parser.line, parser.text
    value = parser.literal()
    sides = re.fullmatch(r"\[\w*\]\[(\d{1,9})\]", beginning["sides"] or "")
    if reshaped := RESHAPE.match(text, parser.position):
        parser.position = reshaped.end()
    end = HARMLESS_END.match(text, parser.position)
    if not end:
        after = text[parser.position : parser.position + 30].split("\n")[0].strip()
        cause = f"{quote(after)} after the list is not understood; write out every value"
        raise BrokenLiteral(parser.line, cause, parser.position)
    parser.position = end.end()
    width = reshaped or sides
    return NamedValue(beginning["name"] or "", value, line, int(width[1]) if width else None)


def _members(literal: NamedValue) -> Iterator[NamedValue]:
    value = literal.value
    if isinstance(value, str) or value.items or not value.named or _is_cell(value):
        yield literal
        return
    for name, member in value.named.items():
        line = value.line if isinstance(member, str) else member.line
        yield from _members(NamedValue(name, member, line))


def _is_cell(group: Brackets) -> bool:
    return len(group.named) == 2 and all(str(v).isdigit() for v in group.named.values())

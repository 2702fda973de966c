"""A file's lines, without what only wraps them: comments, prompts and quotes around a block."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from cpmaze.files.text import check_no_data_set, tidy
from cpmaze.reading.report import ReadReport
from cpmaze.reading.tokens.lines import Line, split_lines

# Strings are matched only so that a "//" inside one is left alone.
C_COMMENT = re.compile(r'"(?:[^"\\\n]|\\.)*+"?|(//.*|(?<![^\s,;\[{])/\*(?s:.*?)(?:\*/|\Z))')
# What a spreadsheet leaves in a broken cell. It begins like a comment, but stands for a value.
SHEET_ERROR = r"#(?:N/A|[A-Z][A-Z/0_]++[!?]|#++(?=[,;\t]))"
DATE = "#DATE!"  # in that form, what is put for a cell of a workbook that holds a date
HASH_COMMENT = re.compile(rf"(?<!#)(?!{SHEET_ERROR})#")
FENCE = re.compile(r"\s*+```\w*+\s*+")
DIVIDER = re.compile(r"\s*+([-=~*_#\u2500\u2550])\1{2,}+[\s,;]*+")
PROMPT = re.compile(r"\s*+>>> (?!v+\b)(?=[A-Za-z_\[])")
CONTINUATION = re.compile(r"\s*+\.\.\.(?: |$)")
BLOCK_QUOTES = re.compile(
    r"""^(?:[\w \t]{1,60}=[ \t]*+r?)?(?:\"{3}|'{3})\\?|(?:\"{3}|'{3});?\s*+$"""
)


class Document:
    """Readers take from `lines`, and hand whatever they do not use to `pass_over`."""

    def __init__(self, text: str, report: ReadReport | None = None) -> None:
        self.report = report or ReadReport()
        self.remarks: list[Line] = []
        check_no_data_set(text)
        text = tidy(text)
        self.lines = split_lines(self._without_comments(text) if "/" in text else text)
        wrapped = {line.number for line in self.remarks}
        if any(mark in text for mark in ('"""', "'''", "```")):
            bare = [_without_block_quotes(line) for line in self.lines]
            wrapped |= {a.number for a, b in zip(self.lines, bare, strict=True) if a != b}
            self.lines = bare
        if wrapped:  # what is left of such a line is not an empty row
            self.lines = [ln for ln in self.lines if ln.number not in wrapped or ln.text.strip()]
        if ">>> " in text:
            self.lines = list(_without_prompts(self.lines))

    def pass_over(self, line: Line) -> None:
        if text := line.text.strip(" \t,;"):
            self.remarks.append(line)
            self.report.passed_over.setdefault(line.number, text[:200])

    @cached_property
    def content(self) -> list[Line]:
        """The lines that hold anything, for a reader to which `#` always begins a comment."""
        bare = (
            Line(n, HASH_COMMENT.split(text, maxsplit=1)[0].rstrip(" ")) for n, text in self.lines
        )
        return [
            line for line in bare if line.text.strip(" \t,;") and not DIVIDER.fullmatch(line.text)
        ]

    def pass_over_all_but(self, used: Iterable[Line]) -> None:
        """Pass over the comments that begin with `#`, and the lines that were not used."""
        numbers = {line.number for line in used}
        for line in self.lines:
            if line.number not in numbers:
                self.pass_over(line)
            elif "#" in line.text:
                self.without_hash_comment(line)

    def without_hash_comment(self, line: Line) -> Line:
        """Only a reader can tell whether `#` begins a comment or stands for a cell."""
        found = HASH_COMMENT.search(line.text)
        if not found:
            return line
        self.pass_over(Line(line.number, line.text[found.start() :]))
        return Line(line.number, line.text[: found.start()].rstrip(" "))

    def _without_comments(self, text: str) -> str:
        number, position = 1, 0

        def blank(found: re.Match[str]) -> str:
            nonlocal number, position
            if not found[1]:
                return found[0]
            number += text.count("\n", position, found.start())
            position = found.start()
            if found[1].startswith("/*") and not found[1].endswith("*/"):
                raise Line(number, "").error("the comment that begins with /* never ends")
            for offset, part in enumerate(found[1].split("\n")):
                self.pass_over(Line(number + offset, part))
            return "\n" * found[1].count("\n")

        return C_COMMENT.sub(blank, text)


def _without_prompts(lines: list[Line]) -> Iterator[Line]:
    """Three dots are a prompt only under another prompt; elsewhere they are cells."""
    found = None
    for number, text in lines:
        found = PROMPT.match(text) or (CONTINUATION.match(text) if found else None)
        yield Line(number, text[found.end() :] if found else text)


def _without_block_quotes(line: Line) -> Line:
    if FENCE.fullmatch(line.text):
        return Line(line.number, "")
    if line.text.count('"') > 6:  # doubled quotes in a CSV row
        return line
    return Line(line.number, BLOCK_QUOTES.sub("", line.text))

"""A maze's own instruction, as its files hold it."""

from __future__ import annotations

from cpmaze.files.text import plain_lines

INSTRUCTION = "sheet_instruction"  # users give data sets and maps an "instruction" of their own
LEFT_OUT = '""'  # for a sheet with none, in the formats that leave out an empty value


def instruction_text(instruction: str | None, line_break: str = "\n") -> str:
    return "" if instruction is None else line_break.join(plain_lines(instruction)) or LEFT_OUT


def stated_instruction(text: str | None, line_break: str = "\n") -> str | None:
    return None if not text else "" if text == LEFT_OUT else text.replace(line_break, "\n")

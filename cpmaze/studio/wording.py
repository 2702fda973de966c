"""The engine's messages, for a person who has menus and a board, and no flags or cell numbers."""

from __future__ import annotations

import re

from cpmaze.generation.result import BuildResult

FLAG = re.compile(r"(?<![\w-])--(?=[a-z]{2})")
# In order: whole phrases first, and then the flags that have a field of their own.
PHRASES = {
    r"try a shorter --length.*": "try a larger grid, or fewer holes and pins",
    r", --fences or --mend": "",
    r"A larger --budget, or a": "A",
    r" \(effort [\d.]+\)": "",
    r"give its file with --font; SVG .*": "print the playable page",
    r"cpmaze fix makes it unique.*": "change any cell on the Maze step, and it is made unique",
    r"; drop --pattern": "; set Pattern to In turn",
    r"--size (\d+)(?![\dx])": r"a grid of \1x\1",
    r"--size (?=\d)": "a grid of ",
    r"--size": "size of grid",
    r"--per-page (\d)": r"\1 to a page",
    r"--paper (\w+)": r"\1 paper",
    r"no maze with it meets": "no maze with this route has",
    r"--max-run": "a longest run of",
    r"--fences": "fences",
    r"--counts:": "Counts:",
    r"--counts": "the counts",
    r"--tiles:": "Tiles:",
    r"--tiles": "the Tiles menu",
    r"--colors": "the Colours menu",
}
FAULTS = {
    "fence": "a fence crosses the route between the outlined cells",
    "shortcut": "the route touches itself at the outlined cells, which gives a shortcut",
    "echo": "the pattern lets a solver skip ahead through the outlined cells",
    "clash": "the outlined pin is on the route, which needs another colour there",
    "pins": "the outlined pins give a shortcut",
    "pocket": "any colours in the outlined cells would give a shortcut",
}
RECOLORING_FAULTS = {
    "fence": "that fence would cross the solution",
    "clash": "that cell is on the solution, where the order sets its colour",
    "pins": "the colours chosen for the outlined cells would give a second solution",
}
FENCE = "A fence, a thick line that nobody may cross, would close it."


def without_flags(message: str) -> str:
    """Advice follows a semicolon, and is left out if only the command could take it."""
    for pattern, words in PHRASES.items():
        message = re.sub(pattern, words, message)
    cause, *advice = message.split("; ")
    return "; ".join([FLAG.sub("", cause), *(part for part in advice if not FLAG.search(part))])


def with_counted_cells(message: str) -> str:
    """As a person counts them on the board, from 1."""
    return re.sub(
        r"\((\d+),(\d+)\)", lambda m: f"row {int(m[1]) + 1}, column {int(m[2]) + 1}", message
    )


def route_verdict(proof: BuildResult) -> str:
    if proof.status != "impossible":
        return "The studio cannot tell whether this route is possible. Try a simpler one."
    return (
        f"Impossible as it is: {_fault(proof, FAULTS)} {FENCE * bool(proof.fences_needed)}".strip()
    )


def recoloring_verdict(proof: BuildResult) -> str:
    if proof.status != "impossible":
        return "Nothing was changed: the studio found no way to do that, though there may be one."
    return f"Nothing was changed: {_fault(proof, FAULTS | RECOLORING_FAULTS)}"


def _fault(proof: BuildResult, faults: dict[str, str]) -> str:
    if proof.obstacle in faults:
        return f"{faults[proof.obstacle]}."
    return with_counted_cells(without_flags(proof.reason or ""))

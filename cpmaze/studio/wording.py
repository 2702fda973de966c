"""The engine's messages, for a person who has menus and a board, and no flags or cell numbers."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from cpmaze.errors import Message, Term
from cpmaze.generation.result import BuildResult

# The words for each term, alone and with a value. A term that is not here is left out.
TERMS = {
    "colors": "the Colours menu",
    "counts": "the counts",
    "ends": "the signs for start and goal",
    "fences": "fences",
    "mend": "Mend",
    "route": "this route",
    "size": "size of grid",
    "tiles": "the choice of tiles",
    "fix": "change any cell on the Maze step, and it is made unique",
    "more_room": "try a larger grid, or fewer holes and pins",
    "no_font": "print the playable page",
    "no_pattern": "set Pattern to In turn",
}
CELLS = {"square": "squares", "diagonal": "diagonal moves", "hex": "hexagons"}
VALUES: dict[str, Callable[[Any], str]] = {
    "cell": lambda cell: f"row {cell[0] + 1}, column {cell[1] + 1}",
    "counts": "the counts {}".format,
    "geometry": lambda name: f"Cells set to {CELLS.get(name, name)}",
    "max_run": "a longest run of {}".format,
    "paper": "{} paper".format,
    "per_page": "{} to a page".format,
    "size": lambda size: f"a grid of {size}x{size}" if type(size) is int else f"a grid of {size}",
}
FAULTS = {
    "fence": "a fence crosses the route between the outlined cells",
    "shortcut": "the route touches itself at the outlined cells, which gives a shortcut",
    "echo": "the pattern lets a solver skip ahead through the outlined cells",
    "clash": "the outlined pin is on the route, which needs another colour there",
    "pins": "the outlined pins give a shortcut",
    "pocket": "any colours in the outlined cells would give a shortcut",
    "constraints": "the outlined pins go against ",
}
CHANGE_FAULTS = FAULTS | {
    "fence": "that fence would cross the solution",
    "clash": "that cell is on the solution, where the order sets its colour",
    "pins": "the colours chosen for the outlined cells would give a second solution",
    "constraints": "the colours chosen for the outlined cells go against ",
}
FENCE = " A fence, a thick line that nobody may cross, would close it."
UNCHANGED = "Nothing was changed: "


def worded(text: str, of_a_file: bool = False) -> str:
    """A message about a file gives cells as the file does."""

    def words(part: str) -> str:
        if not isinstance(part, Term) or (of_a_file and part.name == "cell"):
            return part
        return TERMS.get(part.name, "") if part.value is None else VALUES[part.name](part.value)

    parts = Message(text).parts
    told = "".join(map(words, parts))
    return told[:1].upper() + told[1:] if isinstance(parts[0], Term) else told


def route_verdict(proof: BuildResult) -> str:
    if proof.status != "impossible":
        return "The studio cannot tell whether this route is possible. Try a simpler one."
    return Message(
        "Impossible as it is: ", _fault(proof, FAULTS), FENCE * bool(proof.fences_needed)
    )


def change_verdict(proof: BuildResult) -> str:
    if proof.status != "impossible":
        return f"{UNCHANGED}the studio found no way to do that, though there may be one."
    return Message(UNCHANGED, _fault(proof, CHANGE_FAULTS))


def _fault(proof: BuildResult, faults: dict[str, str]) -> Message:
    reason = Message(proof.reason)
    if not proof.cells or proof.obstacle is None:
        return reason
    broken = [p for p in reason.parts if isinstance(p, Term) and proof.obstacle == "constraints"]
    return Message(faults[proof.obstacle], *broken, ".")

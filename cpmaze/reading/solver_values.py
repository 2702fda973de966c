"""The colours in a solver's solution file: lines such as `color_3_4_2 1`, or CPLEX's XML."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping

from cpmaze.errors import CpmazeError, quote
from cpmaze.puzzle.grid import Cell, show

NAME = r"color_(\d{1,3})_(\d{1,3})_(\d{1,2})"
NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
# Between them: CPLEX's attributes, GLPK's star, which may begin a new line, or plain punctuation.
JOINT = r"""(?:"(?: index="\d+")? value="|\s+\* +|[ \t:=,;"']+)"""
ENTRY = re.compile(rf"\b({NAME}){JOINT}({NUMBER})")
NO_SOLUTION = re.compile(  # as CBC, HiGHS and GLPK put it
    r"(?im)^(?:(?:integer )?infeasible\b|status: +integer (?:empty|undefined)|s mip \d+ \d+ [nu])"
)
TOLERANCE = 1e-3


def parse_values(text: str, cells: Iterable[Cell], colors: int) -> dict[str, float]:
    """A name's first value counts, since dual values may follow. `glpsol -w` writes numbers for
    names, and an export's first variables are the colours of its `cells`."""
    if found := NO_SOLUTION.search(text):
        raise CpmazeError(f"the solver found no solution: it says {quote(found[0].strip())}")
    if re.search("(?m)^s mip ", text):
        names = (f"color_{row}_{col}_{color}" for row, col in cells for color in range(colors))
        values = re.findall(rf"(?m)^j \d+ ({NUMBER})", text)
        return dict(zip(names, map(float, values), strict=False))
    return {entry[0]: float(entry[-1]) for entry in reversed(ENTRY.findall(text))}


def chosen_colors(values: Mapping[str, float]) -> dict[Cell, int]:
    """A variable that is left out is 0."""
    colors: dict[Cell, int] = {}
    for name, value in values.items():
        if (match := re.fullmatch(NAME, str(name))) and not abs(value) <= TOLERANCE:
            row, col, color = map(int, match.groups())
            if not abs(value - 1) <= TOLERANCE:
                raise CpmazeError(f"{name} is {value:g}, and not 0 or 1")
            if colors.setdefault((row, col), color) != color:
                raise CpmazeError(f"{show((row, col))} has two colours")
    return colors

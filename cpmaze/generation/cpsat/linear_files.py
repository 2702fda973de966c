"""An integer program as LP or MPS text, in the forms that CBC, GLPK, HiGHS and SCIP all read.

OR-Tools' own writers use what only some of them know: a section for the objective's sense, a
constant in the objective, and bounds of their own kinds.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

Sum = Mapping[str, float]  # a coefficient for each variable's name


class Row(NamedTuple):
    terms: Sum
    relation: str  # >= or <=
    value: float


class Program(NamedTuple):
    """Every variable is in the `objective`, and solvers number them in its order."""

    bounds: Mapping[str, tuple[int, int]]
    rows: list[Row]
    objective: Sum
    maximizes: bool


def lp_lines(program: Program) -> Iterator[str]:
    yield "Maximize" if program.maximizes else "Minimize"
    yield f" objective: {_lp_sum(program.objective)}"
    yield "Subject To"
    for number, (terms, relation, value) in enumerate(program.rows):
        yield f" row_{number}: {_lp_sum(terms)} {relation} {value:.17g}"
    yield "Bounds"
    yield from (f" {low} <= {name} <= {high}" for name, (low, high) in program.bounds.items())
    yield "General"
    yield from (f" {name}" for name in program.bounds)
    yield "End"


def _lp_sum(terms: Sum) -> str:
    """In short lines, since readers limit their length."""
    words = (f"{'-' if w < 0 else '+'} {abs(w):.17g} {name}" for name, w in terms.items())
    return "\n  ".join(iter(lambda: " ".join(islice(words, 4)), ""))


def mps_lines(program: Program) -> Iterator[str]:
    """Free MPS. It can only minimise, so an objective that is maximised is negated."""
    sign = -1 if program.maximizes else 1
    columns = {name: [("objective", sign * w or 0)] for name, w in program.objective.items()}
    if program.maximizes:
        yield "* The objective is negated, so its minimum is minus the model's optimum."
    yield from ("NAME cpmaze FREE", "ROWS", " N objective")
    for number, row in enumerate(program.rows):
        yield f" {'G' if row.relation == '>=' else 'L'} row_{number}"
        for name, weight in row.terms.items():
            columns[name].append((f"row_{number}", weight))
    yield from ("COLUMNS", " integers 'MARKER' 'INTORG'")
    for name, entries in columns.items():
        yield from (f" {name} {row} {weight:.17g}" for row, weight in entries)
    yield from (" integers_end 'MARKER' 'INTEND'", "RHS")
    yield from (f" values row_{n} {row.value:.17g}" for n, row in enumerate(program.rows))
    yield "BOUNDS"
    for name, (low, high) in program.bounds.items():
        yield from (f" LO limits {name} {low}", f" UP limits {name} {high}")
    yield "ENDATA"

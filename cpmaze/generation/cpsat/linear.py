"""The model as an integer program, for the MPS and LP formats."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ortools.sat.python.cp_model import CpModel

from cpmaze.errors import CpmazeError
from cpmaze.generation.cpsat.linear_files import Program, Row, lp_lines, mps_lines
from cpmaze.generation.cpsat.objective import maximizes, objective_terms

Terms = list[tuple[int, float]]  # CP-SAT's indices with coefficients; ~i stands for 1 - variable i
Inequality = tuple[Terms, float, float]
ONE = "constant_one"  # a variable, since solvers differ over a constant in the objective
# In an LP file, the others are keywords, or begin like a number.
SAFE_NAME = re.compile(
    r"(?!inf|nan|e\d*$|(?:(?:min|max)(?:imi[sz]e|imum)?|st|subject|such|to|that|bounds?|free|end|"
    r"bin(?:ary|aries)?|gen(?:erals?)?|int(?:egers?)?|semis?|sos)$)[a-z]\w{0,79}",
    re.I | re.A,
)


def linear_text(cp: CpModel, suffix: str, first: Sequence[str]) -> str:
    """The variables that are named `first` get the first numbers."""
    proto, names = cp.proto, _names(cp)
    bounds = [
        _interval(v.domain, f"the variable {n}")
        for n, v in zip(names, proto.variables, strict=True)
    ]

    def total(terms: Terms) -> tuple[dict[str, float], float]:
        weights, constant = defaultdict[str, float](float), 0.0
        for index, weight in terms:
            weights[names[max(index, ~index)]] += weight if index >= 0 else -weight
            constant += weight * (index < 0)
        return {name: weight for name, weight in weights.items() if weight} or {ONE: 0}, constant

    def row(terms: Terms, relation: str, value: float) -> Row:
        weights, constant = total(terms)
        return Row(weights, relation, value - constant)

    rows = [Row({ONE: 1}, ">=", 1)]  # GLPK reads no program without a row
    for number, constraint in enumerate(proto.constraints):
        name = f"constraint {constraint.name or number}"
        for terms, low, high in _inequalities(constraint, name):
            ends = [[w * end for end in (bounds[i] if i >= 0 else (0, 1))] for i, w in terms]
            # Each condition that is false gives the sum all the room that it could need.
            if (room := low - sum(map(min, ends))) > 0:
                eased = [(~literal, room) for literal in constraint.enforcement_literal]
                rows.append(row(terms + eased, ">=", low))
            if (room := sum(map(max, ends)) - high) > 0:
                eased = [(~literal, -room) for literal in constraint.enforcement_literal]
                rows.append(row(terms + eased, "<=", high))
    terms, offset = objective_terms(cp) if cp.has_objective() else ([], 0)
    weights, constant = total(terms)
    objective = dict.fromkeys([*first, *names], 0.0) | weights | {ONE: constant + offset}
    limits = dict(zip(names, bounds, strict=True)) | {ONE: (1, 1)}
    program = Program(limits, rows, objective, cp.has_objective() and maximizes(cp))
    return "".join(f"{line}\n" for line in (mps_lines if suffix == ".mps" else lp_lines)(program))


def _names(cp: CpModel) -> list[str]:
    """A name that is missing, comes twice or is not safe gets its variable's index before it."""
    names, taken = [], {ONE}
    for index, variable in enumerate(cp.proto.variables):
        name = variable.name
        if name in taken or not SAFE_NAME.fullmatch(name):
            name = f"_{index}_{re.sub(r'(?a)[^A-Za-z0-9]+', '_', name)[:60]}"
        names.append(name)
        taken.add(name)
    return names


def _inequalities(constraint: Any, what: str) -> Iterator[Inequality]:
    if constraint.has_linear():
        linear = constraint.linear
        yield list(zip(linear.vars, linear.coeffs, strict=True)), *_interval(linear.domain, what)
    elif constraint.has_bool_or():
        yield _sum(constraint.bool_or.literals), 1, math.inf
    elif constraint.has_bool_and():
        yield from ((_sum([literal]), 1, math.inf) for literal in constraint.bool_and.literals)
    elif constraint.has_exactly_one():
        yield _sum(constraint.exactly_one.literals), 1, 1
    elif constraint.has_at_most_one():
        yield _sum(constraint.at_most_one.literals), 0, 1
    else:
        raise CpmazeError(f"{what} is neither linear nor Boolean; export it as .pbtxt or .pb")


def _sum(literals: Iterable[int]) -> Terms:
    return [(literal, 1) for literal in literals]


def _interval(domain: Iterable[int], what: str) -> tuple[int, int]:
    if len(ends := list(domain)) != 2:
        raise CpmazeError(f"{what} allows no single range, as with !=; export it as .pbtxt or .pb")
    return ends[0], ends[1]

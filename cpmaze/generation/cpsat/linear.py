"""The model as an integer program, for the MPS and LP formats."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from ortools.linear_solver.python import model_builder
from ortools.sat.python.cp_model import CpModel

from cpmaze.errors import CpmazeError
from cpmaze.generation.cpsat.objective import maximizes, objective_terms

Terms = list[tuple[int, float]]  # CP-SAT's indices with coefficients; ~i stands for 1 - variable i
Inequality = tuple[Terms, float, float]


def linear_text(cp: CpModel, suffix: str) -> str:
    proto, program = cp.proto, model_builder.Model()  # type: ignore[no-untyped-call]
    bounds = [
        _interval(v.domain, f"the variable {v.name or i}") for i, v in enumerate(proto.variables)
    ]
    columns = [
        program.new_int_var(*bounds[i], variable.name or f"unnamed_{i}")
        for i, variable in enumerate(proto.variables)
    ]

    def expression(terms: Terms, constant: float = 0) -> Any:
        weights: defaultdict[int, float] = defaultdict(float)
        for index, weight in terms:
            weights[max(index, ~index)] += weight if index >= 0 else -weight
            constant += weight * (index < 0)
        variables = [columns[index] for index in weights]
        return model_builder.LinearExpr.weighted_sum(
            variables, [*weights.values()], constant=constant
        )

    for number, constraint in enumerate(proto.constraints):
        name = f"constraint {constraint.name or number}"
        for terms, low, high in _inequalities(constraint, name):
            ends = [[w * end for end in (bounds[i] if i >= 0 else (0, 1))] for i, w in terms]
            # Each condition that is false gives the sum all the room that it could need.
            if (room := low - sum(map(min, ends))) > 0:
                eased = [(~literal, room) for literal in constraint.enforcement_literal]
                program.add_linear_constraint(expression(terms + eased), lb=low)
            if (room := sum(map(max, ends)) - high) > 0:
                eased = [(~literal, -room) for literal in constraint.enforcement_literal]
                program.add_linear_constraint(expression(terms + eased), ub=high)
    if cp.has_objective():
        (program.maximize if maximizes(cp) else program.minimize)(expression(*objective_terms(cp)))
    write = program.export_to_mps_string if suffix == ".mps" else program.export_to_lp_string
    return str(write())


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

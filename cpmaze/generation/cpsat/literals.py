"""Conditions that may be constant, since the cells outside a window are.

`any_of` and `all_of` imply their condition, but are not implied by it. That is enough for literals
that the objective wants to be true, and takes half the clauses.
"""

from __future__ import annotations

from collections.abc import Iterable

from ortools.sat.python.cp_model import CpModel, LiteralT

Condition = LiteralT  # a Boolean variable, its negation, True or False


def negated(literal: Condition) -> Condition:
    return not literal if isinstance(literal, int) else ~literal


def any_of(cp: CpModel, name: str, options: Iterable[Condition]) -> Condition:
    undecided = []
    for option in options:
        if option is True:
            return True
        if option is not False:
            undecided.append(option)
    if len(undecided) < 2:
        return undecided[0] if undecided else False
    result = cp.new_bool_var(name)
    cp.add_bool_or(~result, *undecided)
    return result


def all_of(cp: CpModel, name: str, parts: Iterable[Condition]) -> Condition:
    undecided = []
    for part in parts:
        if part is False:
            return False
        if part is not True:
            undecided.append(part)
    if len(undecided) < 2:
        return undecided[0] if undecided else True
    result = cp.new_bool_var(name)
    cp.add_bool_and(undecided).only_enforce_if(result)
    return result

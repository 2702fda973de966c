"""A CP-SAT model with an objective built term by term, and literals that may be constants."""

from __future__ import annotations

from collections.abc import Iterable
from typing import cast

from ortools.sat.python import cp_model

Literal = cp_model.IntVar | cp_model.NotBooleanVariable
Maybe = Literal | bool  # cells outside the window are fixed, so many conditions are too

OBJECTIVE_SCALE = 40  # CP-SAT wants whole weights


class Logic:
    """`any_of` and `all_of` imply their condition, but are not implied by it. That is enough for
    literals that the objective wants to be true, and takes half the clauses."""

    def __init__(self) -> None:
        self.model = cp_model.CpModel()
        self._terms: list[Literal] = []
        self._weights: list[int] = []

    def new(self, name: str = "") -> cp_model.IntVar:
        return self.model.new_bool_var(name)

    def any_of(self, options: Iterable[Maybe]) -> Maybe:
        undecided = []
        for option in options:
            if option is True:
                return True
            if option is not False:
                undecided.append(option)
        if len(undecided) < 2:
            return undecided[0] if undecided else False
        result = self.new()
        self.model.add_bool_or([~result, *undecided])
        return result

    def all_of(self, parts: Iterable[Maybe]) -> Maybe:
        undecided = []
        for part in parts:
            if part is False:
                return False
            if part is not True:
                undecided.append(part)
        if len(undecided) < 2:
            return undecided[0] if undecided else True
        result = self.new()
        self.model.add_bool_and(undecided).only_enforce_if(result)
        return result

    def reward(self, literal: Maybe, weight: float) -> None:
        if not isinstance(literal, bool) and (whole := round(weight * OBJECTIVE_SCALE)):
            self._terms.append(literal)
            self._weights.append(whole)

    def maximize(self) -> None:
        self.model.maximize(cp_model.LinearExpr.weighted_sum(self._terms, self._weights))


def negated(literal: Maybe) -> Maybe:
    return not literal if isinstance(literal, bool) else cast(Literal, ~literal)

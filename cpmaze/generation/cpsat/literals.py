"""Conditions that may be constant, since the cells outside a window are."""

from __future__ import annotations

from collections.abc import Iterable

from ortools.sat.python.cp_model import CpModel, LiteralT

Condition = LiteralT  # a Boolean variable, its negation, True or False


def negated(literal: Condition) -> Condition:
    return not literal if isinstance(literal, int) else ~literal


class Logic:
    """A new literal implies its condition. That is enough where the objective wants it to be true,
    and takes half the clauses. Only if it is `exact` does the condition imply the literal too."""

    def __init__(self, cp: CpModel, exact: bool) -> None:
        self._cp, self.exact = cp, exact

    def any_of(self, name: str, options: Iterable[Condition]) -> Condition:
        undecided = _undecided(options, deciding=True)
        if undecided is None or len(undecided) < 2:
            return undecided[0] if undecided else undecided is None
        result = self._cp.new_bool_var(name)
        self._cp.add_bool_or(~result, *undecided)
        if self.exact:
            self._cp.add_bool_and(map(negated, undecided)).only_enforce_if(~result)
        return result

    def all_of(self, name: str, parts: Iterable[Condition]) -> Condition:
        undecided = _undecided(parts, deciding=False)
        if undecided is None or len(undecided) < 2:
            return undecided[0] if undecided else undecided is not None
        result = self._cp.new_bool_var(name)
        self._cp.add_bool_and(undecided).only_enforce_if(result)
        if self.exact:
            self._cp.add_bool_or(result, *map(negated, undecided))
        return result


def _undecided(conditions: Iterable[Condition], deciding: bool) -> list[Condition] | None:
    """Those that are not constant, or None as soon as one is the `deciding` constant."""
    found = []
    for condition in conditions:
        if condition is deciding:
            return None
        if not isinstance(condition, bool):
            found.append(condition)
    return found

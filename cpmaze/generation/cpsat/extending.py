"""The whole model as others see it. They may constrain a count either way, so each is exact."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeAlias, TypeVar

from ortools.sat.python import cp_model

from cpmaze.generation.aims import Aims
from cpmaze.generation.cpsat.blocking import Blocking
from cpmaze.generation.cpsat.decoys import by_cell, reached_states
from cpmaze.generation.cpsat.literals import Condition
from cpmaze.generation.cpsat.model import MazeModel
from cpmaze.generation.cpsat.objective import maximizes, objective_terms
from cpmaze.generation.cpsat.sides import require_sides
from cpmaze.generation.cpsat.traps import WrongTurns
from cpmaze.generation.cpsat.window import Window
from cpmaze.generation.graph import VIEW_NAMES

T = TypeVar("T")
CpModel: TypeAlias = cp_model.CpModel
Expression: TypeAlias = cp_model.LinearExpr
Boolean: TypeAlias = Any  # a Boolean variable of `cp_model`


class ExtensibleModel(MazeModel):
    """It has all blocking constraints. Decoys and traps are posted when they are asked for."""

    def __init__(self, window: Window, aims: Aims, is_sound: bool) -> None:
        """Unless it `is_sound`, the route has a fault of its own, which no colour can cure."""
        super().__init__(window, exact=True)
        self._aims, self._posted = aims, dict[object, Any]()
        self._doubled: dict[int, Expression] = {}  # twice a count, by its variable's index
        require_sides(self)
        first = len(self.cp.proto.constraints)
        self.blocking.post_all()
        self._blocking = range(first, len(self.cp.proto.constraints))
        if not is_sound:
            self.cp.add_bool_or([])
        # The numbers of our constraints: on the colours, and those that define decoys and traps.
        self.basic, self.derived = set(range(len(self.cp.proto.constraints))), set[int]()

    def variable(self, condition: Condition) -> Boolean:
        """Python's own `~True` is -2, so a constant becomes a variable too."""
        return self.cp.new_constant(condition) if isinstance(condition, int) else condition

    def reached(self, view: int) -> dict[int, Condition]:
        name, approach = f"reached_{VIEW_NAMES[view]}", self.window.reach[view]
        return self._once(name, lambda: by_cell(self, reached_states(self, approach, name), name))

    def coverage(self) -> Expression:
        return self._lesser("coverage", lambda view: list(self.reached(view).values()))

    def traps(self) -> Expression:
        return self._lesser(
            "traps", lambda view: list(WrongTurns(self, self._aims, view).traps().values())
        )

    def spell_out_objective(self) -> None:
        """Put the counts' literals in their place. Cores of missed cells then bound it directly."""
        if self.cp.has_objective():
            terms, offset = objective_terms(self.cp)
            variable = self.cp.get_int_var_from_proto_index
            doubled = [
                self._doubled[i] if i in self._doubled else 2 * variable(i) for i, _ in terms
            ]
            value = Expression.weighted_sum(doubled, [weight / 2 for _, weight in terms]) + offset
            (self.cp.maximize if maximizes(self.cp) else self.cp.minimize)(value)

    def keeping(self, numbers: Container[int]) -> CpModel:
        """A copy with only these constraints."""
        copy, constraints = self.cp.clone(), self.cp.proto.constraints
        copy.proto.constraints.clear()
        needs_places = any(each.has_interval() for each in constraints)  # which are named by place
        for number, constraint in enumerate(constraints):
            if number in numbers:
                copy.proto.constraints.append(constraint)
            elif needs_places:
                copy.proto.constraints.add()
        return copy

    @contextmanager
    def for_cuts(self) -> Iterator[None]:
        """Without the blocking constraints, for a cut loop to post. Afterwards the model is as it
        was. New variables stay, idle and nameless, so that no index goes stale."""
        proto, before = self.cp.proto, self.cp.clone()
        posted, derived, blocking = dict(self._posted), set(self.derived), self.blocking
        others = set(range(len(proto.constraints))).difference(self._blocking)
        proto.copy_from(self.keeping(others).proto)
        self.blocking = Blocking(self.cp, self.window, self.colors)
        try:
            yield
        finally:
            for index in range(len(before.proto.variables), len(proto.variables)):
                proto.variables[index].name = ""
                before.proto.variables.append(proto.variables[index])
            proto.copy_from(before.proto)
            self._posted, self.derived, self.blocking = posted, derived, blocking

    def _once(self, name: str, post: Callable[[], T]) -> T:
        if name not in self._posted:
            first = len(self.cp.proto.constraints)
            self._posted[name] = post()
            self.derived.update(range(first, len(self.cp.proto.constraints)))
        posted: T = self._posted[name]
        return posted

    def _lesser(self, name: str, literals: Callable[[int], Sequence[Condition]]) -> Expression:
        """The lesser of two views' counts is half of their sum less their difference."""

        def post() -> Expression:
            cp, most = self.cp, self.window.graph.size.area
            first, second = (Expression.sum([*map(self.variable, literals(v))]) for v in range(2))
            lesser, gap = (cp.new_int_var(0, most, name + end) for end in ("", "_difference"))
            leads = cp.new_bool_var(f"{name}_forward_leads")
            for lead, condition in ((first - second, leads), (second - first, ~leads)):
                cp.add(gap >= lead)
                cp.add(gap <= lead).only_enforce_if(condition)
            cp.add(2 * lesser == first + second - gap)
            self._doubled[lesser.index] = first + second - gap
            return lesser

        return self._once(name, post)

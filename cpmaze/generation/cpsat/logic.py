"""A CP-SAT model in which every variable has a name, and a value in the present solution.

Those values make a complete hint. The model is written in CP-SAT's text format, which for
thousands of small models is several times as quick as `cp_model`, and does not load pandas.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from ortools.sat.python.cp_model_helper import CpModelProto

from cpmaze.errors import InternalError

Literal = int  # a variable's number, or ~number for its negation
TRUE, FALSE = 0, ~0  # cells outside a window are fixed, so many conditions are too
ENDLESS = 2**40


class Logic:
    """`any_of` and `all_of` imply their condition, but are not implied by it. That is enough for
    literals that the objective wants to be true, and takes half the clauses."""

    def __init__(self, scale: float = 1) -> None:
        """CP-SAT wants whole weights, so rewards are rounded to multiples of 1 / `scale`."""
        self.names, self.values = ["true"], [1]
        self.size = 0  # in constraints and variables
        self._scale = scale
        self._proto = CpModelProto()
        self._unwritten = ["variables{domain:[1,1]}"]
        self._rewards: Counter[int] = Counter()

    def new(self, name: str, value: int = 0, least: int = 0, most: int = 1) -> int:
        self.names.append(name)
        self.values.append(int(value))
        self._unwritten.append(f"variables{{domain:[{least},{most}]}}")
        return len(self.names) - 1

    def holds(self, literal: Literal) -> bool:
        """In the present solution."""
        return bool(self.values[literal]) if literal >= 0 else not self.values[~literal]

    def clause(self, *literals: Literal) -> None:
        if TRUE not in literals:
            self._unwritten.append(f"constraints{{bool_or{{literals:{list(literals)}}}}}")

    def exactly_one(self, literals: Iterable[Literal]) -> None:
        self._unwritten.append(f"constraints{{exactly_one{{literals:{list(literals)}}}}}")

    def linear(
        self,
        terms: Mapping[int, int],
        least: int,
        most: int = ENDLESS,
        when: Sequence[Literal] = (),
    ) -> None:
        """Bound a sum of variables times coefficients, if all of `when` hold."""
        self._unwritten.append(
            f"constraints{{enforcement_literal:{list(when)} linear{{vars:{list(terms)} "
            f"coeffs:{list(terms.values())} domain:[{least},{most}]}}}}"
        )

    def circuit(self, arcs: Mapping[tuple[int, int], Literal]) -> None:
        """The true arcs form one cycle through all nodes, but for those with a true loop."""
        tails, heads = map(list, zip(*arcs, strict=True))
        self._unwritten.append(
            f"constraints{{circuit{{tails:{tails} heads:{heads} literals:{list(arcs.values())}}}}}"
        )

    def any_of(self, name: str, options: Iterable[Literal]) -> Literal:
        undecided = [option for option in dict.fromkeys(options) if option != FALSE]
        if TRUE in undecided:
            return TRUE
        if len(undecided) < 2:
            return undecided[0] if undecided else FALSE
        result = self.new(name, any(map(self.holds, undecided)))
        self.clause(~result, *undecided)
        return result

    def all_of(self, name: str, parts: Iterable[Literal]) -> Literal:
        undecided = [part for part in dict.fromkeys(parts) if part != TRUE]
        if FALSE in undecided:
            return FALSE
        if len(undecided) < 2:
            return undecided[0] if undecided else TRUE
        result = self.new(name, all(map(self.holds, undecided)))
        self._unwritten.append(
            f"constraints{{enforcement_literal:{result} bool_and{{literals:{undecided}}}}}"
        )
        return result

    def reward(self, literal: Literal, weight: float) -> None:
        """Add a literal, or an integer variable, to the objective, which is maximised."""
        self._rewards.update(as_terms([literal], round(weight * self._scale)))

    @property
    def objective(self) -> float:
        """In the present solution."""
        return sum(self.values[var] * weight for var, weight in self._rewards.items()) / self._scale

    @property
    def ceiling(self) -> float:
        """A plain bound on the objective, in which only literals have rewards above 0."""
        gains = sum(max(0, weight) for var, weight in self._rewards.items() if var != TRUE)
        return (self._rewards[TRUE] + gains) / self._scale

    def proto(self, assumptions: Iterable[Literal] = ()) -> CpModelProto:
        """The model so far, with its hint."""
        self.size += len(self._unwritten)
        terms = {var: -weight for var, weight in self._rewards.items() if weight and var != TRUE}
        self._proto.clear_objective()
        self._proto.clear_solution_hint()
        self._unwritten += [
            f"solution_hint{{vars:{list(range(len(self.values)))} values:{self.values}}}",
            f"assumptions:{list(assumptions)}",
        ]
        if self._rewards:
            self._unwritten.append(
                f"objective{{vars:{list(terms)} coeffs:{list(terms.values())} "
                f"offset:{-self._rewards[TRUE]} scaling_factor:{-1 / self._scale}}}"
            )
        if not self._proto.merge_text_format("\n".join(self._unwritten)):
            raise InternalError("CP-SAT could not read a model")
        self._unwritten = []
        return self._proto


def as_terms(literals: Iterable[Literal], weight: int = 1) -> Counter[int]:
    """The weighted sum of literals, as coefficients of variables."""
    terms: Counter[int] = Counter()
    for literal in literals:
        if literal >= 0:
            terms[literal] += weight
        else:
            terms[TRUE] += weight
            terms[~literal] -= weight
    return terms

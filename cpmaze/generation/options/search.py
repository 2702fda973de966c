"""The options that say how to look for a colouring."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self, TypedDict

from cpmaze.errors import CpmazeError, check_positive, quote
from cpmaze.generation.options.difficulty import DIFFICULTIES, as_level
from cpmaze.generation.options.method import METHOD_NAMES, MethodLike, as_method, method_name
from cpmaze.generation.options.weights import Weights, WeightsLike, as_weights
from cpmaze.options import Options, one_of, option, switch

BLOCKING_MODES = ("lazy", "eager", "paths")
HINTS = ("auto", "anneal", "greedy", "none")
CPSAT = ("cpsat",)


def _exact(value: object) -> bool:
    if not isinstance(value, bool):
        raise CpmazeError(f"exact must be true or false, not {quote(value)}")
    return value


def _budget(value: float) -> float:
    check_positive("the budget", value)
    return float(value)


def _time_limit(value: float) -> float:
    check_positive("the time limit", value, 10**9)
    return value


@dataclass(frozen=True)
class SearchOptions(Options):
    method: MethodLike = option(
        "cpsat", "NAME", f"{', '.join(METHOD_NAMES)}, or your own module:function.", read=as_method
    )
    difficulty: str = option(
        "hard",
        "LEVEL",
        "1 to 10, or easy (1), medium (3), hard (10).",
        read=as_level,
        methods=("cpsat", "anneal"),
    )
    blocking: str = option(
        "lazy",
        "MODE",
        "lazy, eager or paths.",
        read=one_of("blocking mode", BLOCKING_MODES),
        methods=CPSAT,
    )
    hint: str = option(
        "auto",
        "NAME",
        "CP-SAT's start: anneal, greedy, none, or auto, which anneals above 12x12, and below that "
        "takes a made route's own colours.",
        read=one_of("hint", HINTS),
        methods=CPSAT,
    )
    exact: bool = switch("Solve one whole model, and give its bound.", read=_exact, methods=CPSAT)
    weights: Weights | None = option(
        None,
        "LIST",
        "Of a whole model: coverage=1,traps=2,lures=0.",
        read=as_weights,
        methods=CPSAT,
    )
    budget: float = option(
        1.0, "X", "A multiple of the default amount of work.", kind=float, read=_budget
    )
    time_limit: float | None = option(
        None, "SECONDS", "Stop a build then, and keep its best maze.", kind=float, read=_time_limit
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        for name, declared in self.declared().items():
            if getattr(self, name) != declared.default:
                self._check_heeded(name)
        if self.weights and not self.exact:
            raise CpmazeError("--weights are those of one whole model; add --exact")
        if self.exact:
            DIFFICULTIES[self.difficulty].whole_weights()

    @classmethod
    def check_typed(cls, keywords: Mapping[str, Any]) -> None:
        if (method := keywords.get("method")) is not None:
            search = cls(method)
            for name in keywords:
                search._check_heeded(name)
            if search.method == "greedy" and "budget" in keywords:
                raise CpmazeError("greedy colours each cell once, whatever the budget")

    @classmethod
    def for_method(cls, method: MethodLike, keywords: Mapping[str, Any]) -> Self:
        """The method with those of the keywords that it heeds."""
        heeded = {
            name: keywords.get(name) for name, o in cls.declared().items() if o.heeded_by(method)
        }
        return cls.of(heeded | {"method": method})

    @property
    def method_name(self) -> str:
        return method_name(self.method)

    def heeds(self, name: str) -> bool:
        return self.declared()[name].heeded_by(self.method)

    def _check_heeded(self, name: str) -> None:
        if not self.heeds(name):
            users = " and ".join(self.declared()[name].methods)
            raise CpmazeError(f"{name} is an option of {users}, and not of {self.method_name}")

    def record(self) -> dict[str, Any]:
        """An option that the method does not heed is None."""
        texts = {"method": self.method_name, "weights": self.weights and str(self.weights)}
        return {k: v if self.heeds(k) else None for k, v in (self.keywords() | texts).items()}


class CommonSearchKeywords(TypedDict, total=False):
    """Those that have one form everywhere. In a batch, the difficulty may be a range."""

    method: MethodLike
    blocking: str
    hint: str
    exact: bool
    weights: WeightsLike | None
    budget: float
    time_limit: float | None


class SearchKeywords(CommonSearchKeywords, total=False):
    difficulty: str | int


# How a method goes about its work, as against which one it is and how much work it gets.
METHOD_OPTIONS = tuple(
    name for name in SearchOptions.declared() if name not in ("method", "budget", "time_limit")
)

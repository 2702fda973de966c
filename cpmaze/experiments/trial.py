"""One build in an experiment, and the record that it leaves."""

from __future__ import annotations

import platform
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from typing import Any

from cpmaze.analysis.measures import balance
from cpmaze.batch.journal import Record
from cpmaze.batch.portable import warm_up
from cpmaze.errors import CpmazeError
from cpmaze.files.maze_json import maze_record
from cpmaze.generation.builder import build
from cpmaze.generation.feasibility.preparing import check_route
from cpmaze.generation.methods import METHODS, MethodLike, find_method
from cpmaze.generation.options.puzzle import Brief
from cpmaze.generation.options.search import Settings
from cpmaze.generation.result import BuildResult, Round
from cpmaze.generation.routing.maker import make_route
from cpmaze.puzzle.route import Route
from cpmaze.verification import measure

FORMAT, VERSION = "cpmaze-trial", 1
WINDING = "winding"
OPTIONS = tuple(dict.fromkeys(name for method in METHODS.values() for name in method.options))
PUZZLE_OPTIONS = ("pattern", "tiles", "board", "pins", "fences", "mend")
# Every record has these. The other keys came later, so older records lack them.
KEYS = frozenset(
    {"trial", "settings", "status", "reason", "possible", "seconds", "rounds", "cuts"}
    | {"measures", "maze", "trace", "versions"}
)


@dataclass(frozen=True)
class Case:
    """What is to be built. Without `route`, the seed and the options `winding` give one."""

    brief: Brief
    route_name: str = WINDING
    route: Route | None = None
    board_name: str | None = None
    winding: Mapping[str, Any] = field(default_factory=dict, hash=False)

    def record(self) -> dict[str, Any]:
        brief, facts = self.brief, self.brief.record()
        return {
            "size": str(brief.size),
            "colors": len(brief.rule.colors),
            "route": self.route_name,
            "pattern": facts.get("pattern"),
            "tiles": ",".join(tile.name for tile in brief.rule.tiles) or None,
            "board": self.board_name,
            "pins": " ".join(facts.get("pins", ())) or None,
            "fences": brief.fences,
            "mend": brief.mend,
        }


@dataclass(frozen=True)
class Trial:
    number: int
    case: Case
    seed: int
    settings: Settings

    def on(self, route: Route) -> Trial:
        return replace(self, case=replace(self.case, route=route))

    def route(self) -> Route:
        """The same for every method."""
        case = self.case
        return case.route or make_route(**case.brief.keywords(), **case.winding, seed=self.seed)


def settings_for(method: MethodLike, **options: Any) -> Settings:
    """The method with those of the options that it heeds."""
    unheeded = set(OPTIONS).difference(find_method(method).options)
    return Settings(method, **{key: value for key, value in options.items() if key not in unheeded})


def run_trial(trial: Trial) -> Record:
    """Build on one core. A fault becomes a record too, so that it cannot end an experiment."""
    record = failed_record(trial)
    try:
        route, puzzle = trial.route(), trial.case.brief.keywords()
        warm_up(trial.settings, trial.case.brief)
        began = time.perf_counter()
        try:
            result = build(route, **puzzle, **vars(trial.settings), seed=trial.seed, jobs=1)
            record["seconds"] = round(time.perf_counter() - began, 5)
            record |= _outcome(result)
        except (Exception, SystemExit) as error:  # a method of one's own may do anything
            record["reason"] = _cause(error)
        if record["possible"] is None:
            record |= _verdict(route, trial.case.brief)
    except Exception as error:
        record["reason"] = _cause(error)
    return record


def failed_record(trial: Trial, reason: str = "its worker process died twice") -> Record:
    settings = trial.settings
    return {
        "format": FORMAT,
        "version": VERSION,
        "trial": trial.number,
        "settings": {
            **trial.case.record(),
            "seed": trial.seed,
            "method": settings.method_name,
            **dict.fromkeys(OPTIONS),
            **settings.options(),
            "budget": settings.budget,
            "time_limit": settings.time_limit,
        },
        "status": "failed",
        "reason": reason,
        **dict.fromkeys(("possible", "seconds", "rounds", "cuts", "work", "objective", "bound")),
        "measures": None,
        "maze": None,
        "trace": [],
        "versions": {**_library_versions(), "python": platform.python_version()},
    }


@cache
def _library_versions() -> dict[str, str]:
    found = {name: version(name) for name in ("cpmaze", "ortools", "numpy")}
    with suppress(PackageNotFoundError):
        found["numba"] = version("numba")
    return found


def _cause(error: BaseException) -> str:
    return str(error) if isinstance(error, CpmazeError) else f"{type(error).__name__}: {error}"


def _outcome(result: BuildResult) -> Record:
    maze = result.maze
    record = {
        "status": result.status,
        "reason": result.reason,
        "possible": False if result.status == "impossible" else None,
        "rounds": len(result.trace),
        "cuts": sum(entry.cuts for entry in result.trace),
        "work": round(sum(entry.work for entry in result.trace), 4),
        "trace": list(map(_round_record, result.trace)),
    }
    if maze is None:
        return record
    return record | {
        "possible": True,
        **{key: maze.build.get(key) for key in ("rounds", "objective", "bound")},
        "measures": {**asdict(maze.measures or measure(maze)), "balance": balance(maze.puzzle)},
        "maze": maze_record(maze),
    }


def _round_record(entry: Round) -> Record:
    rounded = {key: round(getattr(entry, key), 5) for key in ("progress", "work", "seconds")}
    return asdict(entry) | rounded


def _verdict(route: Route, brief: Brief) -> Record:
    """A method that ends with no maze is not to blame if there is none."""
    proof = None if brief.fences or brief.mend else check_route(route, **brief.keywords())
    if proof and proof.status == "impossible":
        return {"possible": False, "reason": proof.reason}
    return {"possible": True}

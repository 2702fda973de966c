"""One build in an experiment, and the record that it leaves."""

from __future__ import annotations

import platform
import time
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from typing import Any

from cpmaze.analysis.measures import balance
from cpmaze.batch.journal import Record
from cpmaze.batch.portable import warm_up
from cpmaze.errors import CpmazeError
from cpmaze.experiments.grids import starting_grid
from cpmaze.files.maze_json import maze_record
from cpmaze.frontend.building import build, check_route, make_route
from cpmaze.frontend.fixing import FixKeywords, fix
from cpmaze.generation.options.puzzle import PuzzleOptions
from cpmaze.generation.options.search import SearchOptions
from cpmaze.generation.result import BuildResult, Round
from cpmaze.puzzle.maze import Maze
from cpmaze.puzzle.route import Route
from cpmaze.routes.options import RouteOptions
from cpmaze.verification import measure

FORMAT, VERSION = "cpmaze-trial", 1
WINDING = "winding"


@dataclass(frozen=True)
class Case:
    """What is to be built. Without `route`, the seed and the options `winding` give one. With
    a kind of `grid`, the seed gives one too, and the methods fix it."""

    puzzle: PuzzleOptions
    route_name: str = WINDING
    route: Route | None = None
    board_name: str | None = None
    winding: RouteOptions = field(default=RouteOptions(), hash=False)
    grid: str | None = None

    def record(self) -> dict[str, Any]:
        first = {"size": None, "colors": None, "route": self.route_name}  # the order of the keys
        return first | self.puzzle.record() | {"board": self.board_name, "grid": self.grid}


@dataclass(frozen=True)
class Trial:
    number: int
    case: Case
    seed: int
    search: SearchOptions

    def on(self, route: Route) -> Trial:
        return replace(self, case=replace(self.case, route=route))

    def route(self) -> Route:
        """The same for every method. Each trial makes it anew, so the search for it is short."""
        case = self.case
        return case.route or make_route(
            seed=self.seed, quick=True, **case.puzzle.keywords(), **case.winding.keywords()
        )


def run_trial(trial: Trial) -> Record:
    """Build on one core. A fault becomes a record too, so that it cannot end an experiment."""
    record = failed_record(trial)
    try:
        route, puzzle = trial.route(), trial.case.puzzle
        kind = trial.case.grid
        given = starting_grid(kind, puzzle.problem(route), trial.seed) if kind else None
        warm_up(trial.search, PuzzleOptions() if kind else puzzle)  # a fix never anneals
        began = time.perf_counter()
        try:
            result = _result(trial, route, given)
            record["seconds"] = round(time.perf_counter() - began, 5)
            record |= _outcome(result)
        except (Exception, SystemExit) as error:  # a method of one's own may do anything
            record["reason"] = _cause(error)
        if record["possible"] is None:
            record |= _verdict(route, puzzle)
    except Exception as error:
        record["reason"] = _cause(error)
    return record


def _result(trial: Trial, route: Route, given: Maze | None) -> BuildResult:
    options = trial.case.puzzle.keywords() | trial.search.keywords()
    if given is None:
        return build(route, seed=trial.seed, jobs=1, **options)
    wanted = FixKeywords.__annotations__.keys() - {"pattern", "tiles"}  # the grid has its rule
    return fix(given, seed=trial.seed, jobs=1, **{key: options[key] for key in wanted})


def failed_record(trial: Trial, reason: str = "its worker process died twice") -> Record:
    return {
        "format": FORMAT,
        "version": VERSION,
        "trial": trial.number,
        "settings": {**trial.case.record(), "seed": trial.seed, **trial.search.record()},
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
        "work": record["work"] if "work" in maze.build else None,
        **{key: maze.build.get(key) for key in ("rounds", "cuts", "objective", "bound")},
        "measures": {**asdict(maze.measures or measure(maze)), "balance": balance(maze.puzzle)},
        "maze": maze_record(maze),
    }


def _round_record(entry: Round) -> Record:
    rounded = {key: round(getattr(entry, key), 5) for key in ("progress", "work", "seconds")}
    return asdict(entry) | rounded


def _verdict(route: Route, puzzle: PuzzleOptions) -> Record:
    """A method that ends with no maze is not to blame if there is none."""
    proof = None if puzzle.fences or puzzle.mend else check_route(route, **puzzle.keywords())
    if proof and proof.status == "impossible":
        return {"possible": False, "reason": proof.reason}
    return {"possible": True}

"""One build in an experiment, and the record that it leaves."""

from __future__ import annotations

import platform
import time
from dataclasses import asdict, dataclass
from functools import cache
from importlib import import_module
from importlib.metadata import version

from cpmaze.analysis.measures import balance
from cpmaze.analysis.verdict import measure
from cpmaze.experiments.journal import Record
from cpmaze.formats.maze_json import maze_record
from cpmaze.generation.builder import build
from cpmaze.generation.preparing import check_route
from cpmaze.generation.routing import make_route
from cpmaze.generation.settings import Settings
from cpmaze.puzzle.grid import Size
from cpmaze.puzzle.route import Route

FORMAT, VERSION = "cpmaze-trial", 1


@dataclass(frozen=True)
class Trial:
    """Without `route`, the seed gives a winding one: the same for every method."""

    number: int
    size: Size
    colors: int
    route_name: str
    route: Route | None
    seed: int
    settings: Settings


def run_trial(trial: Trial) -> Record:
    """Build on one core. A fault becomes a record too, so that it cannot end an experiment."""
    try:
        return _run(trial)
    except Exception as error:
        return failed_record(trial, f"{type(error).__name__}: {error}")


def failed_record(trial: Trial, reason: str = "its worker process died twice") -> Record:
    settings = asdict(trial.settings)
    if trial.settings.method != "cpsat":
        settings.update(difficulty=None, blocking=None)
    place = {"size": str(trial.size), "colors": trial.colors, "route": trial.route_name}
    return {
        "format": FORMAT,
        "version": VERSION,
        "trial": trial.number,
        "settings": {**place, "seed": trial.seed, **settings},
        "status": "failed",
        "reason": reason,
        "possible": None,
        "seconds": None,
        "rounds": None,
        "cuts": None,
        "measures": None,
        "maze": None,
        "trace": [],
        "versions": {**_library_versions(), "python": platform.python_version()},
    }


@cache
def _library_versions() -> dict[str, str]:
    return {name: version(name) for name in ("cpmaze", "ortools", "numpy")}


def _run(trial: Trial) -> Record:
    route = trial.route or make_route(size=trial.size, colors=trial.colors, seed=trial.seed)
    import_module("cpmaze.generation.cpsat.search")  # loading OR-Tools is no part of a trial's time
    began = time.perf_counter()
    options = vars(trial.settings)
    result = build(route, size=trial.size, colors=trial.colors, seed=trial.seed, jobs=1, **options)
    seconds = time.perf_counter() - began
    maze, measures = result.maze, None
    if maze:
        measures = {**asdict(maze.measures or measure(maze)), "balance": balance(maze.puzzle)}
    return failed_record(trial) | {
        "status": result.status,
        "reason": result.reason,
        "possible": maze is not None
        or check_route(route, size=trial.size, colors=trial.colors) is None,
        "seconds": round(seconds, 5),
        "rounds": maze.build["rounds"] if maze else len(result.trace),
        "cuts": sum(entry.cuts for entry in result.trace),
        "measures": measures,
        "maze": maze_record(maze) if maze else None,
        "trace": [asdict(entry) | {"progress": round(entry.progress, 4)} for entry in result.trace],
    }

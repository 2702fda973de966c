"""Colour mazes whose preset route is provably the only solution. docs/api.md is the guide.

The names here are the public interface; the modules behind them may change. Each loads when it is
first used, so that a command pays only for what it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

_NAMES = {
    "analysis.verdict": "measure verify",
    "analysis.walks": "solutions solve",
    "errors": "CpmazeError CpmazeWarning",
    "experiments.comparison": "compare",
    "experiments.experiment": "run_experiment",
    "experiments.sets.dataset": "write_dataset",
    "experiments.sets.scoring": "score score_reply",
    "formats.book_file": "save_book",
    "formats.loading": "check_answer load load_all read_puzzle",
    "formats.route_file": "read_route",
    "formats.saving": "save save_drawing_page",
    "formats.wall_file": "read_walls",
    "generation.builder": "build",
    "generation.exporting": "export_model",
    "generation.preparing": "check_route mend_route",
    "generation.routing": "make_route",
    "publishing.books": "build_book",
    "publishing.series": "build_series",
    "puzzle.maze": "Maze",
    "puzzle.problem": "Board Problem",
    "puzzle.route": "Route",
    "puzzle.tiles": "Tile",
    "walls.solving": "solve_walls",
}
_HOMES = {name: module for module, names in _NAMES.items() for name in names.split()}
__all__ = sorted(_HOMES)

if TYPE_CHECKING:
    from cpmaze.analysis.verdict import measure as measure
    from cpmaze.analysis.verdict import verify as verify
    from cpmaze.analysis.walks import solutions as solutions
    from cpmaze.analysis.walks import solve as solve
    from cpmaze.errors import CpmazeError as CpmazeError
    from cpmaze.errors import CpmazeWarning as CpmazeWarning
    from cpmaze.experiments.comparison import compare as compare
    from cpmaze.experiments.experiment import run_experiment as run_experiment
    from cpmaze.experiments.sets.dataset import write_dataset as write_dataset
    from cpmaze.experiments.sets.scoring import score as score
    from cpmaze.experiments.sets.scoring import score_reply as score_reply
    from cpmaze.formats.book_file import save_book as save_book
    from cpmaze.formats.loading import check_answer as check_answer
    from cpmaze.formats.loading import load as load
    from cpmaze.formats.loading import load_all as load_all
    from cpmaze.formats.loading import read_puzzle as read_puzzle
    from cpmaze.formats.route_file import read_route as read_route
    from cpmaze.formats.saving import save as save
    from cpmaze.formats.saving import save_drawing_page as save_drawing_page
    from cpmaze.formats.wall_file import read_walls as read_walls
    from cpmaze.generation.builder import build as build
    from cpmaze.generation.exporting import export_model as export_model
    from cpmaze.generation.preparing import check_route as check_route
    from cpmaze.generation.preparing import mend_route as mend_route
    from cpmaze.generation.routing import make_route as make_route
    from cpmaze.publishing.books import build_book as build_book
    from cpmaze.publishing.series import build_series as build_series
    from cpmaze.puzzle.maze import Maze as Maze
    from cpmaze.puzzle.problem import Board as Board
    from cpmaze.puzzle.problem import Problem as Problem
    from cpmaze.puzzle.route import Route as Route
    from cpmaze.puzzle.tiles import Tile as Tile
    from cpmaze.walls.solving import solve_walls as solve_walls
else:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'cpmaze' has no attribute {name!r}")
        return getattr(import_module(f"cpmaze.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return [*__all__, *globals()]

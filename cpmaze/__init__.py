"""Colour mazes whose preset route is provably the only solution. docs/api.md is the guide.

The names here are the public interface; the modules behind them may change. Each loads when it is
first used, so that a command pays only for what it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from cpmaze.puzzle.maze import Maze as Maze

_NAMES = {
    "verification": "measure verify",
    "analysis.walks": "solutions solve",
    "errors": "CpmazeError CpmazeWarning",
    "experiments.comparison": "compare",
    "experiments.experiment": "run_experiment",
    "datasets.dataset": "write_dataset",
    "datasets.scoring": "score score_reply",
    "writing.books.saving": "save_book",
    "reading.mazes": "check_answer load load_all read_puzzle",
    "reading.route_files.reader": "read_route",
    "writing.saving": "save save_drawing_page",
    "writing.packs": "save_pack",
    "reading.wall_files.reader": "read_walls",
    "frontend.building": "build check_route export_model make_route mend_route",
    "frontend.fixing": "fix",
    "frontend.model": "Model",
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


def _notebook_picture(maze: Maze) -> str:
    from cpmaze.writing.graphics.svg import scene_svg
    from cpmaze.writing.worksheets.worksheet import PLAIN, maze_scene

    return scene_svg(maze_scene(maze, title=maze.title, style=PLAIN.for_maze(maze)))


Maze._repr_svg_ = _notebook_picture  # type: ignore[attr-defined]  # `puzzle` cannot draw

if TYPE_CHECKING:
    from cpmaze.analysis.walks import solutions as solutions
    from cpmaze.analysis.walks import solve as solve
    from cpmaze.datasets.dataset import write_dataset as write_dataset
    from cpmaze.datasets.scoring import score as score
    from cpmaze.datasets.scoring import score_reply as score_reply
    from cpmaze.errors import CpmazeError as CpmazeError
    from cpmaze.errors import CpmazeWarning as CpmazeWarning
    from cpmaze.experiments.comparison import compare as compare
    from cpmaze.experiments.experiment import run_experiment as run_experiment
    from cpmaze.frontend.building import build as build
    from cpmaze.frontend.building import check_route as check_route
    from cpmaze.frontend.building import export_model as export_model
    from cpmaze.frontend.building import make_route as make_route
    from cpmaze.frontend.building import mend_route as mend_route
    from cpmaze.frontend.fixing import fix as fix
    from cpmaze.frontend.model import Model as Model
    from cpmaze.publishing.books import build_book as build_book
    from cpmaze.publishing.series import build_series as build_series
    from cpmaze.puzzle.problem import Board as Board
    from cpmaze.puzzle.problem import Problem as Problem
    from cpmaze.puzzle.route import Route as Route
    from cpmaze.puzzle.tiles import Tile as Tile
    from cpmaze.reading.mazes import check_answer as check_answer
    from cpmaze.reading.mazes import load as load
    from cpmaze.reading.mazes import load_all as load_all
    from cpmaze.reading.mazes import read_puzzle as read_puzzle
    from cpmaze.reading.route_files.reader import read_route as read_route
    from cpmaze.reading.wall_files.reader import read_walls as read_walls
    from cpmaze.verification import measure as measure
    from cpmaze.verification import verify as verify
    from cpmaze.walls.solving import solve_walls as solve_walls
    from cpmaze.writing.books.saving import save_book as save_book
    from cpmaze.writing.packs import save_pack as save_pack
    from cpmaze.writing.saving import save as save
    from cpmaze.writing.saving import save_drawing_page as save_drawing_page
else:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'cpmaze' has no attribute {name!r}")
        return getattr(import_module(f"cpmaze.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return [*__all__, *globals()]

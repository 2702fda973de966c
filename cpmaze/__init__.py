"""Colour mazes whose preset route is provably the only solution. docs/api.md is the guide.

The names here are the public interface; the modules behind them may change.
"""

from cpmaze.analysis.verdict import measure, verify
from cpmaze.analysis.walks import solutions, solve
from cpmaze.errors import CpmazeError
from cpmaze.experiments.comparison import compare
from cpmaze.experiments.dataset import write_dataset
from cpmaze.experiments.experiment import run_experiment
from cpmaze.experiments.series import build_series
from cpmaze.formats.loading import check_answer, load, load_all, read_puzzle
from cpmaze.formats.route_file import read_route
from cpmaze.formats.saving import save, save_book, save_drawing_page
from cpmaze.formats.wall_file import read_walls
from cpmaze.generation.builder import build
from cpmaze.generation.exporting import export_model
from cpmaze.generation.routing import make_route
from cpmaze.puzzle.maze import Maze
from cpmaze.puzzle.route import Route
from cpmaze.walls.solving import solve_walls

__all__ = [
    "CpmazeError", "Maze", "Route", "build", "build_series", "check_answer", "compare",
    "export_model", "load", "load_all", "make_route", "measure", "read_puzzle", "read_route",
    "read_walls", "run_experiment", "save", "save_book", "save_drawing_page", "solutions",
    "solve", "solve_walls", "verify", "write_dataset",
]  # fmt: skip

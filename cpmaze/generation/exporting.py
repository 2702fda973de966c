"""export_model(): write a route's CP-SAT model to a file."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path

from cpmaze.errors import check_choice
from cpmaze.formats.files import PathLike, check_writable, suffix_of, write_files
from cpmaze.generation.builder import impossible_result
from cpmaze.generation.difficulty import DIFFICULTIES
from cpmaze.generation.feasibility import check_shortcuts
from cpmaze.generation.graph import StateGraph
from cpmaze.generation.result import BuildResult, Impossible
from cpmaze.puzzle.colors import ColorsLike, as_colors
from cpmaze.puzzle.grid import Grid, SizeLike
from cpmaze.puzzle.problem import Problem
from cpmaze.puzzle.route import Route, place_route
from cpmaze.puzzle.rules import Rule


def export_model(
    route: Route | Iterable[Sequence[int]],
    path: PathLike,
    *,
    size: SizeLike | None = None,
    colors: ColorsLike = 4,
    difficulty: str = "hard",
) -> BuildResult | None:
    """Write the model as text (.pbtxt) or binary (.pb), and return None.

    A route with a shortcut in itself has no model: nothing is written, and the proof is returned.
    """
    names, suffix = as_colors(colors), suffix_of(path, (".pbtxt", ".pb"))
    check_choice("difficulty", difficulty, DIFFICULTIES)
    check_writable(path)
    route, grid = place_route(route, size)
    try:
        check_shortcuts(route, names)
    except Impossible as proof:
        return impossible_result(proof, route, grid, seed=0)
    from cpmaze.generation.cpsat.export import model_bytes

    graph = StateGraph(Problem(Grid(grid), Rule.plain(names), route))
    write_files({Path(path): model_bytes(graph, DIFFICULTIES[difficulty], suffix)})
    return None

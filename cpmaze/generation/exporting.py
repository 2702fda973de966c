"""export_model(): write a route's CP-SAT model to a file."""

from __future__ import annotations

from pathlib import Path
from random import Random
from typing import Any

from cpmaze.errors import CpmazeError
from cpmaze.files.disk import PathLike, check_writable, suffix_of, write_files
from cpmaze.generation.aims import make_aims
from cpmaze.generation.clock import Clock
from cpmaze.generation.feasibility.preparing import impossible_result, opened, prepare
from cpmaze.generation.options.difficulty import DIFFICULTIES, as_level
from cpmaze.generation.options.puzzle import RouteLike, make_brief
from cpmaze.generation.options.search import pick_seed
from cpmaze.generation.options.weights import WeightsLike, as_weights
from cpmaze.generation.result import BuildResult, GaveUp, Impossible
from cpmaze.puzzle.route import place_route


def export_model(
    route: RouteLike,
    path: PathLike,
    *,
    difficulty: str | int = "hard",
    weights: WeightsLike | None = None,
    seed: int = 0,
    **options: Any,
) -> BuildResult | None:
    """Write the model as text (.pbtxt) or binary (.pb), and return None.

    The other options are those of `build` that say what to build; `seed` places spare fences.
    A route with a shortcut in itself has no model: nothing is written, and the proof is returned.
    """
    brief, suffix = make_brief(**options), suffix_of(path, (".pbtxt", ".pb"))
    level = DIFFICULTIES[as_level(difficulty)]
    usual = level.whole_weights()
    chosen = usual if weights is None else as_weights(weights)
    check_writable(path)
    drawn = place_route(route, brief.size)[0]
    try:
        graph, _ = prepare(brief, drawn, Random(pick_seed(seed)), Clock())
    except Impossible as proof:
        return impossible_result(proof, brief.problem(drawn), seed, Clock())
    except GaveUp as limit:
        raise CpmazeError(str(limit)) from None
    from cpmaze.generation.cpsat.export import model_bytes
    from cpmaze.generation.search.whole import whole_model

    graph = opened(graph, brief)
    model, _ = whole_model(graph, make_aims(graph, level), chosen, graph.route_coloring())
    write_files({Path(path): model_bytes(model, suffix)})
    return None

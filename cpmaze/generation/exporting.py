"""A route's complete CP-SAT model, as the bytes of a file."""

from __future__ import annotations

from random import Random

from cpmaze.errors import CpmazeError
from cpmaze.generation.aims import make_aims
from cpmaze.generation.clock import Clock
from cpmaze.generation.feasibility.preparing import impossible_result, opened, prepare
from cpmaze.generation.options.difficulty import DIFFICULTIES
from cpmaze.generation.options.puzzle import PuzzleOptions
from cpmaze.generation.options.search import SearchOptions
from cpmaze.generation.result import BuildResult, GaveUp, Impossible
from cpmaze.puzzle.route import Route

SUFFIXES = (".pbtxt", ".pb", ".mps", ".lp")


def exported_model(
    route: Route, puzzle: PuzzleOptions, search: SearchOptions, seed: int, suffix: str
) -> bytes | BuildResult:
    """Or the proof that the route has none."""
    try:
        graph, _ = prepare(puzzle, route, Random(seed), Clock())
    except Impossible as proof:
        return impossible_result(proof, puzzle.problem(route), seed, Clock())
    except GaveUp as limit:
        raise CpmazeError(str(limit)) from None
    from cpmaze.generation.cpsat.export import model_bytes
    from cpmaze.generation.search.whole import whole_model

    graph, level = opened(graph, puzzle), DIFFICULTIES[search.difficulty]
    weights = search.weights or level.whole_weights()
    model, _ = whole_model(graph, make_aims(graph, level), weights, graph.route_coloring())
    return model_bytes(model, suffix)

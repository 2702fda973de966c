"""Is a route possible as it is?"""

from __future__ import annotations

from cpmaze.generation.clock import Clock
from cpmaze.generation.feasibility.preparing import impossible_result
from cpmaze.generation.feasibility.proofs import blank_coloring
from cpmaze.generation.graph import StateGraph
from cpmaze.generation.result import BuildResult, GaveUp, Impossible
from cpmaze.puzzle.problem import Problem


def proof_against(problem: Problem) -> BuildResult | None:
    """None if it is, and else the result that a build would give."""
    graph, clock = StateGraph(problem), Clock()
    try:
        blank = blank_coloring(graph, clock)
        if problem.side:
            from cpmaze.generation.feasibility.sides import check_sides
            from cpmaze.generation.search.whole import meeting_sides

            check_sides(graph, clock)
            meeting_sides(graph, blank, clock)
    except Impossible as proof:
        return impossible_result(proof, problem, 0, clock)
    except GaveUp as limit:
        return BuildResult("gave-up", problem.route, problem.grid.size, 0, reason=str(limit))
    return None

"""Tell a person why a maze came out easy, and what would help."""

from __future__ import annotations

from itertools import pairwise

from cpmaze.puzzle.grid import distance
from cpmaze.puzzle.maze import Measures
from cpmaze.puzzle.problem import Problem

EASY_EFFORT = 0.25


def easy_puzzle_advice(problem: Problem, measures: Measures) -> list[str]:
    """Advice for a maze that was meant to be hard."""
    if measures.effort >= EASY_EFFORT:
        return []
    route, size, area = problem.route, problem.grid.size, problem.grid.area
    if len(problem.rule.sequence) == 2:
        return [
            "Two colours make an easy puzzle: every move can be undone, so no decoy can touch "
            "the route twice. Three colours or more would help."
        ]
    steps = len(route) - 1
    away = sum(distance(b, route.goal) > distance(a, route.goal) for a, b in pairwise(route))
    remedies = {
        "a goal further from the start": distance(route.start, route.goal) < sum(size) / 4,
        "a longer route": steps < area / 6,
        "more steps that head away from the goal": away < steps / 6,
        "more room between its turns": len(route) > area / 2,
    }
    helpful = [remedy for remedy, applies in remedies.items() if applies]
    if not helpful:
        return [
            f"This came out as an easy puzzle (effort {measures.effort:.2f}). "
            "A larger --budget, or a route that wanders over the whole grid, would help."
        ]
    return [
        f"This route makes an easy puzzle (effort {measures.effort:.2f}). "
        f"What would help: {'; '.join(helpful)}."
    ]

"""Tell a person where a maze falls short, and what would help."""

from __future__ import annotations

from collections.abc import Collection
from itertools import pairwise

from cpmaze.errors import Message, Term
from cpmaze.puzzle.grid import Fence
from cpmaze.puzzle.maze import Maze, Measures
from cpmaze.puzzle.problem import Problem

EASY_EFFORT = 0.25


def easy_puzzle_advice(problem: Problem, measures: Measures) -> list[str]:
    """Advice for a maze that was meant to be hard."""
    if measures.effort >= EASY_EFFORT or not problem.rule.repeats:
        return []
    route, size, area = problem.route, problem.grid.size, problem.grid.area
    if len(problem.rule.sequence) == 2:
        return [
            "Two colours make an easy puzzle: every move can be undone, so no decoy can touch "
            "the route twice. Three colours or more would help."
        ]
    steps, distance = len(route) - 1, problem.grid.geometry.distance
    away = sum(distance(b, route.goal) > distance(a, route.goal) for a, b in pairwise(route))
    remedies = {
        "a goal further from the start": distance(route.start, route.goal)
        < distance((0, 0), size) / 4,
        "a longer route": steps < area / 6,
        "more steps that head away from the goal": away < steps / 6,
        "more room between its turns": len(route) > area / 2,
    }
    helpful = [remedy for remedy, applies in remedies.items() if applies]
    effort = Term(f" (effort {measures.effort:.2f})")
    if not helpful:
        return [
            Message(
                "This came out as an easy puzzle", effort, ". A ", Term("larger --budget or a "),
                "route that wanders over the whole grid would help.",
            )
        ]  # fmt: skip
    ways = f". What would help: {'; '.join(helpful)}."
    return [Message("This route makes an easy puzzle", effort, ways)]


def fence_advice(maze: Maze, needed: int, given: Collection[Fence]) -> list[str]:
    """Spare fences hide those that the route needs, if there are enough and they look needed."""
    paint, rule, advice = maze.puzzle.color, maze.rule, []
    pairs = [(paint(a), paint(b)) for a, b in maze.fences.difference(given)]
    if idle := sum(not rule.joins(a, b) for a, b in pairs):
        advice.append(f"For the sake of the optimum, {idle} spare fence(s) stop no move.")
    if len(pairs) < 2 * needed:
        advice.append("The grid has no room for enough other fences to hide the route's.")
    return advice

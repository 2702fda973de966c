"""Starting grids, which methods are compared at fixing."""

from __future__ import annotations

from random import Random

from cpmaze.generation.graph import StateGraph
from cpmaze.options import one_of
from cpmaze.puzzle.maze import Maze
from cpmaze.puzzle.problem import Problem

GRIDS = ("random", "dense")
NOISE = 0.2  # the share of a dense grid's cells that are random


def as_grid(value: str | None) -> str | None:
    return None if value is None or value == "" else one_of("grid", GRIDS)(value)


def starting_grid(kind: str, problem: Problem, seed: int) -> Maze:
    """The route and the pins have their colours. In a dense grid, each other cell has the colour
    that allows the most moves with its neighbours so far, row by row."""
    graph, rng = StateGraph(problem), Random(f"grid {seed}")
    coloring, colors = graph.route_coloring(), range(len(graph.places))
    joins = {(a, b) for a in colors for b in colors if problem.rule.joins(a, b)}
    for cell in graph.free:
        options = list(graph.pins.get(cell) or colors)
        rng.shuffle(options)
        if kind == "dense" and rng.random() >= NOISE:
            options.sort(key=lambda k: -sum((k, coloring[n]) in joins for n in graph.near[cell]))
        coloring[cell] = options[0]
    return problem.maze(coloring)

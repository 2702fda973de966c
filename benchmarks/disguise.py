"""Do fillers mark the route? Pattern and name mazes, with and without their disguise."""

from __future__ import annotations

from contextlib import nullcontext
from statistics import fmean
from unittest.mock import patch

from tables import header, means, row

import cpmaze
from cpmaze.publishing.spelling import spelling_keywords
from cpmaze.puzzle.geometry import SQUARE

PATTERNS, NAMES = ("AAB", "ABB", "AABB", "ABAC", "AABC"), ("ANNA", "EMMA", "JO", "HANNAH", "LEO")
RULES = [*({"pattern": pattern} for pattern in PATTERNS), *map(spelling_keywords, NAMES)]
NO_DISGUISE = patch("cpmaze.generation.stages.disguise.disguise", lambda *_: (s for s in ()))


def fillers() -> None:
    header("Grid", "Disguise", "Fillers beside the route", "All cells beside it", "Measures")
    for size in 10, 20:
        for is_on in False, True:
            with nullcontext() if is_on else NO_DISGUISE:
                mazes = [cpmaze.build(size=size, seed=n, **k).maze for n, k in enumerate(RULES, 1)]
            cells = [cell for maze in mazes for cell in off_route(maze)]
            own = [touches for touches, is_filler in cells if is_filler]
            shares = f"{fmean(own):.0%} of {len(own)}", f"{fmean(t for t, _ in cells):.0%}"
            row(
                f"{size}x{size}",
                "yes" if is_on else "no",
                *shares,
                means(m.measures for m in mazes),
            )


def off_route(maze: cpmaze.Maze) -> list[tuple[bool, bool]]:
    """For each such cell, whether it touches the route, and whether it is a filler."""
    route = set(maze.route)
    cells = set(maze.size.cells()) - route
    return [
        (not route.isdisjoint(SQUARE.around(c)), maze.puzzle.color(c) in maze.rule.fillers)
        for c in cells
    ]

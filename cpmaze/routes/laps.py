"""A route that spells or counts should end where its sequence does."""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random

from cpmaze.errors import CpmazeError
from cpmaze.generation.clock import Clock, TimeUp
from cpmaze.generation.feasibility.decision import is_possible
from cpmaze.generation.options.puzzle import PuzzleOptions
from cpmaze.puzzle.grid import Cell
from cpmaze.puzzle.route import Route
from cpmaze.puzzle.rules import Rule
from cpmaze.routes.choosing import winding_route
from cpmaze.routes.options import RouteOptions
from cpmaze.routes.winding import usual_length

SHORTEST_COUNT = 10  # tiles; a shorter count would make no maze, and so goes round
USUAL_SHARE, MOST_SHARE = 0.33, 0.45  # of the board that a route takes
USUAL_SIDE, LEEWAY = 10, 0.07  # a grid stays as it is while that share is off by no more
TIME_SHARE = 0.4  # of a time limit


def is_walked_once(rule: Rule) -> bool:
    return rule.counts and len(rule.sequence) >= SHORTEST_COUNT


def side_for(rule: Rule) -> int:
    """The side of a square grid on which whole laps make a route of the usual share."""
    lap, area = _lap_of(rule), USUAL_SIDE**2
    length = lap * _laps(rule, area)
    if not is_walked_once(rule) and abs(length / area - USUAL_SHARE) <= LEEWAY:
        return USUAL_SIDE
    return math.ceil(math.sqrt(length / USUAL_SHARE))


def lapped_route(
    puzzle: PuzzleOptions, options: RouteOptions, rng: Random, clock: Clock, roomy: bool
) -> Route:
    """A winding route of whole laps, if it can be."""
    assert puzzle.size is not None
    if not (length := _lap_length(puzzle.rule, puzzle.grid(puzzle.size).area)):
        return winding_route(puzzle, options, rng, clock, roomy)
    with suppress(CpmazeError, TimeUp):  # the ends, the pins or the pattern may rule it out
        lapped = replace(options, length=length)
        return winding_route(puzzle, lapped, rng, clock.part(TIME_SHARE), roomy, grows=False)
    route = winding_route(puzzle, options, rng, clock, roomy)
    cells = _in_whole_laps(route.cells, puzzle.rule, options.goal is not None)
    cut = Route(cells, puzzle.size, None, puzzle.geometry)
    return cut if None in options.ends and is_possible(puzzle.problem(cut)) else route


def _lap_of(rule: Rule) -> int:
    """The number of cells that a route's length should be a multiple of."""
    is_read = any(rule.tiles[color].kind == "label" for color in rule.sequence if rule.tiles)
    return len(rule.sequence) if is_read else 1


def _lap_length(rule: Rule, area: int) -> int | None:
    """The length of whole laps that is nearest to the usual one, if the board has room for one."""
    lap = _lap_of(rule)
    if lap == 1 or lap > MOST_SHARE * area:
        return None
    return lap * min(_laps(rule, area), int(MOST_SHARE * area / lap))


def _laps(rule: Rule, area: int) -> int:
    return 1 if is_walked_once(rule) else max(1, round(usual_length(area) / _lap_of(rule)))


def _in_whole_laps(cells: Sequence[Cell], rule: Rule, keep_goal: bool) -> Sequence[Cell]:
    """Without the part of a lap at its end, or else at its start."""
    over = len(cells) % _lap_of(rule) if len(cells) > _lap_of(rule) else 0
    return cells[over:] if keep_goal else cells[: len(cells) - over]

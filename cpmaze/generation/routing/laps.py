"""A route that spells or counts should end where its sequence does."""

from __future__ import annotations

import math
from collections.abc import Sequence

from cpmaze.puzzle.grid import Cell
from cpmaze.puzzle.rules import Rule

SHORTEST_COUNT = 10  # tiles; a shorter count would make no maze, and so goes round
USUAL_SHARE, MOST_SHARE = 0.33, 0.45  # of the board that a route takes


def is_walked_once(rule: Rule) -> bool:
    return rule.counts and len(rule.sequence) >= SHORTEST_COUNT


def side_for(rule: Rule) -> int:
    """The side of a square grid that has room for one walk through the sequence."""
    return math.ceil(math.sqrt(len(rule.sequence) / USUAL_SHARE)) if is_walked_once(rule) else 0


def lap_of(rule: Rule) -> int:
    """The number of cells that a route's length should be a multiple of."""
    is_read = any(rule.tiles[color].kind == "label" for color in rule.sequence if rule.tiles)
    return len(rule.sequence) if is_read else 1


def lap_length(rule: Rule, usual: float, area: int) -> int | None:
    """The length of whole laps that is nearest to the usual one, if the board has room for one."""
    lap = lap_of(rule)
    if lap == 1 or lap > MOST_SHARE * area:
        return None
    laps = 1 if is_walked_once(rule) else max(1, round(usual / lap))
    return lap * min(laps, int(MOST_SHARE * area / lap))


def in_whole_laps(cells: Sequence[Cell], rule: Rule, keep_goal: bool) -> Sequence[Cell]:
    """Without the part of a lap at its end, or else at its start."""
    over = len(cells) % lap_of(rule) if len(cells) > lap_of(rule) else 0
    return cells[over:] if keep_goal else cells[: len(cells) - over]

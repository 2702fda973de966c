"""A geometry as the pages take it: see `Geometry` in assets/shared/geometry.js."""

from __future__ import annotations

import math
from typing import Any

from cpmaze.puzzle.geometry import Geometry

WORDS = {"N": "up", "S": "down", "W": "left", "E": "right"}


def ways_of(geometry: Geometry) -> dict[str, int]:
    """The pages' name for each direction, such as up_right. Those with one part come first."""
    names = sorted(geometry.names, key=lambda name: (len(name), [*map([*WORDS].index, name)]))
    return {"_".join(map(WORDS.__getitem__, name)): geometry.names.index(name) for name in names}


def bearing(geometry: Geometry, direction: int) -> int:
    """In degrees, clockwise from the east."""
    (x, y), (to_x, to_y) = map(geometry.centre, [(0, 0), geometry.step((0, 0), direction)])
    return round(math.degrees(math.atan2(to_y - y, to_x - x)))


def geometry_record(geometry: Geometry) -> dict[str, Any]:
    ways = ways_of(geometry).items()
    return {
        "steps": {way: [steps[direction] for steps in geometry.steps] for way, direction in ways},
        "bearings": {way: bearing(geometry, direction) for way, direction in ways},
        "outline": geometry.outline,
        "pitch": geometry.pitch,
        "height": geometry.height,
        "shift": geometry.staggered / 2,
        "takesFences": geometry.takes_fences,
        "colors": geometry.colors,
    }


def geometry_records() -> dict[str, Any]:
    """The usual one comes first."""
    return {geometry.value: geometry_record(geometry) for geometry in Geometry}

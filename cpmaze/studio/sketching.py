"""The jobs of the first step: make, open, check and mend a route, and build its maze."""

from __future__ import annotations

import time
from typing import Any

import cpmaze
from cpmaze.errors import CpmazeError, check_choice
from cpmaze.files.disk import PathLike, is_picture
from cpmaze.files.maze_json import maze_json
from cpmaze.frontend.inputs import puzzle_options
from cpmaze.frontend.pins import typed_name
from cpmaze.generation.result import Round
from cpmaze.puzzle.geometry import Geometry
from cpmaze.puzzle.route import Route
from cpmaze.puzzle.rules import Rule
from cpmaze.routes.shapes import FIGURES
from cpmaze.studio.call import Call, Json, part
from cpmaze.studio.sketch import Sketch, pins_record
from cpmaze.studio.wording import route_verdict
from cpmaze.writing.graphics.palette import warn_of_alike
from cpmaze.writing.graphics.svg import shapes_svg
from cpmaze.writing.options import OutputOptions
from cpmaze.writing.worksheets.looks import looks
from cpmaze.writing.worksheets.outlines import CELL

REPORT_EVERY = 0.1  # seconds


def show_rule(call: Call) -> Json:
    rule = (sketch := Sketch.of(call)).rule
    if not rule.tiles:
        warn_of_alike(rule.colors)
    return looks_record(rule, OutputOptions(), sketch.geometry)


def looks_record(rule: Rule, style: OutputOptions, geometry: Geometry) -> Json:
    palette = looks(rule, style, geometry)
    return {
        "grounds": [shapes_svg([look.ground(CELL / 2, CELL / 2, CELL)]) for look in palette],
        "signs": [shapes_svg(look.mark(CELL / 2, CELL / 2, CELL)) for look in palette],
        "labelled": bool(rule.tiles),
        "names": [look.name for look in palette],
        "sequence": rule.sequence,
        "typed": [typed_name(rule, color) for color in rule.sequence],
    }


def check(call: Call) -> Json:
    sketch = Sketch.of(call)
    keywords = sketch.keywords
    if len(part(sketch.record, "route", list)) < 2:
        puzzle_options(keywords)  # so that a mistyped count is told of before there is a route
        return {}
    proof = cpmaze.check_route(sketch.route, **keywords)
    laps = {"repeats": sketch.rule.for_route(len(sketch.route)).repeats}
    if proof is None:
        return laps | {"possible": True}
    return laps | {
        "possible": False,
        "told": call.as_told(route_verdict(proof)),
        "cells": proof.cells,
        "fences": proof.fences_needed,
        "mendable": proof.obstacle != "constraints",
    }


def make_route(call: Call) -> Json:
    """With `resize`, the grid is the one that suits the route."""
    sketch, request = Sketch.of(call), call.request
    wish: dict[str, Any] = {
        key: part(request, key, str) for key in ("shape", "text") if key in request
    }
    if "file" in request:
        wish["picture"] = call.upload(request["file"])
    keywords = sketch.rule_keywords if request.get("resize") else sketch.board_keywords
    return route_record(cpmaze.make_route(**keywords, **wish))


def make_board(call: Call) -> Json:
    """An outline `scales` if it is a shape or a picture. With `refit`, a picture fills the grid."""
    sketch, request = Sketch.of(call), call.request
    size = None if request.get("resize") else sketch.board.size
    if "file" in request:
        path, size = call.upload(request["file"]), size if request.get("refit") else None
        scales = is_picture(path.read_bytes())
        return board_record(path, size=size, **sketch.rule_keywords) | {"scales": scales}
    check_choice("shape", request.get("shape"), FIGURES)  # any other name would be a path
    return board_record(request["shape"], size=size, geometry=sketch.geometry) | {"scales": True}


def mend(call: Call) -> Json:
    sketch = Sketch.of(call)
    return route_record(cpmaze.mend_route(sketch.route, **sketch.board_keywords))


def build(call: Call) -> Json:
    sketch, fences = Sketch.of(call), call.request.get("fences") is True
    keywords = sketch.keywords | {"difficulty": part(sketch.record, "level", int), "fences": fences}
    return built(call, sketch.route, keywords)


def built(call: Call, route: Route, keywords: dict[str, Any]) -> Json:
    """The maze, and the fences that the build `placed`."""
    due = 0.0

    def on_round(entry: Round) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + REPORT_EVERY
            call.report({"progress": entry.progress})

    result = cpmaze.build(route, **keywords, on_round=on_round)
    if result.status == "impossible":
        raise CpmazeError(route_verdict(result))
    if result.maze is None:
        raise CpmazeError("No maze, though the route may be possible: ", result.reason)
    return {
        "maze": maze_json(result.maze),
        "advice": list(map(call.as_told, result.advice)),
        "placed": sorted(result.maze.fences.difference(keywords["fence_at"])),
    }


def route_record(route: Route) -> Json:
    return route.default_size()._asdict() | {"route": route.cells, "geometry": route.geometry}


def board_record(board: PathLike, **keywords: Any) -> Json:
    puzzle = puzzle_options({"board": board, **keywords})
    assert puzzle.size is not None  # a board gives one
    return puzzle.size._asdict() | {"holes": sorted(puzzle.holes), "pins": pins_record(puzzle.pins)}

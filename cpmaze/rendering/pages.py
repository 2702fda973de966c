"""The self-contained web pages: one plays a maze, and one draws a route."""

from __future__ import annotations

import json
from collections.abc import Sequence
from html import escape
from importlib.resources import files
from string import Template

from cpmaze.puzzle.grid import MAX_BUILD_SIDE, Size
from cpmaze.puzzle.maze import Maze
from cpmaze.rendering.board import CELL, board_shapes, tile
from cpmaze.rendering.palette import Look, looks
from cpmaze.rendering.scene import plain_text
from cpmaze.rendering.sheet import rule_sentence, solution_of
from cpmaze.rendering.svg import shapes_svg


def play_page(maze: Maze, title: str | None, theme: str, solution: bool = False) -> str:
    palette, route = looks(maze.colors, theme), solution_of(maze)
    data = {
        "cell": CELL,
        "names": [plain_text(look.name) for look in palette],
        "grid": maze.grid,
        "route": route,
        "solved": solution,
    }
    body = Template(asset("play.html")).substitute(
        rule=rule_sentence(theme),
        legend="".join(map(_swatch, palette)),
        board=shapes_svg(board_shapes(maze.puzzle, palette)),
        width=maze.size.cols * CELL,
        height=maze.size.rows * CELL,
    )
    return page(title or "Colour maze", body + _scripts(data, "play.js"))


def draw_page(size: Size, colors: Sequence[str]) -> str:
    data = {
        "cell": CELL,
        "rows": size.rows,
        "cols": size.cols,
        "maxSide": MAX_BUILD_SIDE,
        "colors": [{"name": look.name, "fill": look.fill} for look in looks(colors)],
    }
    return page("Draw a route", asset("draw.html") + _scripts(data, "draw.js"))


def page(title: str, body: str, kind: str = "game") -> str:
    return Template(asset("page.html")).substitute(
        title=escape(plain_text(title)), style=asset("page.css"), body=body, kind=kind
    )


def asset(name: str) -> str:
    return files("cpmaze.rendering").joinpath("assets", name).read_text(encoding="utf-8")


def _scripts(data: object, script: str) -> str:
    # With no "<" left in the data, no text can end its script element.
    payload = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    return (
        f'<script type="application/json" id="data">{payload}</script>\n'
        f'<script>\n"use strict";\n{asset("grid.js")}\n{asset(script)}</script>'
    )


def _swatch(look: Look) -> str:
    shapes = shapes_svg([tile(look, 10, 10, 19), *look.mark(10, 10, 5)])
    icon = f'<svg viewBox="0 0 20 20" aria-hidden="true">{shapes}</svg>'
    return f"<li>{icon}{escape(plain_text(look.name))}</li>"

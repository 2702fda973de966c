"""The page that plays a maze on a screen, and prints as its worksheet."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from html import escape

from cpmaze.analysis.answer_key import solution_of
from cpmaze.analysis.readings import needs_a_cell_twice
from cpmaze.analysis.walks import solve
from cpmaze.files.maze_json import tile_record
from cpmaze.files.text import plain_lines
from cpmaze.puzzle.geometry import Geometry
from cpmaze.puzzle.grid import Cell
from cpmaze.puzzle.maze import Maze
from cpmaze.writing.graphics.paper import is_wide
from cpmaze.writing.graphics.scene import PAPER, Box, Group
from cpmaze.writing.graphics.svg import scene_svg, shapes_svg
from cpmaze.writing.options import OutputOptions
from cpmaze.writing.web.geometries import bearing, geometry_record, ways_of
from cpmaze.writing.web.pages import ASSETS, document, filled, scripts
from cpmaze.writing.worksheets.cells import grid_shapes
from cpmaze.writing.worksheets.legend import is_read_leftward, legend_looks
from cpmaze.writing.worksheets.looks import Look, looks
from cpmaze.writing.worksheets.outlines import CELL
from cpmaze.writing.worksheets.wording import default_title, end_signs, instruction
from cpmaze.writing.worksheets.worksheet import least_text, maze_scene, sheet_style

FOLDER = ASSETS / "play"
MARGIN = 8  # around the grid, as RIM in view.js


def play_page(maze: Maze, style: OutputOptions, solved: bool = False) -> str:
    """If `solved`, it opens with the solution drawn. Only a unique maze gets hints."""
    puzzle, found = maze.puzzle, solve(maze)
    solution = found.path or solution_of(maze)  # which says that there is none
    style, phrases = sheet_style(puzzle, style), dict(style.phrases.screen)
    phrases["far"] = phrases["far"].format(moves=style.phrases.moves_in(maze.geometry))
    wide, high = maze.geometry.extent(maze.size)
    more_keys = (style.phrases.space + phrases["more_keys"]) * ("up_left" in ways_of(maze.geometry))
    palette, (order, fillers) = looks(puzzle, style), legend_looks(puzzle, style)
    title = "\n".join(plain_lines(maze.title or "")) or default_title(puzzle, style)
    game = {
        "grid": maze.grid,
        "sequence": puzzle.sequence,
        "fences": sorted(maze.fences),
        "solution": solution,
        "solved": solved,
        **({} if maze.geometry.is_usual else {"geometry": maze.geometry}),
    }
    data = game | {
        "id": _digest(game | {"colors": maze.colors, "tiles": list(map(tile_record, maze.tiles))}),
        "formerId": _digest(game),
        "geometries": {maze.geometry: geometry_record(maze.geometry)},
        "repeats": puzzle.repeats,
        "crosses": needs_a_cell_twice(puzzle),
        "hints": found.unique,
        "textShare": min((look.reach for look in palette if look.tile.kind == "label"), default=1),
        "names": [look.name for look in palette],
        "phrases": phrases | ({"next": ""} if style.no_legend else {}),
    }
    texts = phrases | {
        "title": title,
        "rule": "\n".join(plain_lines(instruction(puzzle, style))),
        "how": phrases["how"].format(start=end_signs(puzzle, style)[0].name) + more_keys,
        "keys": phrases["keys"] + more_keys,
    }
    body = filled(
        FOLDER / "play.html",
        **{name: escape(text) for name, text in texts.items()},
        unlisted=" hidden" * style.no_legend,
        once=" hidden" * (not puzzle.repeats),
        way="rtl" if is_read_leftward(order) else "ltr",
        legend="".join(map(_swatch, order)),
        fillers="".join(_swatch(look, style.phrases.keep_off) for look in fillers),
        board=shapes_svg(grid_shapes(puzzle, style, least=least_text(puzzle))),
        ink="highlighter" if maze.tiles else "pen",
        width=f"{wide * CELL + 2 * MARGIN:g}",
        height=f"{high * CELL + 2 * MARGIN:g}",
        pad=_pad(maze.geometry, phrases),
        worksheet=_worksheet(maze, style, solution if solved else ()),
    )
    return document(title, body + scripts(FOLDER, data), "play", [FOLDER / "play.css"], style.lang)


def _digest(game: object) -> str:
    """It names the game in the browser's storage."""
    return sha256(json.dumps(game).encode()).hexdigest()[:16]


def _pad(geometry: Geometry, phrases: Mapping[str, str]) -> str:
    """A button for each way, from left to right. Those that go up stand over those that go down."""
    turns = {way: bearing(geometry, direction) for way, direction in ways_of(geometry).items()}
    return "".join(
        f'<button data-step="{way}" data-icon="right" style="--turn:{turns[way]}deg" '
        f'aria-label="{escape(phrases.get(way, way))}"></button>'
        for way in sorted(turns, key=lambda way: (-abs(turns[way]), turns[way]))
    )


def _swatch(look: Look, warning: str = "") -> str:
    width = CELL * look.stretch
    shapes = shapes_svg([Box(0, 0, width, CELL, PAPER), *look.swatch(width / 2, CELL / 2, CELL)])
    svg = f'<svg viewBox="0 0 {width:.1f} {CELL}">{shapes}</svg>'
    icon = (
        f'<span class="swatch" style="--stretch:{look.stretch:.2f}" role="img" '
        f'aria-label="{escape(look.name)}">{svg}</span>'
    )
    if warning:
        return f'<li class="filler">{icon}{escape(warning)}</li>'
    return f'<li>{icon}<bdi aria-hidden="true">{escape(look.caption)}</bdi></li>'


def _worksheet(maze: Maze, style: OutputOptions, shown: Sequence[Cell]) -> str:
    """Unless a solution is shown, printing.js gives it the grid that is played on, or the page
    would be twice the size."""
    scene = maze_scene(maze, path=shown, title=maze.title, style=style)
    shapes = [
        shape._replace(name="copy", shapes=[])
        if isinstance(shape, Group) and shape.name == "board" and not shown
        else shape
        for shape in scene.shapes
    ]
    svg = scene_svg(replace(scene, shapes=shapes))
    svg = "<style>@page { size: landscape; }</style>" * is_wide(scene) + svg
    return svg.replace('<g id="', '<g class="').replace('<g class="copy"', '<g id="copy"')

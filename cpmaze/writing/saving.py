"""Write mazes and routes. The suffix picks the format."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple, Self, Unpack

from cpmaze.analysis.answer_key import solution_of
from cpmaze.errors import reading
from cpmaze.files.disk import PathLike, suffix_of, write_files
from cpmaze.files.ledger import guarding_inputs
from cpmaze.files.maze_json import maze_json
from cpmaze.files.tiled.document import MapSource
from cpmaze.files.tiles import with_tiles
from cpmaze.options import takes
from cpmaze.puzzle.colors import ColorsLike, as_colors
from cpmaze.puzzle.geometry import SQUARE, Geometry, as_geometry
from cpmaze.puzzle.grid import Cell, SizeLike, as_size
from cpmaze.puzzle.maze import Maze, as_maze, as_puzzle, specimen
from cpmaze.puzzle.route import Route, place_route
from cpmaze.puzzle.rules import HOLE, Puzzle, Rule
from cpmaze.puzzle.tiles import TilesLike
from cpmaze.walls.doors import WallMaze
from cpmaze.walls.solving import solve_walls
from cpmaze.writing.graphics.palette import warn_of_alike
from cpmaze.writing.graphics.paper import on_paper
from cpmaze.writing.graphics.scene import Scene
from cpmaze.writing.graphics.svg import scene_svg
from cpmaze.writing.options import OutputKeywords, OutputOptions
from cpmaze.writing.text_files import (
    check_letters_hold,
    check_numbers_hold,
    letter_grid,
    number_grid,
    route_lines,
)
from cpmaze.writing.tiled import Tileset, tiled_map, tileset_path
from cpmaze.writing.tiled_changes import changed_map, check_same_tiles
from cpmaze.writing.web.pages import draw_page
from cpmaze.writing.web.play_page import play_page
from cpmaze.writing.worksheets.wall_scene import wall_scene
from cpmaze.writing.worksheets.worksheet import check_heading, maze_scene

PICTURES = (".svg", ".png", ".pdf")
MAZE_FORMATS = (".json", ".txt", ".csv", *PICTURES, ".html", ".tmx")
ROUTE_FORMATS = (".txt", ".csv", ".json")
SHEETS = (*PICTURES, ".html")
# The formats on which each option has an effect.
SHOWN_IN = {
    **dict.fromkeys(("lang", "name_line", "no_legend", "ends"), SHEETS),
    **dict.fromkeys(("title", "rule", "tiles"), (".json", ".txt", *SHEETS, ".tmx")),
    "solution": (".txt", *SHEETS, ".tmx"),
    "theme": (*SHEETS, ".tmx"),
    "font": (".png", ".pdf", ".tmx"),
    "paper": (".pdf",),
}


class Contents(NamedTuple):
    """What decides whether a format can hold a maze. It is known before the maze is built."""

    rule: Rule
    holes: bool = False
    fences: bool = False
    source: object = None
    geometry: Geometry = SQUARE

    @classmethod
    def of(cls, maze: Maze | Puzzle) -> Self:
        source = maze.source if isinstance(maze, Maze) else None
        return cls(
            maze.rule, HOLE in as_puzzle(maze).paint, bool(maze.fences), source, maze.geometry
        )


@takes(OutputOptions)
@guarding_inputs()
def save(
    maze: Maze | Puzzle | WallMaze | Route,
    path: PathLike,
    *,
    solution: bool | Sequence[Cell] = False,
    tiles: TilesLike | None = None,
    **options: Unpack[OutputKeywords],
) -> None:
    """Write a maze, or a route, atomically. `solution` is a flag, or the path to show.

    Wall mazes, and colour mazes with several starts or goals, can be written as pictures only.
    """
    style, target = OutputOptions.of(options), Path(path)
    if isinstance(maze, Route):
        return write_files({target: _route_file(maze, suffix_of(path, ROUTE_FORMATS)).encode()})
    suffix = suffix_of(path, PICTURES if isinstance(maze, WallMaze) else MAZE_FORMATS)
    shown = () if isinstance(solution, bool) else tuple(solution)
    if isinstance(maze, WallMaze):
        scene = wall_scene(maze, solve_walls(maze).path if solution is True else shown)
        return write_files({target: picture_file(scene, suffix, style)})
    as_puzzle(maze)  # which refuses what is no maze
    if tiles is not None:
        maze = with_tiles(maze, tiles)
    style = style.for_maze(maze)
    shown = solution_of(maze) if solution is True and suffix != ".json" else shown
    if suffix in (*PICTURES, ".html", ".tmx") and not style.is_grey and not maze.tiles:
        warn_of_alike(maze.colors)
    if suffix in PICTURES:
        check_heading(style.title)
        scene = maze_scene(maze, path=shown, title=style.title, style=style)
        return write_files({target: picture_file(scene, suffix, style)})
    with reading(str(path)):
        files = _data_files(style.worded(as_maze(maze)), target, shown, style)
    return write_files(files)


def save_drawing_page(
    path: PathLike,
    *,
    size: SizeLike | None = None,
    colors: ColorsLike | None = None,
    route: Route | Iterable[Sequence[int]] | None = None,
    geometry: str | None = None,
) -> None:
    """Write the web page on which to draw a route, or to change `route`."""
    suffix_of(path, (".html",))
    steps = as_geometry(geometry or (route.geometry if isinstance(route, Route) else None))
    blank = (), as_size(10 if size is None else size)
    cells, grid = blank if route is None else place_route(route, size, steps)
    names = as_colors(steps.colors if colors is None else colors)
    write_files({Path(path): draw_page(grid, names, steps, tuple(cells)).encode()})


def files_of(path: Path, contents: Contents) -> list[Path]:
    """All that `save` writes under this name."""
    has_tileset = suffix_of(path, MAZE_FORMATS) == ".tmx" and contents.source is None
    return [path, tileset_path(path)] if has_tileset else [path]


def check_holds(suffix: str, contents: Contents, style: OutputOptions) -> None:
    if suffix == ".csv":
        check_numbers_hold(contents.rule, contents.holes, contents.fences, contents.geometry)
    elif suffix == ".txt":
        check_letters_hold(contents.rule)
    elif suffix == ".tmx" and isinstance(contents.source, MapSource):
        check_same_tiles(contents.source, contents.rule, contents.geometry, style)


def check_maze_output(path: Path, contents: Contents, style: OutputOptions) -> None:
    """Raise now whatever `save` would raise about the format or the fonts."""
    suffix, sample = path.suffix.lower(), specimen(contents.rule, fenced=contents.fences)
    with reading(str(path)):
        check_holds(suffix, contents, style)
        if suffix in PICTURES:
            check_heading(style.title)
            scene = maze_scene(sample, title=style.title, style=style)
            picture_file(scene, ".svg" if suffix == ".svg" else ".pdf", style)
        elif suffix == ".tmx" and contents.source is None:
            picture_file(Tileset([sample], style).scene(), ".pdf", style)


def _data_files(
    maze: Maze, target: Path, shown: tuple[Cell, ...], style: OutputOptions
) -> dict[Path, bytes]:
    suffix = target.suffix.lower()
    check_holds(suffix, Contents.of(maze), style)
    if suffix == ".tmx" and isinstance(maze.source, MapSource):
        return {target: changed_map(maze, maze.source, target, shown)}
    if suffix == ".tmx":
        tiles, picture = Tileset([maze], style), tileset_path(target)
        return {
            picture: tiles.png(),
            target: tiled_map(maze, tiles.element(picture.name), tiles.ids(maze), shown),
        }
    if suffix == ".html":
        text = play_page(maze, style, bool(shown))
    elif suffix == ".csv":
        text = number_grid(maze)
    else:
        text = maze_json(maze) if suffix == ".json" else letter_grid(maze, shown)
    return {target: text.encode()}


def _route_file(route: Route, suffix: str) -> str:
    if suffix != ".json":
        return route_lines(route, "row,col\n" * (suffix == ".csv"))
    whole = {"geometry": route.geometry, "route": route.cells}
    return json.dumps(route.cells if route.geometry.is_usual else whole) + "\n"


def picture_file(scene: Scene, suffix: str, style: OutputOptions) -> bytes:
    if suffix == ".svg":
        return scene_svg(scene).encode()
    from cpmaze.writing.graphics.pdf import scene_png, scenes_pdf

    if suffix == ".png":
        return scene_png(scene, style.font)
    return scenes_pdf([on_paper(scene, style.paper)], style.font)

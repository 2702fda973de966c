"""A maze that was read from a Tiled map goes back into that map, of which the rest is kept."""

from __future__ import annotations

from pathlib import Path

from cpmaze.errors import CpmazeError
from cpmaze.files.disk import link_text, real_path
from cpmaze.files.tiled.document import MapSource, TiledMap, first_gid, link_to
from cpmaze.files.tiled.elements import parse_xml, point, set_properties, xml_file
from cpmaze.files.tiled.tile_data import read_gids, write_gids
from cpmaze.puzzle.geometry import Geometry
from cpmaze.puzzle.grid import Cell
from cpmaze.puzzle.maze import Maze
from cpmaze.puzzle.rules import HOLE, Rule
from cpmaze.writing.options import OutputOptions
from cpmaze.writing.tiled import add_fences, add_solution, map_properties

# The attributes that name other files, relative to the map.
LINKS = {
    ".//tileset": "source",
    ".//image": "source",
    ".//object": "template",
    ".//export": "target",
    ".//property[@type='file']": "value",
}


def check_same_tiles(
    source: MapSource, rule: Rule, geometry: Geometry, style: OutputOptions
) -> None:
    if geometry.outline != source.maze.geometry.outline:
        raise CpmazeError("a map keeps the shape of its cells; write a .json, and render that")
    same = (rule.colors, rule.tiles) == (source.maze.colors, source.maze.tiles)
    if not same or style.changed().keys() & {"theme", "font"}:
        raise CpmazeError(
            "a map keeps its own tileset, so it takes no --tiles, --theme or --font; for a new "
            "map without the other layers, write a .json and render that"
        )


def changed_map(maze: Maze, source: MapSource, target: Path, path: tuple[Cell, ...]) -> bytes:
    """`path` is a solution to show."""
    level, before = TiledMap(parse_xml(source.text), source.folder), source.maze
    if maze.size != before.size or not maze.fences >= before.fences:
        raise CpmazeError("a map keeps its size and its fences; change those in Tiled")
    gids, elements = read_gids(level.data, level.size), set(level.root.iter())
    for cell, (old, new) in enumerate(zip(before.puzzle.paint, maze.puzzle.paint, strict=True)):
        if old != new:
            gids[cell] = 0 if new == HOLE else source.gids[new]
    write_gids(level.data, level.size, gids)
    ids = [gid - first_gid(link_to(level.root, gid)) for gid in source.gids]
    was, now = (map_properties(one, ids) | {"level": ""} for one in (before, maze))
    set_properties(level.root, {name: value for name, value in now.items() if value != was[name]})
    _move_end(level, "start", before.start, maze.start)
    _move_end(level, "goal", before.goal, maze.goal)
    lines = [one for one in level.objects("solution") if one.shown.find("polyline") is not None]
    if path or (lines and maze.route and maze.route != before.route):
        for line in lines:
            line.layer.element.remove(line.element)
        layer = (lines or list(level.objects("start")))[0].layer
        add_solution(level, layer, path or tuple(maze.route or ()))
    add_fences(level, maze.fences - before.fences)
    _relink(level, real_path(target.parent))
    return xml_file(level.root, indented=elements != set(level.root.iter()))


def _move_end(level: TiledMap, name: str, old: Cell, new: Cell) -> None:
    if old != new:
        element = next(level.objects(name)).element
        at = point(element) + level.middle(new) - level.middle(old)
        element.attrib |= {"x": f"{at.real:.10g}", "y": f"{at.imag:.10g}"}


def _relink(level: TiledMap, folder: Path) -> None:
    if folder == level.folder:
        return
    for where, key in LINKS.items():
        for element in level.root.iterfind(where):
            if (name := element.get(key)) and not Path(name).is_absolute() and ":" not in name:
                element.set(key, link_text(level.folder / name, folder))

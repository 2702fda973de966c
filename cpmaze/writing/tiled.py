"""A Tiled map with its tileset picture."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterable, Sequence
from itertools import repeat
from pathlib import Path
from xml.etree.ElementTree import Element

from cpmaze.files.constraints import constraint_texts
from cpmaze.files.instruction import INSTRUCTION, instruction_text
from cpmaze.files.maze_json import tile_record
from cpmaze.files.text import plain_lines, plain_text
from cpmaze.files.tiled.document import Layer, TiledMap
from cpmaze.files.tiled.elements import add, set_properties, xml_file
from cpmaze.files.tiled.tile_data import write_gids
from cpmaze.puzzle.grid import Cell, Fence
from cpmaze.puzzle.levels import level_of
from cpmaze.puzzle.maze import Maze
from cpmaze.puzzle.rules import HOLE, Puzzle, Rule
from cpmaze.puzzle.tiles import Tile
from cpmaze.writing.graphics.scene import Box, Scene, Shape
from cpmaze.writing.options import OutputOptions
from cpmaze.writing.worksheets.looks import Look, looks

TILE = 32  # pixels
Paint = tuple[str, Tile | None]  # a colour's name, and its tile


def tileset_path(path: Path) -> Path:
    """The map names this file, so its name has nothing that XML forbids."""
    name = "".join(char if char.isprintable() else "_" for char in path.stem)
    return path.with_name(f"{name}.tiles.png")


class Tileset:
    """The tiles of one maze or of many: one for each different colour."""

    def __init__(self, mazes: Iterable[Maze | Puzzle], style: OutputOptions) -> None:
        self._looks: dict[Paint, Look] = {}
        for rule in dict.fromkeys(maze.rule for maze in mazes):
            for paint, look in zip(_paints(rule), looks(rule, style), strict=True):
                self._looks.setdefault(paint, look)

    def ids(self, maze: Maze) -> list[int]:
        """The tile of each of its colours."""
        return list(map(list(self._looks).index, _paints(maze.rule)))

    def scene(self) -> Scene:
        shapes: list[Shape] = []
        for index, look in enumerate(self._looks.values()):
            shapes.append(Box(index * TILE, 0, TILE, TILE, look.fill))
            shapes += look.mark((index + 0.5) * TILE, TILE / 2, TILE)
        return Scene(TILE * len(self._looks), TILE, shapes, "Tiles", pixels_per_point=1)

    def element(self, picture: str) -> Element:
        """The property `record` is the tile as a maze file has it, for reading the map back."""
        count, tileset = len(self._looks), Element("tileset")
        facts = {"name": "colors", "tilewidth": TILE, "tileheight": TILE}
        facts |= {"tilecount": count, "columns": count}
        tileset.attrib.update({key: str(value) for key, value in facts.items()})
        add(tileset, "image", source=picture, width=TILE * count, height=TILE)
        for index, (name, tile) in enumerate(self._looks):
            shown = (
                {"tile": plain_text(tile.name), "record": json.dumps(tile_record(tile))}
                if tile
                else {}
            )
            set_properties(add(tileset, "tile", id=index), {"color": plain_text(name), **shown})
        return tileset


def _paints(rule: Rule) -> list[Paint]:
    return list(zip(rule.colors, rule.tiles or repeat(None), strict=False))


def tiled_map(maze: Maze, tileset: Element, ids: Sequence[int], path: tuple[Cell, ...]) -> bytes:
    """`ids` gives each colour's tile, and a hole has none. The ends, the path if given, and the
    fences are objects."""
    rows, cols = maze.size
    root = Element("map", version="1.10", orientation="orthogonal", renderorder="right-down")
    sizes = {"width": cols, "height": rows, "tilewidth": TILE, "tileheight": TILE}
    root.attrib.update({key: str(value) for key, value in sizes.items()})
    properties = map_properties(maze, ids)
    all_tiles = ",".join(tile.attrib["id"] for tile in tileset.findall("tile"))
    properties |= {key: "" for key in ("color_ids", "sequence") if properties[key] == all_tiles}
    set_properties(root, properties)
    add(root, "tileset", firstgid=1, **tileset.attrib).extend(tileset)
    layer = add(root, "layer", id=1, name="cells", width=cols, height=rows)
    gids = [0 if color == HOLE else ids[color] + 1 for color in maze.puzzle.paint]
    write_gids(add(layer, "data", encoding="csv"), maze.size, gids)
    level = TiledMap(root, Path())
    markers = _new_layer(level, "markers")
    # Godot's importer YATI makes a solid body of an object, unless its class says otherwise.
    for name, cell in (("start", maze.start), ("goal", maze.goal)):
        marker = _add_object(level, markers, level.pixels(cell), name=name, type="area")
        marker.attrib.update(width=str(TILE), height=str(TILE))
    if path:
        add_solution(level, markers, path)
    add_fences(level, maze.fences)
    return xml_file(root)


def map_properties(maze: Maze, ids: Sequence[int]) -> dict[str, str]:
    """Those that are empty are left out of the map."""
    return {
        "title": "\n".join(plain_lines(maze.title or "")),
        INSTRUCTION: instruction_text(maze.instruction),
        "level": str(level_of(maze) or ""),
        "color_ids": ",".join(map(str, ids)),
        "sequence": ",".join(str(ids[color]) for color in maze.rule.sequence),
        "repeats": "false" if not maze.repeats else "true" * bool(maze.tiles),
        "route": " ".join(f"{row},{col}" for row, col in maze.route or ()),
        **constraint_texts(maze),
    }


def add_solution(level: TiledMap, layer: Layer, path: Sequence[Cell]) -> None:
    middles = [level.pixels(cell) + level.tile / 2 for cell in path]
    _add_line(level, layer, middles, name="solution", type="line")


def add_fences(level: TiledMap, fences: Collection[Fence]) -> None:
    if not fences:
        return
    layers = (one for one in level.layers if one.element.tag == "objectgroup")
    layer = next((one for one in layers if "fences" in one.names), None)
    layer = layer or _new_layer(level, "fences")
    for first, (row, col) in sorted(fences):
        posts = (row, col), (row + 1, col) if first[0] == row else (row, col + 1)
        _add_line(level, layer, list(map(level.pixels, posts)), name="fence")


def _new_layer(level: TiledMap, name: str) -> Layer:
    return Layer(add(level.root, "objectgroup", id=level.new_id("layer"), name=name), 0j, (name,))


def _add_line(level: TiledMap, layer: Layer, points: Sequence[complex], **names: str) -> None:
    steps = (f"{(at - points[0]).real:.10g},{(at - points[0]).imag:.10g}" for at in points)
    add(_add_object(level, layer, points[0], **names), "polyline", points=" ".join(steps))


def _add_object(level: TiledMap, layer: Layer, at: complex, **names: str) -> Element:
    place = {"x": f"{(at - layer.offset).real:.10g}", "y": f"{(at - layer.offset).imag:.10g}"}
    return add(layer.element, "object", id=level.new_id("object"), **names, **place)

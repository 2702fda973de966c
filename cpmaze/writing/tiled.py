"""A Tiled map with its tileset picture."""

from __future__ import annotations

import io
import json
from collections.abc import Collection, Iterable, Sequence
from itertools import repeat
from pathlib import Path
from xml.etree.ElementTree import Element

from cpmaze.errors import CpmazeError
from cpmaze.files.constraints import constraint_texts
from cpmaze.files.instruction import INSTRUCTION, instruction_text
from cpmaze.files.maze_json import tile_record
from cpmaze.files.text import plain_lines, plain_text
from cpmaze.files.tiled.document import HEXAGONAL, Layer, TiledMap
from cpmaze.files.tiled.elements import add, set_properties, xml_file
from cpmaze.files.tiled.tile_data import write_gids
from cpmaze.puzzle.geometry import Geometry
from cpmaze.puzzle.grid import Cell, Fence
from cpmaze.puzzle.levels import level_of
from cpmaze.puzzle.maze import Maze
from cpmaze.puzzle.rules import HOLE, Puzzle, Rule
from cpmaze.puzzle.tiles import Tile
from cpmaze.writing.graphics.scene import Box, Scene, Shape
from cpmaze.writing.options import OutputOptions
from cpmaze.writing.worksheets.looks import Look, looks
from cpmaze.writing.worksheets.outlines import (
    is_box,
)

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
        kinds = list(dict.fromkeys((maze.rule, maze.geometry) for maze in mazes))
        self._geometry, self._font = kinds[0][1], style.font
        self._height = _tile_height(self._geometry)
        for rule, geometry in kinds:
            if geometry.outline != self._geometry.outline:
                raise CpmazeError(
                    f"the maps share a tileset, which cannot be both {self._geometry} and "
                    f"{geometry}; write a pack for each"
                )
            for paint, look in zip(_paints(rule), looks(rule, style, geometry), strict=True):
                self._looks.setdefault(paint, look)

    def ids(self, maze: Maze) -> list[int]:
        """The tile of each of its colours."""
        return list(map(list(self._looks).index, _paints(maze.rule)))

    def scene(self) -> Scene:
        shapes: list[Shape] = []
        for index, look in enumerate(self._looks.values()):
            shapes.append(Box(index * TILE, 0, TILE, self._height, look.fill))
            shapes += look.mark((index + 0.5) * TILE, self._height / 2, TILE)
        return Scene(TILE * len(self._looks), self._height, shapes, "Tiles", pixels_per_point=1)

    def png(self) -> bytes:
        """Tiles that are not boxes overlap, and so are clear outside their outlines."""
        from PIL import Image, ImageDraw

        from cpmaze.writing.graphics.pdf import scene_png

        opaque, geometry = scene_png(self.scene(), self._font), self._geometry
        if is_box(geometry):
            return opaque
        picture, buffer = Image.open(io.BytesIO(opaque)), io.BytesIO()
        mask, tall = Image.new("L", picture.size), self._height / geometry.height
        for index in range(len(self._looks)):
            corners = [(x * TILE - 0.5, y * tall - 0.5) for x, y in geometry.corners((0, index))]
            ImageDraw.Draw(mask).polygon(corners, fill=255)
        picture.putalpha(mask)
        picture.save(buffer, "PNG")
        return buffer.getvalue()

    def element(self, picture: str) -> Element:
        """The property `record` is the tile as a maze file has it, for reading the map back."""
        count, tileset = len(self._looks), Element("tileset")
        facts = {"name": "colors", "tilewidth": TILE, "tileheight": self._height}
        facts |= {"tilecount": count, "columns": count}
        tileset.attrib.update({key: str(value) for key, value in facts.items()})
        add(tileset, "image", source=picture, width=TILE * count, height=self._height)
        for index, (name, tile) in enumerate(self._looks):
            shown = (
                {"tile": plain_text(tile.name), "record": json.dumps(tile_record(tile))}
                if tile
                else {}
            )
            set_properties(add(tileset, "tile", id=index), {"color": plain_text(name), **shown})
        return tileset


def _tile_height(geometry: Geometry) -> int:
    """Tiled rounds the corners of a hexagon to pixels, unless its height is a multiple of four."""
    return 4 * round(TILE * geometry.height / 4)


def _paints(rule: Rule) -> list[Paint]:
    return list(zip(rule.colors, rule.tiles or repeat(None), strict=False))


def tiled_map(maze: Maze, tileset: Element, ids: Sequence[int], path: tuple[Cell, ...]) -> bytes:
    """`ids` gives each colour's tile, and a hole has none. The ends, the path if given, and the
    fences are objects."""
    (rows, cols), height = maze.size, _tile_height(maze.geometry)
    root = Element("map", version="1.10", orientation="orthogonal", renderorder="right-down")
    sizes = {"width": cols, "height": rows, "tilewidth": TILE, "tileheight": height}
    if maze.geometry.staggered:
        root.attrib |= HEXAGONAL | {"hexsidelength": str(height // 2)}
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
        marker = _add_object(
            level, markers, level.middle(cell) - TILE * (0.5 + 0.5j), name=name, type="area"
        )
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
        "geometry": "" if maze.geometry.is_usual else maze.geometry.value,
        "route": " ".join(f"{row},{col}" for row, col in maze.route or ()),
        **constraint_texts(maze),
    }


def add_solution(level: TiledMap, layer: Layer, path: Sequence[Cell]) -> None:
    middles = list(map(level.middle, path))
    _add_line(level, layer, middles, name="solution", type="line")


def add_fences(level: TiledMap, fences: Collection[Fence]) -> None:
    if not fences:
        return
    layers = (one for one in level.layers if one.element.tag == "objectgroup")
    layer = next((one for one in layers if "fences" in one.names), None)
    layer = layer or _new_layer(level, "fences")
    for fence in sorted(fences):
        posts = sorted(level.geometry.side(*fence) or ())
        _add_line(level, layer, list(map(level.pixels, posts)), name="fence")


def _new_layer(level: TiledMap, name: str) -> Layer:
    return Layer(add(level.root, "objectgroup", id=level.new_id("layer"), name=name), 0j, (name,))


def _add_line(level: TiledMap, layer: Layer, points: Sequence[complex], **names: str) -> None:
    steps = (f"{(at - points[0]).real:.10g},{(at - points[0]).imag:.10g}" for at in points)
    add(_add_object(level, layer, points[0], **names), "polyline", points=" ".join(steps))


def _add_object(level: TiledMap, layer: Layer, at: complex, **names: str) -> Element:
    place = {"x": f"{(at - layer.offset).real:.10g}", "y": f"{(at - layer.offset).imag:.10g}"}
    return add(layer.element, "object", id=level.new_id("object"), **names, **place)

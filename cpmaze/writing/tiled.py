"""A Tiled map with its tileset picture."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping, Sequence
from itertools import repeat
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from cpmaze.files.maze_json import tile_record
from cpmaze.files.text import plain_lines, plain_text
from cpmaze.puzzle.grid import Cell
from cpmaze.puzzle.maze import Maze
from cpmaze.puzzle.rules import Puzzle, Rule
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
        _add(tileset, "image", source=picture, width=TILE * count, height=TILE)
        for index, (name, tile) in enumerate(self._looks):
            shown = (
                {"tile": plain_text(tile.name), "record": json.dumps(tile_record(tile))}
                if tile
                else {}
            )
            _properties(_add(tileset, "tile", id=index), {"color": plain_text(name), **shown})
        return tileset


def _paints(rule: Rule) -> list[Paint]:
    return list(zip(rule.colors, rule.tiles or repeat(None), strict=False))


def tiled_map(maze: Maze, tileset: Element, ids: Sequence[int], path: tuple[Cell, ...]) -> bytes:
    """`ids` gives each colour's tile, and a hole has none. The ends, the path if given, and the
    fences are objects."""
    rows, cols = maze.size
    root = Element("map", version="1.10", orientation="orthogonal", renderorder="right-down")
    sizes = {"width": cols, "height": rows, "tilewidth": TILE, "tileheight": TILE}
    sizes |= {"nextlayerid": 3 + bool(maze.fences), "nextobjectid": 4 + len(maze.fences)}
    root.attrib.update({key: str(value) for key, value in sizes.items()})
    sequence = [ids[color] for color in maze.rule.sequence]
    is_implied = sequence == list(range(len(tileset.findall("tile"))))
    properties = {
        "title": "\n".join(plain_lines(maze.title or "")),
        "sequence": "" if is_implied else ",".join(map(str, sequence)),
        "repeats": "false" if not maze.repeats else "true" * bool(maze.tiles),
        "route": " ".join(f"{row},{col}" for row, col in maze.route or ()),
    }
    _properties(root, properties)
    _add(root, "tileset", firstgid=1, **tileset.attrib).extend(tileset)
    layer = _add(root, "layer", id=1, name="cells", width=cols, height=rows)
    lines = (",".join("0" if c is None else str(ids[c] + 1) for c in row) for row in maze.grid)
    _add(layer, "data", encoding="csv").text = "\n" + ",\n".join(lines) + "\n"
    _markers(root, maze, path)
    if maze.fences:
        _fences(root, maze)
    return xml_file(root)


def xml_file(root: Element) -> bytes:
    indent(root, " ")
    return bytes(tostring(root, "UTF-8", xml_declaration=True)) + b"\n"


def _markers(root: Element, maze: Maze, path: tuple[Cell, ...]) -> None:
    """Godot's importer YATI makes a solid body of an object, unless its class says otherwise."""
    objects = _add(root, "objectgroup", id=2, name="markers")
    for number, (name, (row, col)) in enumerate([("start", maze.start), ("goal", maze.goal)], 1):
        place = {"x": col * TILE, "y": row * TILE, "width": TILE, "height": TILE}
        _add(objects, "object", id=number, name=name, type="area", **place)
    if path:
        line = _add(objects, "object", id=3, name="solution", type="line", x=TILE // 2, y=TILE // 2)
        _add(line, "polyline", points=" ".join(f"{c * TILE},{r * TILE}" for r, c in path))


def _fences(root: Element, maze: Maze) -> None:
    objects = _add(root, "objectgroup", id=3, name="fences")
    for number, (first, (row, col)) in enumerate(sorted(maze.fences), 4):
        line = _add(objects, "object", id=number, name="fence", x=col * TILE, y=row * TILE)
        _add(line, "polyline", points=f"0,0 0,{TILE}" if first[0] == row else f"0,0 {TILE},0")


def _properties(parent: Element, values: Mapping[str, str]) -> None:
    if given := {name: value for name, value in values.items() if value}:
        properties = _add(parent, "properties")
        for name, value in given.items():
            _add(properties, "property", name=name, value=value)


def _add(parent: Element, tag: str, **attributes: object) -> Element:
    return SubElement(parent, tag, {key: str(value) for key, value in attributes.items()})

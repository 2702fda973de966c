"""A Tiled map with its tileset picture."""

from __future__ import annotations

from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from cpmaze.puzzle.grid import Cell
from cpmaze.puzzle.maze import Maze
from cpmaze.rendering.palette import looks
from cpmaze.rendering.scene import Box, Scene, Shape, plain_text

TILE = 32  # pixels


def tileset_path(path: Path) -> Path:
    return path.with_suffix(".tiles.png")


def tileset_scene(maze: Maze, theme: str) -> Scene:
    shapes: list[Shape] = []
    for index, look in enumerate(looks(maze.colors, theme)):
        shapes.append(Box(index * TILE, 0, TILE, TILE, look.fill))
        shapes += look.mark((index + 0.5) * TILE, TILE / 2, TILE * 0.2)
    return Scene(TILE * len(maze.colors), TILE, shapes, "Tiles", pixels_per_point=1)


def tiled_map(maze: Maze, tileset: str, title: str | None, path: tuple[Cell, ...]) -> bytes:
    """Tile n of the set is colour n. The ends, and the path if given, are objects."""
    rows, cols = maze.size
    count = len(maze.colors)
    tiles = {"tilewidth": TILE, "tileheight": TILE}
    root = Element("map", version="1.10", orientation="orthogonal", renderorder="right-down")
    sizes = {"width": cols, "height": rows, **tiles, "nextlayerid": 3, "nextobjectid": 4}
    root.attrib.update({key: str(value) for key, value in sizes.items()})
    if title:
        _add(_add(root, "properties"), "property", name="title", value=plain_text(title))
    sheet = _add(
        root, "tileset", firstgid=1, name="colors", **tiles, tilecount=count, columns=count
    )
    _add(sheet, "image", source=tileset, width=TILE * count, height=TILE)
    for index, name in enumerate(maze.colors):
        properties = _add(_add(sheet, "tile", id=index), "properties")
        _add(properties, "property", name="color", value=plain_text(name))
    data = _add(
        _add(root, "layer", id=1, name="cells", width=cols, height=rows), "data", encoding="csv"
    )
    data.text = "\n" + ",\n".join(",".join(str(c + 1) for c in row) for row in maze.grid) + "\n"
    objects = _add(root, "objectgroup", id=2, name="markers")
    for number, (name, (row, col)) in enumerate([("start", maze.start), ("goal", maze.goal)], 1):
        _add(
            objects,
            "object",
            id=number,
            name=name,
            x=col * TILE,
            y=row * TILE,
            width=TILE,
            height=TILE,
        )
    if path:
        line = _add(objects, "object", id=3, name="solution", x=TILE // 2, y=TILE // 2)
        _add(line, "polyline", points=" ".join(f"{c * TILE},{r * TILE}" for r, c in path))
    indent(root, " ")
    return bytes(tostring(root, "UTF-8", xml_declaration=True)) + b"\n"


def _add(parent: Element, tag: str, **attributes: object) -> Element:
    return SubElement(parent, tag, {key: str(value) for key, value in attributes.items()})

"""A Tiled map with its tileset picture."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from cpmaze.files.text import plain_lines, plain_text
from cpmaze.puzzle.grid import Cell
from cpmaze.puzzle.maze import Maze
from cpmaze.puzzle.rules import Puzzle
from cpmaze.writing.graphics.scene import Box, Scene, Shape
from cpmaze.writing.options import OutputOptions
from cpmaze.writing.worksheets.looks import looks

TILE = 32  # pixels


def tileset_path(path: Path) -> Path:
    """The map names this file, so its name has nothing that XML forbids."""
    name = "".join(char if char.isprintable() else "_" for char in path.stem)
    return path.with_name(f"{name}.tiles.png")


def tileset_scene(puzzle: Puzzle, style: OutputOptions) -> Scene:
    shapes: list[Shape] = []
    for index, look in enumerate(looks(puzzle, style)):
        shapes.append(Box(index * TILE, 0, TILE, TILE, look.fill))
        shapes += look.mark((index + 0.5) * TILE, TILE / 2, TILE)
    return Scene(TILE * len(puzzle.colors), TILE, shapes, "Tiles", pixels_per_point=1)


def tiled_map(maze: Maze, tileset: str, path: tuple[Cell, ...]) -> bytes:
    """Tile n of the set is colour n, and a hole has no tile. The ends, the path if given, and the
    fences are objects."""
    rows, cols = maze.size
    root = Element("map", version="1.10", orientation="orthogonal", renderorder="right-down")
    sizes = {"width": cols, "height": rows, "tilewidth": TILE, "tileheight": TILE}
    sizes |= {"nextlayerid": 3 + bool(maze.fences), "nextobjectid": 4 + len(maze.fences)}
    root.attrib.update({key: str(value) for key, value in sizes.items()})
    title, sequence = "\n".join(plain_lines(maze.title or "")), maze.sequence or ()
    _properties(root, {"title": title, "sequence": ",".join(map(str, sequence))})
    _tileset(root, maze, tileset)
    layer = _add(root, "layer", id=1, name="cells", width=cols, height=rows)
    lines = (",".join("0" if c is None else str(c + 1) for c in row) for row in maze.grid)
    _add(layer, "data", encoding="csv").text = "\n" + ",\n".join(lines) + "\n"
    _markers(root, maze, path)
    if maze.fences:
        _fences(root, maze)
    indent(root, " ")
    return bytes(tostring(root, "UTF-8", xml_declaration=True)) + b"\n"


def _tileset(root: Element, maze: Maze, source: str) -> None:
    count = len(maze.colors)
    tileset = _add(
        root, "tileset", firstgid=1, name="colors", tilewidth=TILE, tileheight=TILE,
        tilecount=count, columns=count,
    )  # fmt: skip
    _add(tileset, "image", source=source, width=TILE * count, height=TILE)
    for index, name in enumerate(maze.colors):
        tile = _add(tileset, "tile", id=index)
        label = maze.tiles[index].name if maze.tiles else ""
        _properties(tile, {"color": plain_text(name), "tile": plain_text(label)})


def _markers(root: Element, maze: Maze, path: tuple[Cell, ...]) -> None:
    objects = _add(root, "objectgroup", id=2, name="markers")
    for number, (name, (row, col)) in enumerate([("start", maze.start), ("goal", maze.goal)], 1):
        place = {"x": col * TILE, "y": row * TILE, "width": TILE, "height": TILE}
        _add(objects, "object", id=number, name=name, **place)
    if path:
        line = _add(objects, "object", id=3, name="solution", x=TILE // 2, y=TILE // 2)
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

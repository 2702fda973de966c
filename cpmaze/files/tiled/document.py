"""A map's layers, tilesets and objects. Whatever is not asked for is not looked at."""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from cpmaze.errors import CpmazeError, quote, reading
from cpmaze.files.tiled.elements import linked_file, number, point, properties_of
from cpmaze.files.tiled.tile_data import ID_BITS
from cpmaze.puzzle.geometry import Geometry, Point, as_geometry
from cpmaze.puzzle.grid import Cell, check_readable
from cpmaze.puzzle.maze import Maze

LAYERS = ("group", "layer", "objectgroup")
HEXAGONAL = {"orientation": "hexagonal", "staggeraxis": "y", "staggerindex": "odd"}


@dataclass(frozen=True)
class MapSource:
    """The map from which `maze` was read, and a global tile ID for each of its colours."""

    folder: Path
    text: str = field(repr=False)
    gids: list[int]
    maze: Maze


class Layer(NamedTuple):
    element: Element
    offset: complex  # its own and its groups', in pixels
    names: tuple[str, ...]  # of its groups, and last its own


class MapObject(NamedTuple):
    """`shown` is the `element` together with what it takes from its template. A tile that it
    shows is in the tilesets of `owner`, a file in `folder`."""

    element: Element
    layer: Layer
    shown: Element
    owner: Element
    folder: Path


class TiledMap:
    def __init__(self, root: Element, folder: Path) -> None:
        self.root = root
        self.folder, self._files, self._next = folder, dict[Path, Element](), dict[str, int]()
        if root.get("infinite") == "1":
            raise CpmazeError(
                "it is an infinite map; in Tiled, untick Infinite in the map's properties"
            )
        self.geometry = _geometry(root)
        sides, self.tile = point(root, "width", "height"), point(root, "tilewidth", "tileheight")
        if root.tag != "map" or min(sides.real, sides.imag, self.tile.real, self.tile.imag) < 1:
            raise CpmazeError("it is no Tiled map: that has a size, and a size for its tiles")
        self.size = check_readable(int(sides.imag), int(sides.real))
        side = number(root.get("hexsidelength"), "its hexsidelength")
        row = (self.tile.imag + max(0, side)) / 2 if self.geometry.staggered else self.tile.imag
        self._tall = row / self.geometry.pitch  # pixels to a unit of the geometry, downwards
        self.layers = list(_layers(root))
        tiled = [layer for layer in self.layers if layer.element.tag == "layer"]
        named = [layer for layer in tiled if layer.names[-1] == "cells"] or tiled
        if len(named) != 1 or (data := named[0].element.find("data")) is None:
            raise CpmazeError('it needs one tile layer with the name "cells"')
        self.cells, self.data = named[0], data

    def tileset(self, link: Element, folder: Path) -> Element:
        return self._linked(folder / source) if (source := link.get("source")) else link

    def objects(self, name: str, layer_name: str = "") -> Iterator[MapObject]:
        """Those with this name, and all in a layer or a group with `layer_name`."""
        for layer in self.layers:
            takes_all = bool(layer_name) and layer_name in layer.names
            for element in layer.element.findall("object"):
                if takes_all or name_of(element) in (name, ""):
                    found = self._with_template(element, layer)
                    if takes_all or name_of(found.shown) == name:
                        yield found

    def points(self, one: MapObject) -> list[Point]:
        """Those of its line, or else its middle, as the geometry measures them."""
        shape, origin = one.shown, point(one.shown) + one.layer.offset - self.pixels((0, 0))
        turn = cmath.rect(1, math.radians(number(shape.get("rotation"), "its rotation")))
        placed = (origin + turn * own for own in line_of(shape) or [self._middle(one)])
        return [(at.real / self.tile.real, at.imag / self._tall) for at in placed]

    def pixels(self, at: Point) -> complex:
        """Where a point of the geometry is."""
        y = (at[1] - self.geometry.height / 2) * self._tall + self.tile.imag / 2
        return self.cells.offset + complex(at[0] * self.tile.real, round(y, 3))

    def middle(self, cell: Cell) -> complex:
        return self.pixels(self.geometry.centre(cell))

    def new_id(self, kind: str) -> int:
        """For a "layer" or an "object"."""
        key = f"next{kind}id"
        if kind not in self._next:
            tags = ("object",) if kind == "object" else (*LAYERS, "imagelayer")
            taken = [number(one.get("id"), "an ID") for tag in tags for one in self.root.iter(tag)]
            self._next[kind] = int(max([number(self.root.get(key), key) - 1, 0, *taken]))
        self._next[kind] += 1
        self.root.set(key, str(self._next[kind] + 1))
        return self._next[kind]

    def _middle(self, one: MapObject) -> complex:
        """A plain object hangs from its top left corner, and a tile as its tileset says."""
        size = point(one.shown, "width", "height")
        if not (gid := int(number(one.shown.get("gid"), "its gid"))):
            return size / 2
        tileset = self.tileset(link_to(one.owner, gid), one.folder)
        tile = point(tileset, "tilewidth", "tileheight") or self.tile
        size, shift = size or tile, point(tileset.find("tileoffset"))
        anchor = tileset.get("objectalignment", "unspecified").replace("unspecified", "bottomleft")
        across = ("left" in anchor) - ("right" in anchor)
        down = ("top" in anchor) - ("bottom" in anchor)
        return complex(
            size.real * (across / 2 + shift.real / (tile.real or 1)),
            size.imag * (down / 2 + shift.imag / (tile.imag or 1)),
        )

    def _with_template(self, element: Element, layer: Layer) -> MapObject:
        own = MapObject(element, layer, element, self.root, self.folder)
        if not (source := element.get("template")):
            return own
        template = self._linked(path := self.folder / source)
        shown = Element("object")
        for part in (*template.findall("object"), element):
            shown.attrib |= part.attrib
            shown[:0] = part
        if "gid" in element.attrib:
            return own._replace(shown=shown)
        return MapObject(element, layer, shown, template, path.parent)

    def _linked(self, path: Path) -> Element:
        if path not in self._files:
            self._files[path] = linked_file(path)
        return self._files[path]


def _geometry(root: Element) -> Geometry:
    """The orientation gives the shape of the cells, and a property may choose among their moves."""
    orientation = root.get("orientation", "orthogonal")
    if orientation not in ("orthogonal", "hexagonal"):
        raise CpmazeError(
            f"it is {quote(orientation)}; in Tiled, set the map's Orientation to Orthogonal, or to "
            "Hexagonal"
        )
    staggered = orientation == "hexagonal"
    if staggered and any(root.get(key, value) != value for key, value in HEXAGONAL.items()):
        raise CpmazeError(
            "its hexagons lie in another way than ours; in Tiled, set the map's Stagger Axis to Y "
            "and its Stagger Index to Odd"
        )
    usual = next(each for each in Geometry if each.staggered == staggered)
    with reading('the property "geometry"'):
        geometry = as_geometry(properties_of(root).get("geometry") or usual)
        if geometry.staggered != staggered:
            raise CpmazeError(f"it is {geometry}, but the map is {orientation}; change one of them")
    return geometry


def name_of(element: Element) -> str:
    return element.get("name", "").strip().lower()


def first_gid(link: Element) -> int:
    return int(number(link.get("firstgid"), '"firstgid"'))


def link_to(owner: Element, gid: int) -> Element:
    """The <tileset> of a map or a template that has this tile."""
    links = [link for link in owner.findall("tileset") if first_gid(link) <= gid & ID_BITS]
    if not links:
        raise CpmazeError(f"no tileset has the tile {gid & ID_BITS}")
    return max(links, key=first_gid)


def line_of(shape: Element) -> list[complex]:
    """The points of a polyline, or of a polygon and back to its first. Other shapes have none."""
    line = next((part for part in shape if part.tag in ("polyline", "polygon")), None)
    pairs = [] if line is None else [p.partition(",") for p in line.get("points", "").split()]
    points = [complex(number(x, "a point"), number(y, "a point")) for x, _, y in pairs]
    return points + points[:1] if line is not None and line.tag == "polygon" else points


def _layers(root: Element) -> Iterator[Layer]:
    groups = [Layer(root, 0j, ())]
    for group in groups:
        if len(group.names) > 100:
            raise CpmazeError("its groups are nested too deeply")
        for element in group.element:
            if element.tag in LAYERS:
                offset = group.offset + point(element, "offsetx", "offsety")
                layer = Layer(element, offset, (*group.names, name_of(element)))
                if element.tag == "group":
                    groups.append(layer)
                else:
                    yield layer

"""Read back a Tiled map that cpmaze wrote, and that may have been edited since."""

from __future__ import annotations

import logging
import os
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any

from cpmaze.errors import CpmazeError, quote, reading
from cpmaze.files.disk import PathLike
from cpmaze.files.maze_json import tiles_from_records
from cpmaze.files.repeats import with_repeats
from cpmaze.files.text import parse_json, warn
from cpmaze.files.tiles import read_tiles
from cpmaze.puzzle.grid import Cell, Fence, Size, as_cell, check_readable, show
from cpmaze.puzzle.maze import Maze
from cpmaze.puzzle.route import Route
from cpmaze.puzzle.tiles import Tile

Properties = dict[str, Any]
ON_THE_LINE = 0.25  # of a tile, by which a fence may miss the line between two cells


def parse_tiled(path: PathLike, data: bytes) -> Maze:
    """`data` is the file's contents; the library reads it again, to find its tileset."""
    level = _load(path, data)
    tiles = {own["id"]: own for own in level.tile_properties.values() if "color" in own}
    rows = list(_tile_ids(level))
    sequence = _sequence(level.properties.get("sequence"), tiles)
    # A shared tileset has other levels' tiles too, but a map's own has only its colours.
    is_shared = re.search(rb"<tileset\b[^>]*\bsource=", data)
    used = {*sequence, *(tile for row in rows for tile in row if tile is not None)}
    ids = sorted(used if is_shared else tiles)
    index = {None: None} | {tile: color for color, tile in enumerate(ids)}
    repeats = level.properties.get("repeats")
    maze = Maze(
        tuple(str(tiles[tile]["color"]) for tile in ids),
        tuple(tuple(index[tile] for tile in row) for row in rows),
        _end(level, "start"),
        _end(level, "goal"),
        title=level.properties.get("title"),
        sequence=tuple(map(ids.index, sequence)),
        fences=frozenset(_fences(level)),
        tiles=_tiles([tiles[tile] for tile in ids]),
    )
    return _with_route(with_repeats(maze, repeats), level.properties.get("route"))


def _load(path: PathLike, data: bytes) -> Any:
    head = dict(re.findall(rb'(\w+)="(\d{1,9})"', (re.search(rb"<map\b[^>]*", data) or [b""])[0]))
    check_readable(*(max(1, int(head.get(side, 1))) for side in (b"height", b"width")))
    if head.get(b"infinite") == b"1":
        raise CpmazeError(
            "it is an infinite map; in Tiled, untick Infinite in the map's properties"
        )
    # It logs what it raises too, and loads pygame if it can, which would greet standard output.
    logging.getLogger("pytmx").addHandler(logging.NullHandler())
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    import pytmx

    try:
        return pytmx.TiledMap(str(path), allow_duplicate_names=True)
    except Exception as error:  # it raises plain exceptions
        raise CpmazeError(f"it cannot be read as a Tiled map: {quote(str(error), 200)}") from None


def _tile_ids(level: Any) -> Iterator[list[int | None]]:
    layers = [layer for layer in level.layers if hasattr(layer, "iter_data")]
    named = [layer for layer in layers if layer.name == "cells"] or layers
    if len(named) != 1:
        raise CpmazeError('it needs one tile layer with the name "cells"')
    for r, row in enumerate(named[0].data):
        found = [gid and level.get_tile_properties_by_gid(gid) for gid in row]
        for c, own in enumerate(found):
            if row[c] and "color" not in (own or ()):
                raise CpmazeError(f'the tile at {show((r, c))} has no property "color"')
        yield [own["id"] if own else None for own in found]


def _sequence(text: object, tiles: dict[int, Properties]) -> list[int]:
    words = re.split(r"[,;\s]+", str(text).strip()) if text else list(map(str, sorted(tiles)))
    for word in words:
        if word not in map(str, tiles):
            raise CpmazeError(f'the property "sequence" has {quote(word)}, which is no tile\'s ID')
    return list(map(int, words))


def _tiles(properties: list[Properties]) -> tuple[Tile, ...]:
    """Older maps have only the tiles' names."""
    if all("record" in own for own in properties):
        return tiles_from_records([parse_json(own["record"]) for own in properties])
    if not all("tile" in own for own in properties):
        return ()
    tiles = read_tiles([own["tile"][:20] for own in properties], folder=None).tiles
    painted = any(own["tile"] != own["color"] for own in properties)
    return tuple(replace(tile, painted=painted) for tile in tiles)


def _named(level: Any, name: str) -> list[Any]:
    return [one for one in level.objects if (one.name or "").strip().lower() == name]


def _end(level: Any, name: str) -> Cell:
    """The cell under the object's middle, since a dragged one seldom lies on the grid."""
    if len(found := _named(level, name)) != 1:
        raise CpmazeError(f'it needs one object with the name "{name}", and has {len(found)}')
    x, y = found[0].x + found[0].width / 2, found[0].y + found[0].height / 2
    return int(y // level.tileheight), int(x // level.tilewidth)


def _fences(level: Any) -> Iterator[Fence]:
    """Each line in the layer "fences", or with the name "fence", may run along several cells."""
    layers = [group for group in level.objectgroups if group.name == "fences"]
    lines = {id(one): one for one in [*_named(level, "fence"), *(o for g in layers for o in g)]}
    size = Size(level.height, level.width)
    for line in lines.values():
        with reading(f"the fence with ID {line.id}"):
            for (r0, c0), (r1, c1) in map(sorted, pairwise(_posts(level, line))):
                if r0 != r1 and c0 != c1:
                    raise CpmazeError("it must run along the lines of the grid")
                across = [((r0 - 1, col), (r0, col)) for col in range(c0, c1)]
                down = [((row, c0 - 1), (row, c0)) for row in range(r0, r1)]
                yield from (pair for pair in across + down if all(map(size.holds, pair)))


def _posts(level: Any, line: Any) -> list[Cell]:
    if not (points := getattr(line, "points", None)) or line.closed or line.rotation:
        raise CpmazeError("it must be a polyline that is not rotated")
    places = [(y / level.tileheight, x / level.tilewidth) for x, y in points]
    for row, col in places:
        if not (-1 < row < level.height + 1 and -1 < col < level.width + 1):
            raise CpmazeError("it lies outside the map")
        if max(abs(row - round(row)), abs(col - round(col))) > ON_THE_LINE:
            raise CpmazeError("it must run from corner to corner of the cells; use Snap to Grid")
    return [(round(row), round(col)) for row, col in places]


def _with_route(maze: Maze, text: object) -> Maze:
    """An edit may have moved an end, or cut the route with a hole or a fence."""
    if not text:
        return maze
    try:
        return replace(maze, route=Route(list(map(as_cell, str(text).split()))))
    except CpmazeError as error:
        warn(f'the property "route" no longer fits, and is left out: {error}')
        return maze

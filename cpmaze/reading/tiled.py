"""Read back a Tiled map that cpmaze wrote, and that may have been edited since."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from cpmaze.errors import CpmazeError, quote, reading
from cpmaze.files.constraints import stated_constraints
from cpmaze.files.instruction import INSTRUCTION, stated_instruction
from cpmaze.files.maze_json import tiles_from_records
from cpmaze.files.repeats import with_repeats
from cpmaze.files.text import parse_json
from cpmaze.files.tiled.document import MapObject, MapSource, TiledMap, first_gid, line_of, link_to
from cpmaze.files.tiled.elements import note_pictures, number, parse_xml, properties_of
from cpmaze.files.tiled.tile_data import ID_BITS, read_gids
from cpmaze.files.tiles import implied_tiles
from cpmaze.puzzle.geometry import Geometry
from cpmaze.puzzle.grid import Cell, Fence, show
from cpmaze.puzzle.levels import LEVELS
from cpmaze.puzzle.maze import Maze
from cpmaze.puzzle.tiles import Tile
from cpmaze.reading.stated_route import with_route

ON_THE_LINE = 0.25  # of a tile, by which a fence may miss the line between two cells
LEVEL_NAMES = {str(level): name for level, name in enumerate(LEVELS, 1)}


class Paint(NamedTuple):
    """A tile's properties. Tiles that agree in them are one colour, however they are drawn."""

    color: str
    tile: str
    record: str


def parse_tiled(text: str, folder: Path) -> Maze:
    """The files that the map names are found from its `folder`."""
    level = TiledMap(parse_xml(text), folder)
    stated, cols = properties_of(level.root), level.size.cols
    with reading('the layer "cells"'):
        gids = [gid & ID_BITS for gid in read_gids(level.data, level.size)]
    colors, sequence, index = _colors(level, gids, stated)
    cells = list(map(index.get, gids))
    difficulty = LEVEL_NAMES.get(stated.get("level", ""))
    maze = Maze(
        tuple(paint.color for paint in colors),
        tuple(tuple(cells[first : first + cols]) for first in range(0, len(cells), cols)),
        _end(level, "start"),
        _end(level, "goal"),
        build=stated_constraints(stated) | ({"difficulty": difficulty} if difficulty else {}),
        title=stated.get("title"),
        instruction=stated_instruction(stated.get(INSTRUCTION)),
        sequence=sequence,
        fences=frozenset(_fences(level)),
        tiles=_tiles(list(colors)),
        geometry=level.geometry,
    )
    maze = with_repeats(maze, stated.get("repeats"))
    maze = with_route(maze, stated.get("route", ""), 'the property "route"')
    note_pictures(level.root, folder)
    return replace(maze, source=MapSource(folder, text, list(colors.values()), maze))


def _colors(
    level: TiledMap, gids: list[int], stated: dict[str, str]
) -> tuple[dict[Paint, int], tuple[int, ...], dict[int, int]]:
    """The colours, each with its tile; the sequence; and the colour of each tile in use.

    They are those of the tileset that most cells use. A tile of another may stand for one of them.
    """
    times, links = Counter(filter(None, gids)), Counter[Element]()
    for gid, count in times.items():
        links[link_to(level.root, gid)] += count
    if not links:
        raise CpmazeError('the layer "cells" has no tiles')
    main = links.most_common(1)[0][0]
    paints = {gid: paint for link in links for gid, paint in _paints(level, link).items()}
    own = _paints(level, main)
    for gid in times:
        if paints.get(gid) not in own.values():
            cause = 'has no property "color"' if gid not in paints else "is of another tileset"
            raise CpmazeError(
                f"the tile at {show(level.size.cell(gids.index(gid)))} {cause}; "
                'put tiles that are not colours in a layer other than "cells"'
            )
    listed, walked = (
        _listed(stated, key, own, first_gid(main)) for key in ("color_ids", "sequence")
    )
    walked = walked or list(dict.fromkeys(own.values()))
    # A shared tileset has other levels' tiles too, but a map's own has only its colours.
    used = {*walked, *(paints[gid] for gid in times)} if main.get("source") else set(own.values())
    order = list(dict.fromkeys([*listed, *(paint for paint in own.values() if paint in used)]))
    first_tile = {paint: gid for gid, paint in reversed(own.items())}
    colors, index = {paint: first_tile[paint] for paint in order}, order.index
    return colors, tuple(map(index, walked)), {gid: index(paints[gid]) for gid in times}


def _paints(level: TiledMap, link: Element) -> dict[int, Paint]:
    """By global ID, in its order."""
    paints = {}
    for tile in level.tileset(link, level.folder).findall("tile"):
        if "color" in (own := properties_of(tile)):
            gid = first_gid(link) + int(number(tile.get("id"), "a tile's ID"))
            paints[gid] = Paint(*(own.get(key, "") for key in Paint._fields))
    return dict(sorted(paints.items()))


def _listed(stated: dict[str, str], key: str, paints: dict[int, Paint], first: int) -> list[Paint]:
    by_id = {str(gid - first): paint for gid, paint in paints.items()}
    words = re.findall(r"[^,;\s]+", stated.get(key, ""))
    for word in words:
        if word not in by_id:
            raise CpmazeError(f'the property "{key}" has {quote(word)}, which is no tile\'s ID')
    return [by_id[word] for word in words]


def _tiles(paints: list[Paint]) -> tuple[Tile, ...]:
    """Older maps have only the tiles' names."""
    if all(paint.record for paint in paints):
        return tiles_from_records([parse_json(paint.record) for paint in paints])
    if not all(paint.tile for paint in paints):
        return ()
    return implied_tiles([paint.tile[:20] for paint in paints], [paint.color for paint in paints])


def _end(level: TiledMap, name: str) -> Cell:
    """The cell under the object's middle, since a dragged one seldom lies on the grid."""
    if len(found := list(level.objects(name))) != 1:
        raise CpmazeError(f'it needs one object with the name "{name}", and has {len(found)}')
    with reading(f'the object "{name}"'):
        axes = zip(*level.points(found[0]), strict=True)
    # Rounding takes away what a turn by a right angle leaves in the last digits.
    x, y = (round((min(axis) + max(axis)) / 2, 6) for axis in axes)
    return level.geometry.cell_at((x, y))


def _fences(level: TiledMap) -> Iterator[Fence]:
    """Each line in the layer "fences", or with the name "fence", may run along several cells."""
    for line in level.objects("fence", "fences"):
        with reading(f"the fence with ID {line.element.get('id')}"):
            for posts in pairwise(_posts(level, line)):
                pairs = _parted(level.geometry, *posts)
                yield from (pair for pair in pairs if all(map(level.size.holds, pair)))


def _parted(geometry: Geometry, first: complex, last: complex) -> Iterator[Fence]:
    """The cells on both sides of a straight line between two corners."""
    count = round(abs(last - first) / math.dist(*geometry.outline[:2]))
    for i in range(count):
        side = (last - first) / count
        beside = (first + side * (i + 0.5 + way) for way in (0.25j, -0.25j))
        a, b = sorted(geometry.cell_at((at.real, at.imag)) for at in beside)
        ends = [complex(*end) for end in geometry.side(a, b) or ()] if a != b else []
        if not ends or min(abs(ends[0] - ends[1] + way) for way in (side, -side)) > 0.001:
            raise CpmazeError("it must run along the lines of the grid")
        yield a, b


def _posts(level: TiledMap, line: MapObject) -> list[complex]:
    if not line_of(line.shown):
        raise CpmazeError("it must be a polyline or a polygon")
    geometry, posts = level.geometry, []
    width, height = geometry.extent(level.size)
    for x, y in level.points(line):
        if not (-1 < x < width + 1 and -1 < y < height + 1):
            raise CpmazeError("it lies outside the map")
        corners = geometry.corners(geometry.cell_at((x, y)))
        near = [(a, b) for a, b in corners if max(abs(a - x), abs(b - y)) <= ON_THE_LINE]
        if not near:
            raise CpmazeError("it must run from corner to corner of the cells; use Snap to Grid")
        posts.append(complex(*near[0]))
    return posts

"""The <data> of a tile layer: a global tile ID for each cell, in any of Tiled's layer formats."""

from __future__ import annotations

import base64
import struct
import zlib
from collections.abc import Sequence
from xml.etree.ElementTree import Element

from cpmaze.errors import CpmazeError, quote
from cpmaze.puzzle.grid import Size

ID_BITS = 2**28 - 1  # the others say how the tile is flipped or turned
WINDOW_BITS = {"zlib": 15, "gzip": 31}


def read_gids(data: Element, size: Size) -> list[int]:
    encoding, compression = data.get("encoding"), data.get("compression") or None
    if encoding not in (None, "csv", "base64") or compression not in (None, *WINDOW_BITS):
        raise CpmazeError(
            f"its tiles are stored as {quote(compression or encoding)}; in Tiled, set Tile Layer "
            "Format to CSV in the map's properties"
        )
    try:
        if encoding == "base64":
            packed = base64.b64decode(data.text or "")
            if compression:
                inflater = zlib.decompressobj(WINDOW_BITS[compression])
                packed = inflater.decompress(packed, 4 * size.area + 1)
            gids = list(struct.unpack(f"<{size.area}I", packed))
        elif encoding == "csv":
            gids = list(map(int, (data.text or "").split(",")))
        else:
            gids = [int(tile.get("gid", 0)) for tile in data.iter("tile")]
    except (ValueError, zlib.error, struct.error):
        gids = []
    if len(gids) != size.area:
        raise CpmazeError(f"its data is damaged: it does not hold {size} tile IDs")
    return gids


def write_gids(data: Element, size: Size, gids: Sequence[int]) -> None:
    """In the format that the element has."""
    if data.get("encoding") == "csv":
        rows = (gids[first : first + size.cols] for first in range(0, size.area, size.cols))
        data.text = "\n" + ",\n".join(",".join(map(str, row)) for row in rows) + "\n"
    elif data.get("encoding") == "base64":
        packed = struct.pack(f"<{size.area}I", *gids)
        if compression := data.get("compression"):
            packed = zlib.compress(packed, wbits=WINDOW_BITS[compression])
        data.text = f"\n   {base64.b64encode(packed).decode()}\n  "
    else:
        for tile, gid in zip(data.iter("tile"), gids, strict=True):
            tile.attrib = {"gid": str(gid)} if gid else {}

"""Read the option `tiles`: a set's name, a range, or a list of labels, emoji and picture files."""

from __future__ import annotations

import difflib
import io
import os
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from cpmaze.errors import CpmazeError, quote, reading, setting
from cpmaze.files.constraints import renamed_constraints
from cpmaze.files.disk import read_bytes
from cpmaze.files.text import plain_text
from cpmaze.puzzle.colors import MAX_STORED_COLORS, ColorsLike, hex_code
from cpmaze.puzzle.geometry import SQUARE, Geometry
from cpmaze.puzzle.maze import AnyMaze, Maze
from cpmaze.puzzle.pattern import PatternLike, as_rule, distinct_tiles
from cpmaze.puzzle.rules import Rule
from cpmaze.puzzle.tiles import PICTURE_PIXELS, SETS, SHAPES, Tile, TileSet, TilesLike

PICTURE_FILE = re.compile(r".+\.(png|jpe?g|gif|bmp|webp|tiff?|svg|heic|avif|pdf)", re.I)
SEPARATOR = re.compile("[,;，、；]")  # any that may part a typed list
_END = r"(-?\d{1,9}|[^\W\d_])"
RANGE = re.compile(
    rf"{_END} ?(?:[-–]|\.\.\.?|…| to ) ?{_END}(?: ?(?:[:/]|by|step) ?(\d{{1,9}})s?)?", re.I
)


def read_rule(
    colors: ColorsLike | None,
    pattern: PatternLike | None = None,
    tiles: TilesLike | None = None,
    geometry: Geometry = SQUARE,
) -> Rule:
    return as_rule(colors, pattern, None if tiles is None else read_tiles(tiles), geometry)


def with_tiles(maze: AnyMaze, tiles: TilesLike) -> AnyMaze:
    """The same maze, with other tiles in place of its colours."""
    chosen = distinct_tiles(read_tiles(tiles), len(maze.colors))
    rule = as_rule(None, None, TileSet(chosen))
    changes: dict[str, Any] = {"colors": rule.colors, "tiles": rule.tiles}
    if isinstance(maze, Maze):
        changes["build"] = {**maze.build, **renamed_constraints(maze, rule.colors)}
    return replace(maze, **changes)


def all_with_tiles(mazes: Iterable[Maze], tiles: TilesLike | None) -> list[Maze]:
    """Any picture files are read once. With None, the mazes stay as they are."""
    if tiles is None:
        return list(mazes)
    chosen = read_tiles(tiles)
    return [with_tiles(maze, chosen) for maze in mazes]


def read_tiles(value: TilesLike, folder: Path | None = Path()) -> TileSet:
    """Picture files are looked for from `folder`. With None, text never names a file."""
    with reading(setting("tiles")):
        if isinstance(value, TileSet):
            return value
        if isinstance(value, str | os.PathLike):
            text = os.fspath(value).strip()
            if isinstance(value, str) and text.lower() in SETS:
                return SETS[text.lower()]
            items: list[object] = list(_items(text, folder))
        elif isinstance(value, list | tuple | range):
            items = list(value[: 2 * MAX_STORED_COLORS])
        else:
            raise CpmazeError(f"expected a set's name or a list, not {quote(value)}")
        if len(items) > MAX_STORED_COLORS:
            raise CpmazeError(f"there can be {MAX_STORED_COLORS} tiles at most")
        tiles = [_tile(item, folder) for item in items]
        if len(set(tiles)) < 2:
            raise CpmazeError(_too_few(str(items[0]) if items else ""))
        # "star" is a word among other words, and a shape among shapes.
        if all(tile.name.lower() in SHAPES for tile in tiles if tile.kind == "label"):
            tiles = [Tile("shape", t.name.lower()) if t.kind == "label" else t for t in tiles]
        return TileSet(tuple(tiles))


def implied_tiles(names: list[str], colors: Sequence[str]) -> tuple[Tile, ...]:
    """For a file that has only their names. They stand on colours that have other names."""
    tiles = read_tiles(names, folder=None).tiles
    painted = list(colors) != names and all(map(hex_code, colors))
    return tuple(replace(tile, painted=painted) for tile in tiles)


def read_ends(value: TilesLike, folder: Path | None = Path()) -> tuple[Tile, Tile]:
    """The option `ends`: what stands at the start, and what at the goal."""
    with reading(setting("ends")):
        items: Any = value
        if isinstance(value, str):
            items = _emoji_apart([item.strip() for item in SEPARATOR.split(value)])
        if not isinstance(items, list | tuple) or len(items) != 2:
            raise CpmazeError(
                "give a word, emoji or picture file for each end, such as frog,pond, "
                f"not {quote(value)}"
            )
        return _tile(items[0], folder), _tile(items[1], folder)


def _too_few(word: str) -> str:
    close = difflib.get_close_matches(word[:100].lower(), SETS, n=1)
    return (
        f"{quote(word)} is not two different tiles or more"
        + (f" (did you mean {close[0]!r}?)" if close else "")
        + f"; give one of {', '.join(SETS)}, a range such as A-Z or 2,4,...,20, "
        "or labels, emoji or picture files with commas between them"
    )


def _items(text: str, folder: Path | None) -> list[str]:
    if found := RANGE.fullmatch(" ".join(text.split())):
        return _count(found[1], found[2], int(found[3] or 1))
    if text and folder and os.path.isdir(folder / text):  # noqa: PTH112 (Path.is_dir raises for long names)
        names = sorted(path.name for path in (folder / text).glob("[!.]*"))
        return [str(Path(text, name)) for name in names if PICTURE_FILE.fullmatch(name)]
    # With semicolons, a label may hold a decimal comma.
    separator = next((s for s in ("[;；]", "[,，、]") if re.search(s, text)), r"\s+")
    spaced = re.sub(r"\s*,?\s*(\.\.\.|…)\s*,?\s*", ",...,", text) if "," in separator else text
    items = [item.strip() for item in re.split(separator, spaced) if item.strip()]
    if dots := [i for i, item in enumerate(items) if item in ("...", "…")]:
        return _continue(items[: dots[0]], items[dots[0] + 1 :])
    return _emoji_apart(items)


def _emoji_apart(items: list[str]) -> list[str]:
    """A row of emoji needs no separators."""
    return (emoji_in(items[0]) or items) if len(items) == 1 else items


def _continue(first: list[str], last: list[str]) -> list[str]:
    """Fill in 2,4,...,20."""
    if first and last and all(re.fullmatch(_END, item) for item in first + last):
        step = abs(_value(first[1]) - _value(first[0])) if len(first) > 1 else 1
        items = _count(first[0], last[-1], step)
        if items[: len(first)] == first and items[-len(last) :] == last:
            return items
    raise CpmazeError("write a count in even steps, with its end: 2,4,...,20")


def _count(first: str, last: str, step: int) -> list[str]:
    a, b = _value(first), _value(last)
    if (first.isalpha(), first.isupper()) != (last.isalpha(), last.isupper()):
        raise CpmazeError(f"a range cannot go from {quote(first)} to {quote(last)}")
    if not step or (b - a) % step:
        raise CpmazeError(f"steps of {step} from {first} never land on {last}")
    way = 1 if b >= a else -1
    values = range(a, b + way, step * way)[: 2 * MAX_STORED_COLORS]
    if first.isalpha():
        return [chr(value) for value in values if chr(value).isalpha()]
    return list(map(str, values))


def _value(end: str) -> int:
    return ord(end) if end.isalpha() else int(end) if end[-1].isdecimal() else 0


def _tile(item: object, folder: Path | None) -> Tile:
    if isinstance(item, Tile):
        return item
    if isinstance(item, os.PathLike) or (isinstance(item, str) and PICTURE_FILE.fullmatch(item)):
        if folder is None:
            raise CpmazeError(f"{quote(item)} names a file, and none can be opened here")
        return _picture(folder / os.path.expanduser(item))  # noqa: PTH111 (that one can raise)
    if not isinstance(item, str | int):
        raise CpmazeError(f"a tile is a label, an emoji or a picture file, not {quote(item)}")
    name = plain_text(str(item))
    found = emoji_in(name)
    if len(found) > 1:
        raise CpmazeError(f"{quote(name)} is several emoji; put commas between them")
    return Tile("emoji" if found else "label", name)


def emoji_in(text: str) -> list[str]:
    """The emoji of a text that holds nothing else."""
    if text.isascii():
        return []
    import emoji

    found = [match["emoji"] for match in emoji.emoji_list(text)]
    rest = emoji.replace_emoji(text)
    return found if all(unicodedata.category(char) in ("Mn", "Cf") for char in rest) else []


def _picture(path: Path) -> Tile:
    """A small copy, which also leaves a photograph's place and date behind."""
    from PIL import Image

    from cpmaze.files.pictures import open_picture

    with reading(str(path)):
        picture = open_picture(read_bytes(path), 8192).convert("RGBA")
        picture = picture.crop(picture.getbbox())
    picture.thumbnail((PICTURE_PIXELS, PICTURE_PIXELS), Image.Resampling.LANCZOS)
    buffer = io.BytesIO()
    Image.frombytes("RGBA", picture.size, picture.tobytes()).save(buffer, "PNG")
    return Tile("picture", plain_text(path.stem) or "picture", buffer.getvalue())

"""Write many mazes as numbered files, such as the levels of a game."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Unpack
from xml.etree.ElementTree import Element

from cpmaze.analysis.answer_key import solution_of
from cpmaze.errors import CpmazeError, reading
from cpmaze.files.disk import PathLike, check_all_writable, make_folder, suffix_of, write_files
from cpmaze.files.ledger import guarding_inputs
from cpmaze.files.tiled.elements import xml_file
from cpmaze.files.tiles import all_with_tiles
from cpmaze.options import takes
from cpmaze.puzzle.maze import Maze
from cpmaze.puzzle.tiles import TilesLike
from cpmaze.writing.options import OutputKeywords, OutputOptions
from cpmaze.writing.saving import MAZE_FORMATS, Contents, check_holds, save
from cpmaze.writing.tiled import Tileset, tiled_map, tileset_path


@takes(OutputOptions)
@guarding_inputs()
def save_pack(
    mazes: Sequence[Maze],
    path: PathLike,
    *,
    solution: bool = False,
    tiles: TilesLike | None = None,
    **options: Unpack[OutputKeywords],
) -> list[Path]:
    """For pack/level.tmx, write pack/level-01.tmx and so on, and return their paths.

    Any format of `save` will do. Tiled maps share one tileset, pack/level.tsx.
    """
    style, target, mazes = OutputOptions.of(options), Path(path), all_with_tiles(mazes, tiles)
    suffix = suffix_of(target, MAZE_FORMATS)
    if not mazes:
        raise CpmazeError("a pack needs one maze or more")
    digits = max(2, len(str(len(mazes))))
    paths = [target.with_stem(f"{target.stem}-{n:0{digits}}") for n in range(1, len(mazes) + 1)]
    for own, maze in zip(paths, mazes, strict=True):
        with reading(str(own)):
            check_holds(suffix, Contents.of(maze), style)
    make_folder(target.parent)
    # A maze that was read from a map goes back into that, with its own tileset.
    named = dict(zip(paths, mazes, strict=True))
    maps = {own: maze for own, maze in named.items() if suffix == ".tmx" and maze.source is None}
    picture = tileset_path(target)
    tileset = picture.with_name(picture.name.removesuffix(".tiles.png") + ".tsx")
    check_all_writable([*paths, picture, tileset] if maps else paths)
    if maps:
        _save_maps(maps, picture, tileset, solution, style)
    for own in paths:
        if own not in maps:
            save(named[own], own, solution=solution, **options)
    return paths


def _save_maps(
    mazes: dict[Path, Maze], picture: Path, shared: Path, solution: bool, style: OutputOptions
) -> None:
    tiles = Tileset(mazes.values(), style)
    files = {
        picture: tiles.png(),
        shared: xml_file(tiles.element(picture.name)),
    }
    for path, maze in mazes.items():
        with reading(str(path)):
            shown = solution_of(maze) if solution else ()
        link = Element("tileset", source=shared.name)
        files[path] = tiled_map(style.worded(maze), link, tiles.ids(maze), shown)
    write_files(files)

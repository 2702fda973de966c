"""Write many mazes as numbered files, such as the levels of a game."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Unpack
from xml.etree.ElementTree import Element

from cpmaze.analysis.answer_key import solution_of
from cpmaze.errors import CpmazeError, reading
from cpmaze.files.disk import PathLike, make_folder, suffix_of, write_files
from cpmaze.files.tiles import all_with_tiles
from cpmaze.options import takes
from cpmaze.puzzle.maze import Maze
from cpmaze.puzzle.tiles import TilesLike
from cpmaze.writing.options import OutputKeywords, OutputOptions
from cpmaze.writing.saving import MAZE_FORMATS, picture_file, save
from cpmaze.writing.tiled import Tileset, tiled_map, tileset_path, xml_file


@takes(OutputOptions)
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
    make_folder(target.parent)
    if suffix == ".tmx":
        _save_maps(dict(zip(paths, mazes, strict=True)), tileset_path(target), solution, style)
    else:
        for own, maze in zip(paths, mazes, strict=True):
            save(maze, own, solution=solution, **options)
    return paths


def _save_maps(
    mazes: dict[Path, Maze], picture: Path, solution: bool, style: OutputOptions
) -> None:
    tiles = Tileset(mazes.values(), style)
    shared = picture.with_name(picture.name.removesuffix(".tiles.png") + ".tsx")
    write_files({
        picture: picture_file(tiles.scene(), ".png", style),
        shared: xml_file(tiles.element(picture.name)),
    })  # fmt: skip
    for path, maze in mazes.items():
        with reading(str(path)):
            shown = solution_of(maze) if solution else ()
        titled = maze if style.title is None else replace(maze, title=style.title)
        link = Element("tileset", source=shared.name)
        write_files({path: tiled_map(titled, link, tiles.ids(maze), shown)})

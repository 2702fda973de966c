"""The folder with a data set's pictures."""

from __future__ import annotations

import re
from pathlib import Path

from cpmaze.batch.journal import Record
from cpmaze.errors import CpmazeError
from cpmaze.files.disk import PathLike, check_writable, link_text, make_folder, real_path
from cpmaze.files.maze_json import maze_from_record
from cpmaze.writing.options import OutputOptions
from cpmaze.writing.saving import picture_file, save
from cpmaze.writing.worksheets.worksheet import maze_scene


class PictureFolder:
    """Pictures are named by their line, so a folder holds those of one set. None is ever written
    over. With no `folder`, it draws nothing."""

    def __init__(self, folder: PathLike | None, dataset: PathLike):
        self._folder, self._home = None if folder is None else Path(folder), Path(dataset).parent

    def name(self, number: int) -> str:
        """The path of a line's picture, from the folder of the data set."""
        return link_text(path, self._home) if (path := self._path(number)) else ""

    def draw(self, line: Record, number: int) -> None:
        """Unless the picture is there, as after an earlier run."""
        if (path := self._path(number)) is None:
            return
        is_named = real_path(self._home / str(line.get("picture"))) == real_path(path)
        if not path.exists():
            make_folder(path.parent)
            save(maze_from_record(line), path)
        elif not is_named and path.read_bytes() != _picture(line):
            raise self._taken(path)

    def check_free(self, first: int) -> None:
        """Refuse a folder that cannot take the pictures from this number on."""
        if path := self._path(first):
            make_folder(path.parent)
            for other in sorted(path.parent.iterdir()):
                if re.fullmatch(r"(?i)[0-9]{6,10}\.png", other.name) and int(other.stem) >= first:
                    raise self._taken(other)
            check_writable(path)

    def _path(self, number: int) -> Path | None:
        return self._folder and self._folder / f"{number:06}.png"

    def _taken(self, path: Path) -> CpmazeError:
        return CpmazeError(
            f"{self._folder}: it holds the pictures of another set, such as {path.name}; "
            "choose another folder, or delete them"
        )


def _picture(line: Record) -> bytes:
    return picture_file(maze_scene(maze_from_record(line)), ".png", OutputOptions())

"""The folder with a data set's pictures."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from cpmaze.batch.journal import Record
from cpmaze.errors import CpmazeError
from cpmaze.files.disk import PathLike, make_folder, real_path, stream_lines
from cpmaze.files.maze_json import maze_from_record
from cpmaze.writing.saving import save


class PictureFolder:
    """With no `folder`, it draws nothing."""

    def __init__(self, folder: PathLike | None, dataset: PathLike, others: Iterable[PathLike]):
        self._folder, self._home = None if folder is None else Path(folder), Path(dataset).parent
        if folder is None:
            return
        # Pictures are named by their line, so a second set would overwrite those of the first.
        for other in (*map(Path, others), *self._home.glob("*.jsonl")):
            if _folder_of(other) == real_path(folder) and real_path(other) != real_path(dataset):
                raise CpmazeError(f"{folder}: it holds the pictures of {other}; choose another")

    def add(self, line: Record, number: int) -> str:
        """Draw a line's picture, and give its path from the folder of the data set."""
        if (path := self._path(number)) is None:
            return ""
        make_folder(path.parent)
        save(maze_from_record(line), path)
        with suppress(ValueError):  # on Windows, no relative path leads to another drive
            path = Path(os.path.relpath(path, self._home))
        return path.as_posix()

    def restore(self, line: Record, number: int) -> None:
        if (path := self._path(number)) and not path.exists():
            self.add(line, number)

    def _path(self, number: int) -> Path | None:
        return self._folder and self._folder / f"{number:06}.png"


def _folder_of(dataset: Path) -> Path | None:
    with suppress(CpmazeError, ValueError, TypeError, KeyError, StopIteration):
        if dataset.is_file() and (picture := json.loads(next(stream_lines(dataset)))["picture"]):
            return real_path(dataset.parent / picture).parent
    return None

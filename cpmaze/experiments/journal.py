"""A JSON Lines file that can be added to after a kill, with nothing lost or repeated."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from cpmaze.errors import CpmazeError, reading
from cpmaze.formats.files import check_writable, writing
from cpmaze.formats.maze_json import check_version
from cpmaze.formats.text import decode, parse_json

Record = dict[str, Any]


class Journal:
    """A record counts once it is complete. Read `records()` to its end before `append`."""

    def __init__(self, path: Path, format_name: str, version: int) -> None:
        check_writable(path)
        self._path, self._format, self._version = path, format_name, version
        self._end = 0
        self._created = not path.exists()
        with writing(path):
            self._file = path.open("a+b")
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.lockf(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except (BlockingIOError, PermissionError):
                self._file.close()
                raise CpmazeError(f"{path}: another run is writing to it") from None
            except OSError:
                pass  # some network file systems have no locks

    def __enter__(self) -> Journal:
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()
        if self._created and not self._end:
            self._path.unlink(missing_ok=True)

    def records(self) -> Iterator[Record]:
        self._file.seek(0)
        for number, line in enumerate(self._file, 1):
            if self._is_torn(line):
                return
            if line.strip():
                with reading(f"{self._path}: line {number}"):
                    record = parse_json(decode(line))
                    if not isinstance(record, dict) or record.get("format") != self._format:
                        raise CpmazeError(f"this is not a {self._format} record")
                    check_version(record, self._version)
                yield record
            self._end += len(line)
            if not line.endswith(b"\n"):
                self._write(b"\n")
                return

    def append(self, record: Record) -> None:
        self._write(_encode(record))

    def _is_torn(self, line: bytes) -> bool:
        """Whether this is one of our lines, cut short before the end of its record."""
        opening = _encode({"format": self._format})[:-2]
        if line.endswith(b"\n") or not opening.startswith(line[: len(opening)]):
            return False
        try:
            parse_json(decode(line))
        except CpmazeError:
            return True
        return False

    def _write(self, line: bytes) -> None:
        with writing(self._path):
            self._file.truncate(self._end)
            self._file.write(line)
            self._file.flush()
            os.fsync(self._file.fileno())
        self._end += len(line)


def _encode(record: Record) -> bytes:
    return json.dumps(record, separators=(",", ":")).encode() + b"\n"

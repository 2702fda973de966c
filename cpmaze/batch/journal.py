"""A JSON Lines file that can be added to after a kill, with nothing lost or repeated."""

from __future__ import annotations

import errno
import json
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from cpmaze.errors import CpmazeError, reading
from cpmaze.files.disk import check_writable, journal_lines, real_path, sync_folder, writing
from cpmaze.files.maze_json import check_version
from cpmaze.files.text import decode, parse_json

Record = dict[str, Any]
NO_LOCKS = (errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP)  # as on some network file systems


class Journal:
    """A record counts once it is complete. Read `records()` to its end before `append`."""

    def __init__(self, path: Path, format_name: str, version: int) -> None:
        check_writable(path)
        self._path, self._format, self._version = path, format_name, version
        self._end = 0
        self._target = real_path(path)
        with ExitStack() as stack:
            stack.enter_context(_locked(path, self._target))
            self._created = not self._target.exists()
            with writing(path):
                # With a buffer, a write that failed would fail again on closing.
                self._file = stack.enter_context(self._target.open("ab", buffering=0))
            sync_folder(self._target.parent)
            self._held = stack.pop_all()

    def __enter__(self) -> Journal:
        return self

    def __exit__(self, *_: object) -> None:
        with writing(self._path), self._held:
            is_empty = not os.fstat(self._file.fileno()).st_size
            self._file.close()
            if self._created and is_empty:
                self._target.unlink(missing_ok=True)

    def records(self) -> Iterator[Record]:
        for number, line in enumerate(self._lines(), 1):
            if is_torn(line, self._format):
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

    def _lines(self) -> Iterator[bytes]:
        with reading(str(self._path)):
            yield from journal_lines(self._target)

    def _write(self, line: bytes) -> None:
        with writing(self._path):
            self._file.truncate(self._end)
            rest = memoryview(line)
            try:
                while rest:
                    rest = rest[self._file.write(rest) :]
            except OSError:
                self._file.truncate(self._end)  # a full disk leaves no half record
                raise
            os.fsync(self._file.fileno())
        self._end += len(line)


def is_torn(line: bytes, format_name: str) -> bool:
    """Whether this is one of our lines, cut short before the end of its record."""
    opening = _encode({"format": format_name})[:-2]
    if line.endswith(b"\n") or not opening.startswith(line[: len(opening)]):
        return False
    try:
        parse_json(decode(line))
    except CpmazeError:
        return True
    return False


@contextmanager
def _locked(path: Path, target: Path) -> Iterator[None]:
    """The lock is on a file of its own, so nothing that reads the journal can drop it."""
    from filelock import FileLock, Timeout

    lock = FileLock(target.with_name(f".{target.name[:200]}.lock"), timeout=0, thread_local=False)
    with writing(path):
        try:
            lock.acquire()
        except Timeout:
            raise CpmazeError(f"{path}: another run is writing to it") from None
        except (NotImplementedError, OSError) as error:
            if getattr(error, "errno", errno.ENOSYS) not in NO_LOCKS:
                raise
    try:
        yield
    finally:
        # FileLock does not take a file that was removed meanwhile, so this lets nobody in early.
        with suppress(OSError):
            Path(lock.lock_file).unlink()
        lock.release()


def _encode(record: Record) -> bytes:
    return json.dumps(record, separators=(",", ":")).encode() + b"\n"

"""Read bytes within a limit, and write them atomically."""

from __future__ import annotations

import os
import re
import secrets
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from cpmaze.errors import CpmazeError
from cpmaze.files.ledger import note_input, note_output

PathLike = str | os.PathLike[str]
MAX_FILE_BYTES = 64 * 2**20
PICTURE = re.compile(
    rb"\x89PNG|GIF8[79]a|BM.{4}\0{4}|\xff\xd8\xff|II[*+]\0|MM\0[*+]|RIFF.{4}WEBP", re.S
)


def is_picture(data: bytes) -> bool:
    return bool(PICTURE.match(data))


def source_name(path: PathLike) -> str:
    return "standard input" if path == "-" else os.fspath(path)


@contextmanager
def _read_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CpmazeError(f"cannot read it: {_cause(error)}") from None


def stream_lines(path: PathLike) -> Iterator[bytes]:
    """Stream a file, with the size limit on each line. Call it inside `reading`."""
    note_input(Path(path))
    return journal_lines(path)


def journal_lines(path: PathLike) -> Iterator[bytes]:
    """The same for a file that is only ever added to, and so may be an output as well."""
    with _read_errors(), Path(path).open("rb") as file:
        yield from iter(lambda: file.readline(MAX_FILE_BYTES), b"")


def read_bytes(path: PathLike) -> bytes:
    """Read a file, or standard input for "-". Call it inside `reading`, which names the file."""
    with _read_errors():
        if path == "-":
            if sys.stdin is None:
                raise CpmazeError("cannot read it: it is closed")
            with suppress(OSError):  # it has no descriptor
                note_input(sys.stdin.fileno())
            data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
        else:
            note_input(Path(path))
            with Path(path).open("rb") as file:
                data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise CpmazeError("it is past the limit for files, 64 MB")
    return data


@contextmanager
def writing(path: PathLike) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CpmazeError(f"{os.fspath(path)}: cannot write it: {_cause(error)}") from None


def check_writable(path: PathLike) -> None:
    """Fail now, and not after a long search, if the file cannot be written."""
    with writing(path):
        target = real_path(path)
        if not target.parent.is_dir():
            raise CpmazeError(f"{path}: the folder {Path(path).parent} does not exist")
        if target.exists() and not target.is_file():
            kind = "a folder" if target.is_dir() else "not an ordinary file"
            raise CpmazeError(f"{path}: cannot write it: it is {kind}")
        if target.exists() and not os.access(target, os.W_OK):
            raise CpmazeError(f"{path}: cannot write it: it is read-only")
        note_output(Path(path))
        probe = _temporary_beside(target)
        probe.touch()
        probe.unlink()


def check_all_writable(paths: Iterable[PathLike]) -> None:
    seen = set()
    for path in paths:
        check_writable(path)
        if real_path(path) in seen:
            raise CpmazeError(f"{path}: two outputs have this name; each needs a file of its own")
        seen.add(real_path(path))


def write_files(contents: Mapping[Path, bytes]) -> None:
    """Each file is replaced whole or not at all, and a link keeps pointing at it."""
    for path, data in contents.items():
        check_writable(path)
        with writing(path):
            target = real_path(path)
            temporary = _temporary_beside(target)
            try:
                with temporary.open("xb") as file:
                    file.write(data)
                    file.flush()
                    os.fsync(file.fileno())
                if target.exists():
                    shutil.copymode(target, temporary)
                temporary.replace(target)
                sync_folder(target.parent)
            finally:
                temporary.unlink(missing_ok=True)


def make_folder(folder: Path) -> None:
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)


def real_path(path: PathLike) -> Path:
    """Where the links lead. `Path.resolve` reports a loop differently in each version of Python."""
    with writing(path):
        target = Path(os.path.realpath(path))
        with suppress(FileNotFoundError, NotADirectoryError):
            target.stat()
        return target


def link_text(path: Path, folder: Path) -> str:
    """How a file in `folder` names this path."""
    with suppress(ValueError):  # on Windows, no relative path leads to another drive
        path = Path(os.path.relpath(path, folder))
    return path.as_posix()


def sync_folder(folder: Path) -> None:
    """Make a new name last through a power cut. Windows and some file systems cannot."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def suffix_of(path: PathLike, allowed: tuple[str, ...]) -> str:
    suffix = Path(path).suffix.lower()
    if suffix not in allowed:
        raise CpmazeError(f"{path}: the name must end in {' or '.join(allowed)}")
    return suffix


def check_output(path: PathLike, allowed: tuple[str, ...]) -> None:
    suffix_of(path, allowed)
    check_writable(path)


def _temporary_beside(target: Path) -> Path:
    return target.with_name(f".cpmaze-{secrets.token_hex(6)}.tmp")


def _cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()

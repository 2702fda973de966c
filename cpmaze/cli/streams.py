"""Standard output and error that may be closed, full, or a pipe that nobody reads any more."""

from __future__ import annotations

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, TextIO


class OutputLost(Exception):
    """Not an OSError, because Typer and Rich catch a broken pipe and exit with 1."""

    def __init__(self, cause: OSError) -> None:
        super().__init__(
            f"standard output: cannot write it: {(cause.strerror or 'failed').lower()}"
        )
        self.is_pipe = isinstance(cause, BrokenPipeError)


class Guarded:
    """A stream whose failure raises `OutputLost` if it is `vital`, and is otherwise ignored."""

    def __init__(self, stream: TextIO | None, vital: bool) -> None:
        self._is_closed, self._vital = stream is None, vital
        self._stream = stream or io.StringIO()
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        try:
            if self._is_closed and text:
                raise OSError(errno.EBADF, "it is closed")
            return self._stream.write(text)
        except OSError as error:
            self._fail(error)
            return len(text)

    def flush(self) -> None:
        try:
            self._stream.flush()
        except OSError as error:
            self._fail(error)

    def _fail(self, error: OSError) -> None:
        # Python flushes once more as it exits, and would report the same failure there.
        with suppress(OSError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), self._stream.fileno())
        if self._vital:
            raise OutputLost(error) from None


@contextmanager
def guarded_streams() -> Iterator[None]:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if stream is None:  # or the next file to be opened would get its number, and its output
            os.set_inheritable(os.open(os.devnull, os.O_RDWR), True)
    before = sys.stdout, sys.stderr
    sys.stdout, sys.stderr = Guarded(sys.stdout, vital=True), Guarded(sys.stderr, vital=False)
    try:
        yield
    finally:
        sys.stdout, sys.stderr = before

"""All the files that one command reads and writes, so that none can be both.

`disk` enters every file here when it is read, and when it is checked for writing. Commands check
their outputs before they begin, so a clash shows then, whichever of the two comes first.
"""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path

from cpmaze.errors import CpmazeError

CLASH = "this is an input too, and would be lost; choose another name for the output"
Identity = tuple[int, int]  # the same under every link, and every spelling of a name


@dataclass
class _Ledger:
    inputs: set[Identity] = field(default_factory=set)
    outputs: dict[Identity, Path] = field(default_factory=dict)


_LEDGER = ContextVar[_Ledger | None]("ledger", default=None)


@contextmanager
def guarding_inputs() -> Iterator[None]:
    """Within this, no file that is read can be written. A nested use shares the outer ledger."""
    before = _LEDGER.set(_LEDGER.get() or _Ledger())
    try:
        yield
    finally:
        _LEDGER.reset(before)


def note_input(file: Path | int) -> None:
    """By its path or its descriptor. Call it inside `reading`, which names the file."""
    if (ledger := _LEDGER.get()) and (identity := _identity(file)):
        # An output that was replaced meanwhile has given up its identity.
        if identity in ledger.outputs and _identity(ledger.outputs[identity]) == identity:
            raise CpmazeError(CLASH)
        ledger.inputs.add(identity)


def note_output(path: Path) -> None:
    if (ledger := _LEDGER.get()) and (identity := _identity(path)):
        if identity in ledger.inputs:
            raise CpmazeError(f"{path}: {CLASH}")
        ledger.outputs[identity] = path


def _identity(file: Path | int) -> Identity | None:
    try:
        found = os.stat(file)  # noqa: PTH116 (it may be a descriptor)
    except OSError:
        return None
    # Some network drives number no files.
    return found.st_dev, found.st_ino or hash(os.path.normcase(os.path.realpath(str(file))))

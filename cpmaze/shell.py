"""Command lines for a person to paste, and the file names that their shell left unexpanded."""

from __future__ import annotations

import glob
import re
import shlex
import sys
from collections.abc import Iterable
from pathlib import Path

from cpmaze.errors import CpmazeError, quote


def command_line(words: Iterable[str], windows: bool = sys.platform == "win32") -> str:
    return " ".join(map(_for_windows, words)) if windows else shlex.join(words)


def _for_windows(word: str) -> str:
    """`list2cmdline` quotes only spaces, but cmd acts on & and PowerShell on # as well."""
    if re.fullmatch(r"[\w./\\:=+-]+", word):
        return word
    return '"' + re.sub(r'(\\*)("|\Z)', r"\1\1\2\2", word) + '"'


def matching(name: str, folder: Path = Path()) -> list[str]:
    """A * or ? stands for any text or letter. Numbers in the names found are sorted by value."""
    if not re.search(r"[*?]", name) or glob.glob(glob.escape(name), root_dir=folder):  # noqa: PTH207
        return [name]
    found = glob.glob(name, root_dir=folder)  # noqa: PTH207 (Path.glob takes no absolute pattern)
    if not found:
        raise CpmazeError(f"no file matches {quote(name)}")
    return sorted(found, key=lambda one: re.sub(r"\d+", lambda digits: digits[0].zfill(9), one))

"""The comment in which a drawn route keeps its colours."""

from __future__ import annotations

import re

from cpmaze.errors import reading
from cpmaze.files.disk import PathLike, read_bytes, source_name
from cpmaze.files.text import decode
from cpmaze.puzzle.colors import as_colors

COLORS = re.compile(r'^[ \t"]*#[ \t]*colou?rs[ \t]*:(.*)', re.I | re.M)


def drawn_colors(path: PathLike) -> tuple[str, ...] | None:
    """The colours that a route file was drawn with, if it says."""
    with reading(source_name(path)):
        text = decode(read_bytes(path))
        if found := COLORS.search(text):
            with reading(f"line {text.count(chr(10), 0, found.start()) + 1}"):
                return as_colors(found[1].replace('"', "").strip(" \t,;"))
    return None

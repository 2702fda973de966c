"""A route file with the comments in which a drawing keeps its size and its colours."""

from __future__ import annotations

import re
from collections.abc import Sequence

from cpmaze.errors import reading
from cpmaze.formats.files import PathLike, read_bytes, source_name
from cpmaze.formats.route_file import route_lines
from cpmaze.formats.text import decode
from cpmaze.puzzle.colors import as_colors
from cpmaze.puzzle.route import Route

COLORS = re.compile(r'^[ \t"]*#[ \t]*colou?rs[ \t]*:(.*)', re.I | re.M)


def drawn_route_text(route: Route, colors: Sequence[str] | None) -> str:
    noted = f"# colors: {','.join(colors)}\n" if colors else ""
    return f"# size: {route.default_size()}\n{noted}{route_lines(route)}"


def drawn_colors(path: PathLike) -> tuple[str, ...] | None:
    """The colours that a route file was drawn with, if it says."""
    with reading(source_name(path)):
        text = decode(read_bytes(path))
        if found := COLORS.search(text):
            with reading(f"line {text.count(chr(10), 0, found.start()) + 1}"):
                return as_colors(found[1].replace('"', "").strip(" \t,;"))
    return None

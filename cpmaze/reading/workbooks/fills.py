"""Names for the colours that cells are painted in."""

from __future__ import annotations

from typing import Any
from xml.etree import ElementTree

from openpyxl.styles.colors import COLOR_INDEX

from cpmaze.errors import CpmazeError
from cpmaze.puzzle.colors import PALETTE

WHITE = " "
# Where Excel's standard colours are nearer to another colour of ours than to their namesake.
STANDARD = {
    "#ff0000": "red", "#00ff00": "green", "#008000": "green", "#00b050": "green",
    "#92d050": "green", "#0000ff": "blue", "#0070c0": "blue", "#00b0f0": "blue",
    "#ffff00": "yellow", "#ffc000": "orange", "#7030a0": "purple", "#800080": "purple",
}  # fmt: skip


class FillNames:
    """Different fills get different names. `styles` is the workbook's style sheet."""

    def __init__(self, styles: bytes) -> None:
        own = ElementTree.fromstring(styles).iterfind("{*}colors/{*}indexedColors/*")
        palette = dict(enumerate(COLOR_INDEX)) | dict(
            enumerate(color.attrib["rgb"] for color in own)
        )
        self._indexed = palette | {64: "000000", 65: "ffffff"}  # the system's ink and paper
        self._names = {"#ffffff": WHITE}

    def name(self, fill: Any, cell: str) -> str:
        if not is_painted(fill):
            return ""
        if (code := self._code(getattr(fill, "fgColor", None))) is None:
            raise CpmazeError(
                f"cell {cell} is empty but has a theme colour or a gradient; "
                "type a letter in it, or use a standard colour"
            )
        if code not in self._names:
            name = _nearest(code)
            self._names[code] = code if name in self._names.values() else name
        return self._names[code]

    def _code(self, color: Any) -> str | None:
        if color is None or (color.type == "theme" and color.theme > 1):
            return None
        if color.type == "theme":
            grey = round(255 * (max(0, color.tint) if color.theme else 1 + min(0, color.tint)))
            return "#" + f"{grey:02x}" * 3
        code = (
            color.rgb
            if color.type == "rgb"
            else self._indexed[64 if color.type == "auto" else color.indexed]
        )
        return f"#{code[-6:].lower()}"


def is_painted(fill: Any) -> bool:
    return getattr(fill, "fill_type", None) is not None


def _nearest(code: str) -> str:
    named = {value: name for name, value in reversed(PALETTE.items())} | STANDARD

    def distance(other: str) -> int:
        return sum(
            (a - b) ** 2
            for a, b in zip(*(bytes.fromhex(c[1:]) for c in (code, other)), strict=True)
        )

    return named[min(named, key=distance)]

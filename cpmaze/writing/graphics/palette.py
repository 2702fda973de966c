"""The paint of each colour: its code, its name in words, and how far it is from another."""

from __future__ import annotations

import math
import operator
import warnings
from collections.abc import Sequence
from itertools import combinations

from cpmaze.errors import CpmazeWarning
from cpmaze.languages.color_names import translated
from cpmaze.puzzle.colors import PALETTE, hex_code

THEMES = ("color", "pale", "bw")
INITIALS = {
    "r": "red", "y": "yellow", "b": "blue", "g": "green", "p": "purple", "o": "orange",
    "w": "white", "k": "black", "c": "cyan", "m": "magenta",
}  # fmt: skip
# Our own shade of each name, and others that people call by it.
_EXAMPLES = [
    *PALETTE.items(),
    ("red", "#ff0000"), ("red", "#8b0000"), ("yellow", "#ffff00"), ("blue", "#0000ff"),
    ("blue", "#3c8ce6"), ("green", "#008000"), ("green", "#00d020"), ("green", "#14501e"),
    ("purple", "#800080"), ("orange", "#ff6a00"), ("black", "#000000"), ("pink", "#ff69b4"),
    ("grey", "#5a5a5a"), ("grey", "#cccccc"), ("cyan", "#00ffff"), ("magenta", "#ff00ff"),
]  # fmt: skip
ALIKE = 0.1  # in Oklab, where black to white is 1; the default eight are further apart
_TO_CONES = ((0.4122, 0.5363, 0.0514), (0.2119, 0.6807, 0.1074), (0.0883, 0.2817, 0.6300))
_TO_OKLAB = ((0.2105, 0.7936, -0.0041), (1.9780, -2.4286, 0.4506), (0.0259, 0.7828, -0.8087))


def fills(names: Sequence[str]) -> list[str]:
    """Colours that we have no name for get the palette's unused ones."""
    known = [hex_code(INITIALS.get(name.lower(), name)) for name in names]
    spare = (code for code in dict.fromkeys(PALETTE.values()) if code not in known)
    return [code or next(spare, "#d8d8d8") for code in known]


def color_words(names: Sequence[str], language: str) -> list[str]:
    """What a child would call each colour: a hex code goes by the nearest name."""
    words = [translated(_nearest(name) or name, language) for name in names]
    return [
        f"{word} {words[: i + 1].count(word)}" if words.count(word) > 1 else word
        for i, word in enumerate(words)
    ]


def _nearest(name: str) -> str | None:
    if not name.startswith("#") or not (code := hex_code(name)):
        return None
    wanted = _oklab(code)
    return min(_EXAMPLES, key=lambda pair: math.dist(wanted, _oklab(pair[1])))[0]


def channels(code: str) -> list[int]:
    return list(bytes.fromhex(code[1:]))


def is_dark(code: str) -> bool:
    red, green, blue = channels(code)
    return 0.3 * red + 0.59 * green + 0.11 * blue < 130


def is_pale(code: str) -> bool:
    """Whether it would be lost on white paper."""
    return min(channels(code)) > 215


def warn_of_alike(names: Sequence[str]) -> None:
    for (a, first), (b, second) in combinations(zip(names, fills(names), strict=True), 2):
        if hex_code(a) and hex_code(b) and math.dist(_oklab(first), _oklab(second)) < ALIKE:
            warnings.warn(
                f"the colours {a} and {b} are hard to tell apart; change one of them",
                CpmazeWarning,
                stacklevel=2,
            )


def _oklab(code: str) -> list[float]:
    """A point in a space where distance follows what the eye sees."""
    shares = [channel / 255 for channel in channels(code)]
    light = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in shares]
    cones = [math.cbrt(sum(map(operator.mul, row, light))) for row in _TO_CONES]
    return [sum(map(operator.mul, row, cones)) for row in _TO_OKLAB]


def mix(first: str, second: str, share: float) -> str:
    pairs = zip(channels(first), channels(second), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()

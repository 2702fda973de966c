"""From the options `colors` and `pattern` to a rule."""

from __future__ import annotations

import re
import unicodedata

from cpmaze.errors import CpmazeError, quote, reading
from cpmaze.puzzle.colors import DEFAULT_COLORS, MAX_COLORS, PALETTE, ColorsLike, as_colors
from cpmaze.puzzle.rules import Rule


def as_rule(colors: ColorsLike | None, pattern: str | None = None) -> Rule:
    """In a pattern, A is the first colour and B the second; colours that it lacks are fillers.

    Without `colors`, a pattern that repeats a letter gets one filler, which most routes need.
    """
    if pattern is None:
        return Rule.plain(as_colors(DEFAULT_COLORS if colors is None else colors))
    sequence = _sequence(pattern)
    needed = max(sequence) + 1
    names = tuple(PALETTE)[: min(needed, MAX_COLORS)] if colors is None else as_colors(colors)
    with reading(f"the pattern {quote(pattern)}"):
        if needed > len(names):
            raise CpmazeError(
                f"{chr(ord('A') + needed - 1)} stands for colour number {needed}, but there are "
                f"{len(names)}; A is the first of --colors, B the second, and so on"
            )
        rule = Rule(names, sequence)
    if colors is None and rule.revisits and not rule.fillers:
        return Rule(tuple(PALETTE)[: needed + 1], sequence)
    return rule


def pattern_of(rule: Rule) -> str | None:
    """The pattern that gives this rule with its colours, or None if it needs none."""
    return None if rule.is_plain else "".join(chr(ord("A") + color) for color in rule.sequence)


def _sequence(pattern: object) -> tuple[int, ...]:
    plain = unicodedata.normalize("NFKC", pattern) if isinstance(pattern, str) else ""
    letters = re.sub(r"[\s,;-]", "", plain)
    if not re.fullmatch("[A-Za-z]+", letters):
        raise CpmazeError(f"a pattern is letters, such as AAB or ABAC, not {quote(pattern)}")
    return tuple(ord(letter) - ord("A") for letter in letters.upper())

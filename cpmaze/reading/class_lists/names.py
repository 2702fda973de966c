"""Which texts are names, and which part of one is the first name."""

from __future__ import annotations

import re
import unicodedata
from typing import NamedTuple

from cpmaze.errors import CpmazeError

MAX_PUPILS = 1000
SUFFIX = re.compile(r"(?<=.),\s*(?:[JS]n?r|II|III|IV)\.?(?=\s*(?:,|$))", re.I)
TURKISH = set("ğĞıİşŞ")


class Pupil(NamedTuple):
    """The tiles spell `capitals`, and `heading` tells two Emmas apart."""

    name: str
    heading: str
    capitals: str


def check_count(count: int, slack: int = 1) -> None:
    if count > slack * MAX_PUPILS:
        raise CpmazeError(f"it is past the limit of {MAX_PUPILS} names in a list")


def is_name(text: str) -> bool:
    allowed = (unicodedata.category(char)[0] in "LM" or char in " -‐–'’`´.,·・()" for char in text)
    return any(map(str.isalpha, text)) and all(allowed)


def split_names(names: list[str]) -> list[tuple[str, str]]:
    """Whether "Mary Jane" is a first name, or "AJ" a surname, shows in the rest of the list."""
    names = [SUFFIX.sub("", name) for name in names]
    full = 2 * sum(" " in name for name in names) > len(names)
    shouting = 2 * sum(name.split()[0].isupper() > name.isupper() for name in names) > len(names)

    def split(name: str) -> tuple[str, str]:
        last, _, given = name.partition(",")
        words = last.split() or [name]
        if given.strip(" ,"):
            return given.replace(",", " ").split()[0], last
        if shouting and not last.isupper():  # SMITH Jo
            first, rest = ([w for w in words if w.isupper() == loud] for loud in (False, True))
            return " ".join(first), " ".join(rest)
        initial = len(words) > 1 and len(words[-1].rstrip(".")) == 1 and words[-1].isupper()
        keep = 1 if full else len(words) - initial
        return " ".join(words[:keep]), " ".join(words[keep:])

    return list(map(split, names))


def pupils_of(names: list[tuple[str, str]]) -> list[Pupil]:
    if not names:
        raise CpmazeError("the list has no names")
    check_count(len(names))
    names = [(re.sub(r"\s*\(.*\)", "", first) or first, rest) for first, rest in names]
    firsts = [first for first, _ in names]
    heads = [
        f"{first} {rest}".strip() if firsts.count(first) > 1 else first for first, rest in names
    ]
    heads = [
        f"{head} ({heads[: i + 1].count(head)})" if heads.count(head) > 1 else head
        for i, head in enumerate(heads)
    ]
    return [Pupil(name[0], head, _capitals(*name)) for name, head in zip(names, heads, strict=True)]


def _capitals(first: str, rest: str) -> str:
    """In Turkish, i keeps its dot."""
    return (first.replace("i", "İ") if TURKISH & set(first + rest) else first).upper()

"""Which texts are names, and which part of one is the first name."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from typing import NamedTuple

from cpmaze.errors import CpmazeError

MAX_PUPILS = 1000
SUFFIX = re.compile(r"(?<=.),\s*(?:[JS]n?r|II|III|IV)\.?(?=\s*(?:,|$))", re.I)
MARKS = re.compile(r'\([^()]*\)|\[[^\[\]]*\]|["“][^"“”]*["”]|/ ?[^\s,]+|[*†‡+^!?]+')
TURKISH = set("ğĞıİ")  # not ş, which Romanian has too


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


def without_marks(text: str) -> tuple[str, str]:
    """The name, and any number beside it. Stars and nicknames go: Noah*, William/Billy."""
    text = " ".join(MARKS.sub(" ", SUFFIX.sub("", text[:200])).split())
    name, number = re.sub(r" ?#?\d{1,2}$", "", text), re.search(r"\d{1,2}$", text)
    return name, number[0] if number else ""


class Habits(NamedTuple):
    """Whether "Mary Jane" is a first name, or "AJ" a surname, shows in the rest of the list."""

    surname_first: bool  # as the column's head says
    full_names: bool
    capital_surnames: bool

    @classmethod
    def of(cls, names: list[str], surname_first: bool) -> Habits:
        firsts = [name.partition(" ")[0] for name in names]
        loud = sum(
            first.isupper() > name.isupper() for first, name in zip(firsts, names, strict=True)
        )
        full = sum(" " in name for name in names)
        return cls(surname_first, 2 * full > len(names), 2 * loud > len(names))


def split_name(name: str, habits: Habits) -> tuple[str, str] | None:
    """The first name and the rest, or None if it could be read in two ways."""
    last, _, given = name.partition(",")
    words = last.split() or [name]
    if given.strip(" ,"):
        return given.replace(",", " ").split()[0], last
    loud = [word for word in words if word.isupper() and "." not in word]
    if words[0] in loud and len(words[0]) > 1 and not last.isupper():  # SMITH Jo
        if len(words[0]) == 2 and not (habits.capital_surnames or habits.surname_first):
            return None  # LI Wei, or AJ Smith
        return " ".join(word for word in words if word not in loud), " ".join(loud)
    if habits.surname_first:
        return (words[-1], " ".join(words[:-1])) if len(words) < 3 else None
    ends_loud = words[-1].isupper() and (not last.isupper() or len(words[-1].rstrip(".")) == 1)
    keep = 1 if habits.full_names else max(1, len(words) - ends_loud)  # José G., or Nora BERG
    return " ".join(words[:keep]), " ".join(words[keep:])


def pupils_of(names: list[tuple[str, str]]) -> list[Pupil]:
    if not names:
        raise CpmazeError("the list has no names")
    check_count(len(names))
    is_turkish = bool(TURKISH & set("".join(map("".join, names))))
    times = Counter(_letters(first) for first, _ in names)
    heads = [
        f"{first} {rest}".strip() if times[_letters(first)] > 1 else first for first, rest in names
    ]
    heads = [
        f"{head} ({heads[: i + 1].count(head)})" if heads.count(head) > 1 else head
        for i, head in enumerate(heads)
    ]
    return [
        Pupil(name[0], head, _capitals(*name, is_turkish))
        for name, head in zip(names, heads, strict=True)
    ]


def _letters(name: str) -> str:
    """Emma and EMMA are namesakes."""
    return unicodedata.normalize("NFKC", name).casefold().strip(".")


def _capitals(first: str, rest: str, in_turkish_list: bool) -> str:
    """In Turkish, i keeps its dot."""
    is_turkish = TURKISH & set(first + rest) or (in_turkish_list and "ş" in first.lower())
    return (first.replace("i", "İ") if is_turkish else first).upper()

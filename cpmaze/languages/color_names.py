"""The colours' names in each language. A maze stores the English one."""

from __future__ import annotations

import unicodedata
from functools import cache

from cpmaze.languages.phrases import LANGUAGES, phrases_in


def color_name(word: str) -> str:
    """The English name for a colour in any of the languages; any other word in lower case."""
    spelled_out = all(unicodedata.category(char)[0] in "LM" or char in " -" for char in word)
    return _meanings().get(_bare(word) if spelled_out else "", word.lower())


def translated(name: str, language: str) -> str:
    return phrases_in(language).colors.get("grey" if name == "gray" else name, [name])[0]


@cache
def _meanings() -> dict[str, str]:
    """A word that is also English, such as the French violet, keeps its English meaning."""
    tables = [phrases_in(code).colors for code in LANGUAGES if not code.startswith("en")]
    words = {_bare(word): name for table in tables for name in table for word in table[name]}
    return words | {name: name for name in tables[0]}


def _bare(word: str) -> str:
    """As people type it in a hurry: no capitals, accents or spaces, and 红 for 红色."""
    letters = unicodedata.normalize("NFKD", word.casefold().removesuffix("色"))
    return "".join(filter(str.isalpha, letters))
